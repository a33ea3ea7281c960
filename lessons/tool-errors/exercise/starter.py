from langchain_core.messages import ToolMessage

from tools.errors import Denied, NotFound


def error(call: dict, text: str) -> ToolMessage:
    return ToolMessage(
        text,
        tool_call_id=call["id"],
        status="error",
    )


def guard(call: dict, tools: dict) -> ToolMessage:
    # TODO
    return tools[call["name"]].invoke(call)
