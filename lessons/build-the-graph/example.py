"""Build the graph: two nodes, one decision, and a growing history."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, TypedDict

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import HumanMessage, SystemMessage
from langchain_core.tools import BaseTool
from langchain_openai import ChatOpenAI
from langgraph.errors import GraphRecursionError
from langgraph.graph import END, START, StateGraph, add_messages
from langgraph.prebuilt import ToolNode, tools_condition

from toolcall_lab.loops.manual import Graph
from toolcall_lab.loops.plain import run_listed, whole
from tools.pocket import get_product_info, lookup_order_status


class State(TypedDict):
    messages: Annotated[list[Any], add_messages]


class PlainState(TypedDict):
    messages: list[Any]  # No reducer.


@dataclass
class Loop:
    model: BaseChatModel
    tools: Sequence[BaseTool]
    system_prompt: str

    def call_model(self, state: State) -> State:
        sent = [SystemMessage(self.system_prompt), *state["messages"]]
        reply = self.model.bind_tools(self.tools).invoke(sent)
        return {"messages": [whole(reply)]}

    def run_tools(self, state: State) -> State:
        calls = state["messages"][-1].tool_calls
        return {"messages": [run_listed(c, self.tools) for c in calls]}

    def route(self, state: State) -> str:
        return "tools" if state["messages"][-1].tool_calls else END

    def compile(self) -> Graph:
        graph = StateGraph(State)
        graph.add_node("model", self.call_model)
        graph.add_node("tools", self.run_tools)
        graph.add_edge(START, "model")
        graph.add_conditional_edges("model", self.route, ["tools", END])
        graph.add_edge("tools", "model")
        return graph.compile()


class WithToolNode(Loop):
    def compile(self) -> Graph:
        graph = StateGraph(State)
        graph.add_node("model", self.call_model)
        graph.add_node("tools", ToolNode(self.tools))
        graph.add_edge(START, "model")
        graph.add_conditional_edges("model", tools_condition)
        graph.add_edge("tools", "model")
        return graph.compile()


class NoReducer(Loop):
    def compile(self) -> Graph:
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
        return graph.compile()


def watch(graph: Graph, question: str) -> None:
    """Print what each node adds to the state."""
    start = {"messages": [HumanMessage(question)]}
    for step in graph.stream(start, stream_mode="updates"):
        for node, update in step.items():
            print(f"\nNode: {node}")
            for message in update["messages"]:
                message.pretty_print()


def main() -> None:
    loop = Loop(
        ChatOpenAI(model=os.environ["MODEL"], timeout=120),
        [lookup_order_status, get_product_info],
        "State nothing that the tool results do not hold.",
    )
    question = "How long is the warranty on the item in ORD-1002?"
    try:
        watch(loop.compile().with_config(recursion_limit=20), question)
    except GraphRecursionError:
        print("Stopped without an answer: too many steps.")


if __name__ == "__main__":
    main()
