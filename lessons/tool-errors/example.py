"""Tool errors: one empty string for all, and a result for each."""

import os
from typing import Any

from langchain_core.messages import HumanMessage
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from langgraph.errors import GraphRecursionError
from langgraph.graph import MessagesState

from toolcall_lab.loops.manual import ManualLoop, State
from toolcall_lab.loops.plain import PlainLoop
from tools.pocket import lookup_order_status


def blank_errors(update: MessagesState) -> MessagesState:
    """The mistake: every error becomes an empty string."""
    for result in update["messages"]:
        if result.type == "tool" and result.status == "error":
            result.content = ""
    return update


class SilentLoop(ManualLoop):
    def run_tools(self, state: State) -> Any:
        return blank_errors(super().run_tools(state))


class PlainSilentLoop(PlainLoop):
    def run_tools(self, state: MessagesState) -> MessagesState:
        return blank_errors(super().run_tools(state))


@tool
def get_weather(town: str) -> str:
    """Get the current weather in one town."""
    raise ConnectionError("The weather service did not answer.")


def main() -> None:
    model = ChatOpenAI(model=os.environ["MODEL"], timeout=120)
    tools = [get_weather, lookup_order_status]
    prompt = "State nothing that the tool results do not hold."
    question = "Where is ORD-9999, and what is the weather in Namhae?"
    for loop in (PlainSilentLoop, PlainLoop):
        print(f"\n{loop.__name__}")
        graph = loop(model, tools, prompt).compile()
        start = {"messages": [HumanMessage(question)]}
        try:
            for message in graph.invoke(start)["messages"]:
                print(f"  {message.type}: {message.text!r}")
        except GraphRecursionError:
            print("  Stopped without an answer: too many steps.")


if __name__ == "__main__":
    main()
