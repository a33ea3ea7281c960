"""The tool-calling loop, written by hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, TypedDict

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AnyMessage, SystemMessage
from langchain_core.tools import BaseTool
from langgraph.graph import END, START, StateGraph, add_messages
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Checkpointer

from toolcall_lab.loops.guards import last_reply, run_call
from toolcall_lab.loops.history import closed
from toolcall_lab.loops.limits import Budget
from toolcall_lab.loops.replies import ReplyGuard
from toolcall_lab.loops.results import as_update, left_behind
from toolcall_lab.loops.threads import sync_or_async

Graph = CompiledStateGraph[Any, Any, Any, Any]


class State(TypedDict):
    # The reducer appends a node's messages to the history.
    messages: Annotated[list[AnyMessage], add_messages]


@dataclass
class ManualLoop:
    model: BaseChatModel
    tools: Sequence[BaseTool]
    system_prompt: str
    budget: Budget
    state_schema: type[Any] = State  # For tools that keep state of their own.

    def call_model(self, state: State) -> State:
        """The model only asks."""
        self.budget.check(state["messages"])
        model = self.model.bind_tools(self.tools) if self.tools else self.model
        system = SystemMessage(self.system_prompt)
        with ReplyGuard() as guard:
            reply = model.invoke([system, *self.history(state)])
        return {"messages": [guard.check(reply)]}

    def history(self, state: State) -> list[AnyMessage]:
        return closed(state["messages"], left_behind)

    def run_tools(self, state: State) -> Any:
        """Your code runs the tool."""
        reply = last_reply(state["messages"])
        results = []
        for call in reply.tool_calls:
            results.append(run_call(call, reply, self.tools, self.budget))
        return as_update(results)

    def route(self, state: State) -> str:
        return "tools" if last_reply(state["messages"]).tool_calls else END

    def compile(self, checkpointer: Checkpointer = None) -> Graph:
        graph = StateGraph(self.state_schema)
        graph.add_node("model", self.call_model)
        graph.add_node("tools", sync_or_async(self.run_tools))
        graph.add_edge(START, "model")
        graph.add_conditional_edges("model", self.route, ["tools", END])
        self.add_way_back(graph)
        return graph.compile(checkpointer)

    def add_way_back(self, graph: Any) -> None:
        graph.add_edge("tools", "model")
