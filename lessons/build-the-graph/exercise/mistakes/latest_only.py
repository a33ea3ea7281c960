from langgraph.graph import END


def merge(old: list, new: list) -> list:
    return old + new


def route(state: dict) -> str:
    messages = state["messages"]
    if any(m.type == "ai" and m.tool_calls for m in messages):
        return "tools"
    return END
