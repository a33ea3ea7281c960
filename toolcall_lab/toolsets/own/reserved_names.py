"""Arguments whose names LangChain or pydantic keep for themselves, such as `config`, and would drop."""

import inspect
import re
from collections.abc import Callable
from typing import Annotated, Any, get_type_hints

from langchain_core.tools import BaseTool
from pydantic import BaseModel, Field, ValidationError, create_model

from toolcall_lab.loops.threads import wait_for
from toolcall_lab.toolsets.own.relay_tool import RelayTool

RESERVED = {"args", "callbacks", "config", "kwargs", "run_manager", "runtime", "self", *dir(BaseModel)}
FILLED_IN_BY_LANGCHAIN = re.compile(
    r"\b(RunnableConfig|ToolRuntime|Injected[A-Z]\w+|\w*CallbackManager\w*)\b"
)


def function_of(tool: BaseTool) -> Callable[..., Any]:
    return getattr(tool, "func", None) or getattr(tool, "coroutine", None) or tool._run


def has_reserved_names(function: Callable[..., Any], tool: BaseTool | None = None) -> bool:
    filled_in = _filled_in(function)
    declared = tool.args if tool and tool.args_schema else {}
    return any(name in RESERVED - filled_in for name in declared) or any(
        name in RESERVED or name.startswith("_") or each.kind is each.POSITIONAL_ONLY
        for name, each in _parameters(function).items()
        if name not in filled_in and (name in declared or each.annotation is not each.empty)
    )


def called_as_written(function: Callable[..., Any], tool: BaseTool | None = None) -> BaseTool:
    """The function gets every argument by its own name. `tool` is what the user made of it, if anything."""
    parameters = _parameters(function)
    if needed := [
        name for name in _filled_in(function) if parameters[name].default is inspect.Parameter.empty
    ]:
        raise TypeError(
            f"LangChain cannot fill in `{needed[0]}` beside an argument with a name that it reserves."
        )
    schema: Any = tool and tool.args_schema
    names = [name for name in parameters if name not in _filled_in(function)]
    if not (isinstance(schema, dict) or (schema and schema.model_fields.keys() >= set(names))):
        schema = _model_for(function, names)

    def call(arguments: dict[str, Any]) -> Any:
        if not isinstance(schema, dict):
            parsed = schema.model_validate(arguments)
            arguments = {getattr(schema, "real_names", {}).get(name, name): value for name, value in parsed}
        first = [name for name, each in parameters.items() if each.kind is each.POSITIONAL_ONLY]
        others = {name: value for name, value in arguments.items() if name not in first}
        result = function(*(arguments[name] for name in first), **others)
        return wait_for(result) if inspect.iscoroutine(result) else result

    def find_misfits(arguments: dict[str, Any]) -> list[tuple[Any, str]]:
        try:
            schema.model_validate(arguments)
        except ValidationError as error:
            return [(each["loc"], each["msg"]) for each in error.errors()]
        return []

    kept = {"name", "description", "metadata", "response_format", "handle_tool_error"}
    plain = {"name": getattr(function, "__name__", ""), "description": inspect.getdoc(function)}
    return RelayTool(
        **({name: getattr(tool, name) for name in kept} if tool else plain),
        args_schema=schema if isinstance(schema, dict) else schema.model_json_schema(),
        call=call,
        find_misfits=None if isinstance(schema, dict) else find_misfits,
    )


def _parameters(function: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    parameters = inspect.signature(function).parameters.values()
    return {p.name: p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}


def _filled_in(function: Callable[..., Any]) -> set[str]:
    return {
        name
        for name, each in _parameters(function).items()
        if FILLED_IN_BY_LANGCHAIN.search(str(each.annotation)) or each.annotation == "Callbacks"
    }


def _model_for(function: Callable[..., Any], names: list[str]) -> type[BaseModel]:
    """Each field has a harmless name, and its real one as its alias."""
    hints, parameters = get_type_hints(function, include_extras=True), _parameters(function)
    real_names = {f"field_{number}": name for number, name in enumerate(names)}
    fields: dict[str, Any] = {}
    for field, name in real_names.items():
        default = ... if parameters[name].default is inspect.Parameter.empty else parameters[name].default
        fields[field] = (Annotated[hints.get(name, Any), Field(alias=name)], default)
    model: Any = create_model("Arguments", **fields)
    model.real_names = real_names
    return model  # type: ignore[no-any-return]
