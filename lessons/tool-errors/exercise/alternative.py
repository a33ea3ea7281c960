from langchain_core.messages import ToolMessage

from tools.errors import Denied, NotFound


def guard(call, tools):
    status = "error"
    try:
        if (chosen := tools.get(call["name"])) is None:
            raise Denied(f"Choose from {sorted(tools)}")
        text = chosen.invoke(call["args"])
        status = "success"
    except Exception as e:
        text = f"Sorry: {e}" if isinstance(e, (NotFound, Denied)) else e.__class__.__name__
    return ToolMessage(content=text, status=status, tool_call_id=call["id"])
