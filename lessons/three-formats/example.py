"""Three formats: one loop, and a client for each."""

import os
from collections.abc import Iterator
from typing import Literal

from langchain_anthropic import ChatAnthropic
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import HumanMessage, SystemMessage
from langchain_openai import ChatOpenAI
from langgraph.errors import GraphRecursionError
from langgraph.graph import MessagesState
from pydantic import BaseModel

from toolcall_lab.loops.plain import PlainLoop, whole
from tools.pocket import lookup_order_status


def clients(name: str) -> Iterator[BaseChatModel]:
    yield ChatOpenAI(model=name, timeout=120)
    if os.environ.get("RESPONSES"):
        yield ChatOpenAI(model=name, use_responses_api=True)
    if claude := os.environ.get("CLAUDE_MODEL"):
        yield ChatAnthropic(model_name=claude, timeout=120, stop=None)


class Delivery(BaseModel):
    order_id: str
    status: Literal["on its way", "delivered", "unknown"]


class Structured(PlainLoop):
    def call_model(self, state: MessagesState) -> MessagesState:
        model = self.model.bind_tools(
            self.tools,
            strict=True,  # A schema for each call.
            response_format=Delivery.model_json_schema(),  # The answer.
        )
        system = SystemMessage(self.system_prompt)
        reply = whole(model.invoke([system, *state["messages"]]))
        if not reply.tool_calls:
            Delivery.model_validate_json(reply.text)
        return {"messages": [reply]}


def main() -> None:
    prompt = "State nothing that the tool results do not hold."
    start = {"messages": [HumanMessage("Where is order ORD-1002?")]}
    for model in clients(os.environ["MODEL"]):
        graph = PlainLoop(
            model, [lookup_order_status], prompt
        ).compile()
        try:
            for message in graph.invoke(start)["messages"]:
                message.pretty_print()
        except GraphRecursionError:
            print("Stopped without an answer: too many steps.")


if __name__ == "__main__":
    main()
