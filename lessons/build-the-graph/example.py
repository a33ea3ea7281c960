"""Build the graph: two nodes, one decision, and a growing history."""

import os
from typing import TypedDict

from langchain_core.messages import AnyMessage, HumanMessage
from langchain_openai import ChatOpenAI
from langgraph.errors import GraphRecursionError
from langgraph.graph import END, START, StateGraph
from langgraph.types import Checkpointer

from toolcall_lab.loops.manual import Graph, ManualLoop
from toolcall_lab.loops.plain import PlainLoop
from tools.pocket import get_product_info, lookup_order_status


class PlainState(TypedDict):
    messages: list[AnyMessage]  # No reducer.


class NoReducer(ManualLoop):
    def compile(self, checkpointer: Checkpointer = None) -> Graph:
        """Broken on purpose: each node overwrites the history."""
        graph = StateGraph(PlainState)
        # LangGraph reads a state type from each function's
        # annotation. Lambdas hide `State`, and so its reducer.
        graph.add_node("model", lambda state: self.call_model(state))
        graph.add_node("tools", lambda state: self.run_tools(state))
        graph.add_edge(START, "model")
        graph.add_conditional_edges(
            "model", lambda state: self.route(state), ["tools", END]
        )
        graph.add_edge("tools", "model")
        return graph.compile(checkpointer)


def watch(graph: Graph, question: str) -> None:
    """Print what each node adds to the state."""
    start = {"messages": [HumanMessage(question)]}
    for step in graph.stream(start, stream_mode="updates"):
        for node, update in step.items():
            print(f"\nNode: {node}")
            for message in update["messages"]:
                message.pretty_print()


def main() -> None:
    loop = PlainLoop(
        ChatOpenAI(model=os.environ["MODEL"], timeout=120),
        [lookup_order_status, get_product_info],
        "State nothing that the tool results do not hold.",
    )
    question = "How long is the warranty on the item in ORD-1002?"
    try:
        watch(loop.compile(), question)
    except GraphRecursionError:
        print("Stopped without an answer: too many steps.")


if __name__ == "__main__":
    main()
