"""The final project's model, tools and errors. The real ones are on the server, behind `_host`."""

import json
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage
from langchain_core.tools import StructuredTool
from pydantic import ValidationError

from tools import errors

NotFound, Denied = errors.NotFound, errors.Denied


class OpenAIError(Exception):
    pass


class APIError(OpenAIError):
    pass


class APIConnectionError(APIError):
    pass


class APITimeoutError(APIConnectionError):
    pass


class APIStatusError(APIError):
    pass


class RateLimitError(APIStatusError):
    pass


class InternalServerError(APIStatusError):
    pass


class BadRequestError(APIStatusError):
    pass


_KINDS = [AIMessage, ToolMessage, ValidationError, NotFound, Denied, BadRequestError, KeyboardInterrupt]
_KINDS += [KeyError, TypeError, AttributeError, ValueError, NotImplementedError, RuntimeError, Exception]


def _plain(value: Any) -> Any:
    if isinstance(value, BaseMessage):
        names = "content", "name", "tool_calls", "invalid_tool_calls", "tool_call_id", "status"
        data = {name: getattr(value, name) for name in names if hasattr(value, name)}
        return {"_message": {"type": value.type, "data": data}}
    if isinstance(value, StructuredTool) and hasattr(value, "_is_ours"):
        return value.name
    raise NotImplementedError(f"Monty cannot hand a {type(value).__name__} to the model or a tool")


def _on_the_server(method: str, *arguments: Any) -> Any:
    asked = json.dumps([method, arguments], default=_plain)
    kinds, value, facts = json.loads(_host(asked))  # type: ignore[name-defined]  # noqa: F821
    if not kinds:
        return value
    kind: Any = next(each for name in kinds for each in _KINDS if each.__name__ == name)
    if isinstance(value, dict):
        return kind(**value)
    error = kind(value)
    for name, fact in facts.items():
        setattr(error, name, (lambda found=fact, **options: found) if name == "errors" else fact)
    raise error


def _tool(name: str) -> Any:
    made: Any = StructuredTool(None, name, "", {})  # type: ignore[call-arg, arg-type]
    try:
        made.description, made.args = _on_the_server(f"{name}.describe")
    except NameError:  # An exercise may import from here too, and has no `_host`.
        made.args = {}
    made._is_ours = True
    made.invoke = lambda input, config=None, **options: _on_the_server(f"{name}.invoke", input)
    made.run = lambda tool_input, **options: _on_the_server(f"{name}.run", tool_input)
    made.func = lambda order_id: _on_the_server(f"{name}.func", order_id)
    return made


lookup_order_status, cancel_order = _tool("lookup_order_status"), _tool("cancel_order")


class BaseChatModel:
    def __init__(self, tools: Any = (), options: Any = None) -> None:
        self._tools, self._options = tools, options or {}

    def bind_tools(self, tools: Any, **options: Any) -> Any:
        return BaseChatModel(list(tools), options)

    def invoke(self, input: Any, config: Any = None, **options: Any) -> Any:
        return _on_the_server("model.invoke", input, self._tools, {**self._options, **options})
