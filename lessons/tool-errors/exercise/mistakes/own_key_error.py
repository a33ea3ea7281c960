from langchain_core.messages import ToolMessage

from tools.errors import Denied, NotFound


def error(call: dict, text: str) -> ToolMessage:
    return ToolMessage(
        text,
        tool_call_id=call["id"],
        status="error",
    )


def guard(call: dict, tools: dict) -> ToolMessage:
    try:
        return tools[call["name"]].invoke(call)
    except KeyError:
        return error(call, f"No such tool. Use: {list(tools)}")
    except (NotFound, Denied) as problem:
        return error(call, str(problem))
    except Exception:
        return error(call, "The tool failed.")
