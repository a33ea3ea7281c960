"""Three formats: one loop, and a client for each."""

import os
from collections.abc import Iterator
from typing import Any, Literal

from langchain.agents import create_agent
from langchain.agents.structured_output import (
    ProviderStrategy,
    ToolStrategy,
)
from langchain_anthropic import ChatAnthropic
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import (
    AIMessage,
    HumanMessage,
    SystemMessage,
)
from langchain_core.runnables import Runnable
from langchain_openai import ChatOpenAI
from langgraph.errors import GraphRecursionError
from langgraph.graph import MessagesState
from langgraph.types import Checkpointer
from pydantic import BaseModel

from toolcall_lab.loops.manual import Graph
from toolcall_lab.loops.plain import PlainLoop, whole
from tools.pocket import lookup_order_status


def clients(name: str) -> Iterator[BaseChatModel]:
    yield ChatOpenAI(model=name, timeout=120)
    if os.environ.get("RESPONSES"):
        yield ChatOpenAI(model=name, use_responses_api=True)
    if claude := os.environ.get("CLAUDE_MODEL"):
        yield ChatAnthropic(model_name=claude, timeout=120, stop=None)


class Binding(PlainLoop):
    def bound(self) -> Runnable[Any, AIMessage]:
        return self.model.bind_tools(self.tools)

    def call_model(self, state: MessagesState) -> MessagesState:
        sent = [SystemMessage(self.system_prompt), *state["messages"]]
        return {"messages": [whole(self.bound().invoke(sent))]}


SEARCH = {"type": "web_search_20250305", "name": "web_search"}


class WithSearch(Binding):
    def bound(self) -> Runnable[Any, AIMessage]:
        return self.model.bind_tools([*self.tools, SEARCH])


class Strict(Binding):
    def bound(self) -> Runnable[Any, AIMessage]:
        return self.model.bind_tools(self.tools, strict=True)


class Delivery(BaseModel):
    order_id: str
    status: Literal["in_transit", "delivered", "unknown"]


class Structured(PlainLoop):
    def compile(self, checkpointer: Checkpointer = None) -> Graph:
        return create_agent(
            self.model,
            self.tools,
            system_prompt=self.system_prompt,
            response_format=self.strategy(),
            checkpointer=checkpointer,
        )

    def strategy(self) -> Any:
        return ProviderStrategy(Delivery)


class OutputTool(Structured):
    def strategy(self) -> Any:
        return ToolStrategy(Delivery, tool_message_content="OK")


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
