"""Stand-ins for the LangChain and pydantic names that the lessons use.

The server never imports this file. Its text runs in the sandbox, ahead of the learner's code.
"""

import asyncio as _asyncio
import binascii as _binascii
from typing import Any

START = "__start__"
END = "__end__"
ToolCall = dict

# The sandbox cannot subclass Exception, so these borrow two unrelated classes that no lesson raises.
NotFound = _binascii.Incomplete
Denied = _asyncio.InvalidStateError


class BaseMessage:
    type = ""

    def __init__(self, content: Any = "", **fields: Any) -> None:
        self.content = content
        self.text = content
        self.name = fields.get("name")
        self.id = fields.get("id")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.content!r})"

    def __eq__(self, other: object) -> bool:
        return repr(self) == repr(other)


AnyMessage = BaseMessage


class SystemMessage(BaseMessage):
    type = "system"


class HumanMessage(BaseMessage):
    type = "human"


class AIMessage(BaseMessage):
    type = "ai"

    def __init__(self, content: Any = "", tool_calls: Any = (), **fields: Any) -> None:
        BaseMessage.__init__(self, content, **fields)
        self.tool_calls = [{**call, "type": "tool_call"} for call in tool_calls]
        self.invalid_tool_calls: list[Any] = []

    def __repr__(self) -> str:
        calls = f", tool_calls={self.tool_calls!r}" if self.tool_calls else ""
        return f"AIMessage({self.content!r}{calls})"


class ToolMessage(BaseMessage):
    type = "tool"

    def __init__(self, content: Any, *, tool_call_id: str, status: str = "success", **fields: Any) -> None:
        if status not in ("success", "error"):
            raise ValueError("status must be 'success' or 'error'")
        BaseMessage.__init__(self, str(content), **fields)
        self.tool_call_id = tool_call_id
        self.status = status

    def __repr__(self) -> str:
        return f"ToolMessage({self.content!r}, tool_call_id={self.tool_call_id!r}, status={self.status!r})"


class StructuredTool:
    def __init__(self, func: Any, name: str, description: str) -> None:
        self.func = func
        self.name = name
        self.description = description

    def invoke(self, input: Any) -> Any:
        if not isinstance(input, dict):
            return self.func(input)
        if input.get("type") != "tool_call":
            return self.func(**input)
        return ToolMessage(self.func(**input["args"]), tool_call_id=input["id"], name=self.name)


BaseTool = StructuredTool


class BaseModel:
    def __init__(self, **fields: Any) -> None:
        raise NotImplementedError("Monty can use a pydantic model only as args_schema")


def Field(default: Any = None, **rules: Any) -> Any:
    return default


def tool(*arguments: Any, **options: Any) -> Any:
    raise NotImplementedError("Monty supports tool only as a decorator: @tool")


def _tool(name: str, description: str) -> Any:
    return lambda func: StructuredTool(func, name, description)


def _first(items: Any, *default: Any) -> Any:
    return next(iter(items), *default)


def _as_lists(value: Any) -> Any:
    """A tuple is as good an answer as a list."""
    if isinstance(value, dict):
        return {key: _as_lists(item) for key, item in value.items()}
    return [_as_lists(item) for item in value] if isinstance(value, list | tuple) else value
