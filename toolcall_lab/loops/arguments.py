"""Do a call's arguments fit the tool's schema?"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool
from pydantic import BaseModel, ValidationError

from toolcall_lab.loops.results import translated
from toolcall_lab.loops.schemas import validator_of

# With one of these, a schema has its own rule for names that it does not list.
OPEN = {"additionalProperties", "patternProperties"}
OPEN |= {"allOf", "anyOf", "oneOf", "$ref"}


def argument_problems(
    tool: BaseTool,
    arguments: dict[str, Any],
    translate: Callable[[str], str] = translated,
) -> list[str]:
    try:
        lines = [
            f"{'.'.join(map(str, path))}: {translate(problem)}"
            for path, problem in misfits(tool, arguments)
        ]
        return [line.removeprefix(": ") for line in lines]
    except Exception as error:  # What cannot be checked must not run.
        kind = type(error).__name__
        return [translate("They could not be checked ({})").format(kind)]


def misfits(
    tool: BaseTool, arguments: dict[str, Any]
) -> Iterator[tuple[Iterable[object], str]]:
    given = tool.args_schema
    offered = convert_to_openai_tool(tool)["function"]["parameters"]
    schema = given if isinstance(given, dict) else offered
    names = schema.get("properties", {})
    unknown = [name for name in arguments if name not in names]
    if unknown and all(schema.get(word, False) is False for word in OPEN):
        # Left alone, a misspelt name would run with the default value.
        yield from (([name], "no such argument") for name in unknown)
    elif find_misfits := getattr(tool, "find_misfits", None):
        yield from find_misfits(arguments)  # Its validators live elsewhere.
    elif isinstance(given, type) and issubclass(given, BaseModel):
        injected = given.model_fields.keys() - tool.args.keys()
        try:
            given.model_validate(arguments)
        except ValidationError as error:
            for each in error.errors():
                if injected.isdisjoint(each["loc"][:1]):
                    yield each["loc"], each["msg"]
    else:
        for misfit in validator_of(schema).iter_errors(arguments):
            yield misfit.absolute_path, misfit.message
