from langgraph.graph import END


def merge(old: list, new: list) -> list:
    return new  # TODO


def route(state: dict) -> str:
    messages = state["messages"]
    return END  # TODO
