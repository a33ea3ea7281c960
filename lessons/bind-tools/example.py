"""Bind tools: the model asks for a tool, and nothing runs."""

import os
from collections.abc import Sequence

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import (
    AIMessage,
    AnyMessage,
    HumanMessage,
    SystemMessage,
)
from langchain_core.tools import BaseTool
from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, StateGraph
from langgraph.types import Checkpointer

from toolcall_lab.loops.manual import Graph, ManualLoop, State
from tools.pocket import lookup_order_status


def ask(
    model: BaseChatModel,
    tools: Sequence[BaseTool],
    messages: list[AnyMessage],
) -> AIMessage:
    # This returns a new object. `model` stays as it was.
    model_with_tools = model.bind_tools(tools)
    return model_with_tools.invoke(messages)


class ChoiceIgnored(Exception):
    """The reply lacks the call that tool_choice demanded."""


def demand(
    model: BaseChatModel,
    tool: BaseTool,
    messages: list[AnyMessage],
) -> AIMessage:
    forced = model.bind_tools([tool], tool_choice=tool.name)
    reply = forced.invoke(messages)
    called = [call["name"] for call in reply.tool_calls]
    if tool.name not in called:
        raise ChoiceIgnored(tool.name)
    return reply


class OneNode(ManualLoop):
    def compile(self, checkpointer: Checkpointer = None) -> Graph:
        """Call the model once. Nothing here can run a tool."""
        graph = StateGraph(State)
        graph.add_node("model", self.call_model)
        graph.add_edge(START, "model")
        graph.add_edge("model", END)
        return graph.compile(checkpointer)


class AskOnly(OneNode):
    def call_model(self, state: State) -> State:
        sent = [SystemMessage(self.system_prompt), *state["messages"]]
        return {"messages": [ask(self.model, self.tools, sent)]}


class DemandCall(OneNode):
    def call_model(self, state: State) -> State:
        sent = [SystemMessage(self.system_prompt), *state["messages"]]
        return {"messages": [demand(self.model, self.tools[0], sent)]}


def show(label: str, reply: AIMessage) -> None:
    print(f"{label}\n  text: {reply.text!r}")
    print(f"  tool_calls: {reply.tool_calls}")


def main() -> None:
    model = ChatOpenAI(model=os.environ["MODEL"], timeout=120)
    tool = lookup_order_status
    sent: list[AnyMessage] = [HumanMessage("Where is order ORD-1002?")]
    show("Without bind_tools", model.invoke(sent))
    show("With bind_tools", ask(model, [tool], sent))
    try:
        show("With tool_choice", demand(model, tool, sent))
    except ChoiceIgnored as error:
        print("The server ignored the demand for", error)


if __name__ == "__main__":
    main()
