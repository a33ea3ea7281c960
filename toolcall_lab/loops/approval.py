"""The manual loop, where a tool waits for a person unless it is marked safe.

The rule: a write runs only after a decision that names it, and only once.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, ToolCall
from langchain_core.tools import BaseTool

from toolcall_lab.loops.decisions import ask, carry_out
from toolcall_lab.loops.guards import (
    Invoke,
    check_call,
    invoke_tool,
    last_reply,
    run_call,
)
from toolcall_lab.loops.history import closed, waiting_calls
from toolcall_lab.loops.limits import Budget
from toolcall_lab.loops.manual import ManualLoop, State
from toolcall_lab.loops.record import WriteRecord
from toolcall_lab.loops.results import (
    Result,
    as_update,
    cut_short,
    doubted,
    left_behind,
    messages_in,
    result_for,
    translated,
)


def safe(tool: BaseTool) -> BaseTool:
    """Write @safe above @tool if the tool changes nothing."""
    if not isinstance(tool, BaseTool):
        raise TypeError("Write @safe above @tool, and @tool above the def.")
    tool.metadata = {**(tool.metadata or {}), "needs_approval": False}
    return tool


def write_tools(tools: Sequence[BaseTool]) -> list[str]:
    """A tool that nobody has marked may well be a write."""
    return [
        tool.name
        for tool in tools
        if (tool.metadata or {}).get("needs_approval") is not False
    ]


@dataclass
class Gate:
    """Every call of both loops comes through here."""

    tools: Sequence[BaseTool]
    budget: Budget

    def is_write(self, call: ToolCall) -> bool:
        return call["name"] in write_tools(self.tools)

    def due(self, messages: Sequence[AnyMessage]) -> list[ToolCall]:
        """A resumed step starts again, so a write gets a step to itself."""
        waiting = waiting_calls(messages)
        reads = takewhile(lambda call: not self.is_write(call), waiting)
        return list(reads) or waiting[:1]

    def write(
        self,
        call: ToolCall,
        messages: Sequence[AnyMessage],
        invoke: Invoke = invoke_tool,
    ) -> Result:
        reply = last_reply(messages)
        record = WriteRecord(call, reply)
        if record.is_claimed:
            return record.result()
        if refusal := check_call(call, reply, self.tools):
            return refusal
        decision = ask(record, self.history(messages))  # The graph waits.

        def run(approved: ToolCall) -> Result:
            result = run_call(approved, reply, self.tools, self.budget, invoke)
            return doubted(result, approved)

        return record.once(
            lambda: carry_out(decision, call, run), self.budget.tool_seconds
        )

    def history(self, messages: Sequence[AnyMessage]) -> list[AnyMessage]:
        return closed(messages, self.close)

    def close(self, call: ToolCall, reply: AIMessage) -> Iterable[AnyMessage]:
        """The claim keeps a late approval from running it after all."""
        if not self.is_write(call):
            return left_behind(call, reply)
        text = translated("The user went on without approving. It did not run.")
        record, dropped = (
            WriteRecord(call, reply),
            result_for(call, "rejected", text),
        )
        result = cut_short(call) if record.attempt else dropped
        return messages_in(record.once(lambda: result, 0))


class ApprovalLoop(ManualLoop):
    @property
    def gate(self) -> Gate:
        return Gate(self.tools, self.budget)

    def history(self, state: State) -> list[AnyMessage]:
        return self.gate.history(state["messages"])

    def run_tools(self, state: State) -> Any:
        messages = state["messages"]
        results = [
            self.gate.write(call, messages)
            if self.gate.is_write(call)
            else run_call(call, last_reply(messages), self.tools, self.budget)
            for call in self.gate.due(messages)
        ]
        return as_update(results)

    def add_way_back(self, graph: Any) -> None:
        def route(state: State) -> str:
            return "tools" if waiting_calls(state["messages"]) else "model"

        graph.add_conditional_edges("tools", route, ["tools", "model"])
