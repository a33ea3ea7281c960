from langgraph.graph import END


def merge(old: list, new: list) -> list:
    return old + [m for m in new if m not in old]


def route(state: dict) -> str:
    messages = state["messages"]
    if messages[-1].tool_calls:
        return "tools"
    return END
