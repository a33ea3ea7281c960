from typing import Annotated, Literal, TypedDict

from langchain_core.messages import AIMessage


def merge(left, right):
    return [*left, *right]


class State(TypedDict):
    messages: Annotated[list, merge]


def route(state: State) -> Literal["tools", "__end__"]:
    *_, last = state["messages"]
    return "tools" if isinstance(last, AIMessage) and len(last.tool_calls) > 0 else "__end__"
