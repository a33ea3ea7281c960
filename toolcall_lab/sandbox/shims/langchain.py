"""The LangChain, LangGraph and pydantic names that the lessons use, and the sample tools' errors."""

import copy
import json
from typing import Any

START = "__start__"
END = "__end__"
ToolCall = MessagesState = RunnableConfig = dict


class NotFound(Exception):
    outcome = "not_found"


class Denied(Exception):
    outcome = "denied"


class ToolException(Exception):
    pass


class ValidationError(ValueError):
    pass


def _text_of(part: Any) -> str:
    return part if isinstance(part, str) else part.get("text", "")


class BaseMessage:
    type = ""

    def __init__(self, content: Any = "", **fields: Any) -> None:
        if not isinstance(content, str | list | tuple):
            raise ValidationError("content must be a string or a list")
        self.content: Any = content
        self.text = content if isinstance(content, str) else "".join([_text_of(part) for part in content])
        self.name, self.id = fields.get("name"), fields.get("id")
        self.additional_kwargs = fields.get("additional_kwargs") or {}
        self.response_metadata = fields.get("response_metadata") or {}

    def model_copy(self, *, update: Any = None, deep: bool = False) -> Any:
        twin = copy.deepcopy(self)
        for name, value in (update or {}).items():
            setattr(twin, name, value)
        twin.text = twin.content
        return twin

    def pretty_print(self) -> None:
        print(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.content!r})"

    def __eq__(self, other: object) -> bool:
        return repr(self) == repr(other) and self.id == getattr(other, "id", None)


AnyMessage = BaseMessage


class SystemMessage(BaseMessage):
    type = "system"


class HumanMessage(BaseMessage):
    type = "human"


class AIMessage(BaseMessage):
    type = "ai"

    def __init__(self, content: Any = "", tool_calls: Any = (), **fields: Any) -> None:
        super().__init__(content, **fields)
        self.tool_calls = [{**call, "type": "tool_call"} for call in tool_calls]
        self.invalid_tool_calls = list(fields.get("invalid_tool_calls", ()))
        self.usage_metadata = None

    def __repr__(self) -> str:
        calls = f", tool_calls={self.tool_calls!r}" if self.tool_calls else ""
        return f"AIMessage({self.content!r}{calls})"


class AIMessageChunk(AIMessage):
    pass


class ToolMessage(BaseMessage):
    type = "tool"

    def __init__(
        self, content: Any = None, *, tool_call_id: str, status: str = "success", **fields: Any
    ) -> None:
        if status not in ("success", "error"):
            raise ValidationError("status must be 'success' or 'error'")
        super().__init__(content if isinstance(content, list) else str(content), **fields)
        self.tool_call_id, self.status, self.artifact = _as_id(tool_call_id), status, fields.get("artifact")

    def __repr__(self) -> str:
        return f"ToolMessage({self.content!r}, tool_call_id={self.tool_call_id!r}, status={self.status!r})"


def _as_id(given: Any) -> Any:
    return str(given) if isinstance(given, int) else given


def convert_to_messages(messages: Any) -> list[Any]:
    return [_as_message(message) for message in messages]


def _as_message(given: Any) -> Any:
    if isinstance(given, BaseMessage):
        return given
    if isinstance(given, str):
        return HumanMessage(given)
    fields = dict(given) if isinstance(given, dict) else dict(zip(("role", "content"), given, strict=True))
    kinds = {"user": HumanMessage, "human": HumanMessage, "assistant": AIMessage, "ai": AIMessage}
    return {**kinds, "system": SystemMessage, "tool": ToolMessage}[fields.pop("role")](**fields)


def filter_messages(messages: Any, **rules: Any) -> list[Any]:
    """A message must fit one of the rules that include, if there are any, and none of those that exclude."""

    def fits(message: Any, rule: str) -> bool:
        wanted = rules.get(rule) or ()
        wanted = list(wanted) if isinstance(wanted, list | tuple | set) else [wanted]
        if rule.endswith("types"):
            return any(each in (message.type, type(message)) for each in wanted)
        return (message.name if rule.endswith("names") else message.id) in wanted

    including = [rule for rule in rules if rule.startswith("include") and rules[rule]]
    return [
        message
        for message in convert_to_messages(messages)
        if (not including or any(fits(message, rule) for rule in including))
        and not any(fits(message, rule) for rule in rules if rule.startswith("exclude"))
    ]


def add_messages(left: Any, right: Any) -> list[Any]:
    merged = convert_to_messages(left if isinstance(left, list) else [left])
    for message in convert_to_messages(right if isinstance(right, list) else [right]):
        same = [at for at, earlier in enumerate(merged) if message.id and earlier.id == message.id]
        at = same[0] if same else len(merged)
        merged[at : at + 1] = [message]
    return merged


def tools_condition(state: Any) -> str:
    messages = state if isinstance(state, list) else state["messages"]
    return "tools" if getattr(messages[-1], "tool_calls", None) else END


class StructuredTool:
    def __init__(self, func: Any, name: str, description: str, enums: Any) -> None:
        self.func, self.name, self.description, self._enums = func, name, description, enums

    def run(self, tool_input: Any, **options: Any) -> Any:
        if not isinstance(tool_input, dict):
            return self.func(tool_input)
        members = {name: kind(tool_input[name]) for name, kind in self._enums.items() if tool_input.get(name)}
        return self.func(**{**tool_input, **members})

    def invoke(self, input: Any, config: Any = None, **options: Any) -> Any:
        return self._result(input, self.run(input["args"] if _is_a_call(input) else input))

    async def ainvoke(self, input: Any, config: Any = None, **options: Any) -> Any:
        return self._result(input, await self.run(input["args"] if _is_a_call(input) else input))

    def _result(self, given: Any, output: Any) -> Any:
        if not _is_a_call(given):
            return output
        text = output if isinstance(output, str) else json.dumps(output, ensure_ascii=False, default=str)
        return ToolMessage(text, tool_call_id=given["id"], name=self.name)


BaseTool = StructuredTool


def _is_a_call(given: Any) -> bool:
    return isinstance(given, dict) and given.get("type") == "tool_call"


class BaseModel:
    def __init__(self, **fields: Any) -> None:
        raise NotImplementedError("Monty can use a pydantic model only as args_schema")


def Field(default: Any = None, **rules: Any) -> Any:
    return default


def tool(*arguments: Any, _facts: Any = None, **options: Any) -> Any:
    """A function in the sandbox knows neither its name nor its docstring, so `idioms.py` passes them."""
    if _facts is None:
        raise NotImplementedError("Monty supports tool only as a decorator: @tool")
    return lambda func: StructuredTool(func, *_facts)
