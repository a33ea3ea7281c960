from langchain_core.messages import ToolMessage

from tools.errors import Denied, NotFound


def error(call: dict, text: str) -> ToolMessage:
    return ToolMessage(
        text,
        tool_call_id=call["id"],
        status="error",
    )


def guard(call: dict, tools: dict) -> ToolMessage:
    if call["name"] not in tools:
        names = ", ".join(tools)
        return error(call, f"No such tool. Use: {names}")
    try:
        return tools[call["name"]].invoke(call)
    except (NotFound, Denied) as problem:
        return error(call, str(problem))
    except Exception:
        return error(call, "The tool failed.")
