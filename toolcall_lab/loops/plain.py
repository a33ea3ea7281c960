"""The least that a loop needs, for scripts. `manual.py` has every guard."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import (
    AIMessage,
    SystemMessage,
    ToolCall,
    ToolMessage,
)
from langchain_core.tools import BaseTool
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import tools_condition
from langgraph.types import Checkpointer

from toolcall_lab.loops.manual import Graph
from toolcall_lab.loops.stops import FINISHED, made_of, stop_reason


def whole(reply: AIMessage) -> AIMessage:
    reason = stop_reason(reply)
    if not made_of(FINISHED, reason) or reply.invalid_tool_calls:
        raise SystemExit(f"Cut off, refused or broken ({reason}). Nothing ran.")
    return reply


def run_listed(call: ToolCall, tools: Sequence[BaseTool]) -> ToolMessage:
    text = "There is no such tool."
    for tool in (each for each in tools if each.name == call["name"]):
        try:
            return cast(ToolMessage, tool.invoke(call))
        except Exception as error:  # Other errors' text may hold a secret.
            meant = hasattr(error, "outcome")
            text = str(error) if meant else f"Failed: {type(error).__name__}."
    return ToolMessage(
        text, tool_call_id=call["id"], name=call["name"], status="error"
    )


@dataclass
class PlainLoop:
    model: BaseChatModel
    tools: Sequence[BaseTool]
    system_prompt: str

    def call_model(self, state: MessagesState) -> MessagesState:
        sent = [SystemMessage(self.system_prompt), *state["messages"]]
        reply = self.model.bind_tools(self.tools).invoke(sent)
        return {"messages": [whole(reply)]}

    def run_tools(self, state: MessagesState) -> MessagesState:
        calls = getattr(state["messages"][-1], "tool_calls", [])
        return {"messages": [run_listed(call, self.tools) for call in calls]}

    def compile(self, checkpointer: Checkpointer = None) -> Graph:
        graph = StateGraph(MessagesState)
        graph.add_node("model", self.call_model)
        graph.add_node("tools", self.run_tools)
        graph.add_edge(START, "model")
        graph.add_conditional_edges("model", tools_condition)
        graph.add_edge("tools", "model")
        return graph.compile(checkpointer).with_config(recursion_limit=20)
