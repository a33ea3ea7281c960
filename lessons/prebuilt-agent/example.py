"""The prebuilt agent: create_agent and the manual loop, compared."""

import os
from typing import Literal

from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, HumanMessage
from langchain_openai import ChatOpenAI
from langgraph.errors import GraphRecursionError

from toolcall_lab.loops.manual import Graph
from toolcall_lab.loops.plain import PlainLoop
from tools.errors import NotFound
from tools.pocket import calculate_due_date, lookup_order_status

TOOLS = [lookup_order_status, calculate_due_date]
PROMPT = "State nothing that the tool results do not hold."


def build_agent(model: BaseChatModel) -> Graph:
    return create_agent(model, TOOLS, system_prompt=PROMPT)


def print_run(graph: Graph, question: str) -> None:
    state = graph.invoke(
        {"messages": [HumanMessage(question)]},
        {"recursion_limit": 20},  # Raise after 20 steps.
    )
    for message in state["messages"]:
        message.pretty_print()


def read_content(shape: Literal["blocks", "string"]) -> str:
    reply = AIMessage("2026-03-16")
    if shape == "blocks":
        reply = AIMessage(
            [
                {"type": "reasoning", "reasoning": "9 + 7 = 16"},
                {"type": "text", "text": "2026-03-16"},
            ]
        )
    return f"content: {reply.content!r}\ntext: {reply.text!r}"


def main() -> None:
    model = ChatOpenAI(model=os.environ["MODEL"], timeout=120)
    question = "Where is ORD-1002, and what date is 7 days from now?"
    manual = PlainLoop(model, TOOLS, PROMPT).compile()
    graphs = {"Manual": manual, "Prebuilt": build_agent(model)}
    # The model is asked twice, so its replies may differ by chance.
    for name, graph in graphs.items():
        print(f"\n{name}")
        try:
            print_run(graph, question)
        except (NotFound, GraphRecursionError) as error:
            print(f"No answer. {type(error).__name__}: {error}")


if __name__ == "__main__":
    main()
