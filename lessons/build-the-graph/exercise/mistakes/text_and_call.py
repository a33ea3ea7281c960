from langgraph.graph import END


def merge(old: list, new: list) -> list:
    return old + new


def route(state: dict) -> str:
    messages = state["messages"]
    if not messages[-1].content:
        return "tools"
    return END
