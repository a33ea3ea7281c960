"""The manual loop, where a tool waits for a person unless it is marked safe."""

import json
from collections.abc import Sequence
from typing import Any

from langchain_core.messages import AIMessage, ToolCall, merge_content
from langchain_core.tools import BaseTool
from langgraph.types import interrupt

from toolcall_lab.loops.guards import check_call, last_reply, run_call
from toolcall_lab.loops.manual import ManualLoop, State
from toolcall_lab.loops.results import (
    Result,
    as_update,
    messages_in,
    result_for,
    worded,
)

REJECTED = "The user rejected this call. It did not run."


def safe(tool: BaseTool) -> BaseTool:
    """Write @safe above @tool if the tool changes nothing."""
    tool.metadata = {**(tool.metadata or {}), "needs_approval": False}
    return tool


def write_tools(tools: Sequence[BaseTool]) -> list[str]:
    """A tool that nobody has marked may well be a write."""
    return [
        tool.name
        for tool in tools
        if (tool.metadata or {}).get("needs_approval") is not False
    ]


class ApprovalLoop(ManualLoop):
    def run_tools(self, state: State) -> Any:
        reply = last_reply(state["messages"])
        # A resumed node starts again from its first line,
        # so collect every decision before anything runs.
        decisions = [self.ask(call, reply) for call in reply.tool_calls]
        results = []
        for call, decision in zip(reply.tool_calls, decisions, strict=True):
            results.append(self.carry_out(call, reply, decision))
        return as_update(results)

    def ask(self, call: ToolCall, reply: AIMessage) -> Any:
        is_write = call["name"] in write_tools(self.tools)
        if not is_write or check_call(call, reply, self.tools):
            return {"type": "approve"}  # A read, or a call that cannot run.
        request = {"name": call["name"], "args": call["args"]}
        return interrupt(
            {"type": "tool_approval", "tool_call_id": call["id"], **request}
        )

    def carry_out(
        self, call: ToolCall, reply: AIMessage, decision: Any
    ) -> Result:
        if decision["type"] == "approve":
            return run_call(call, reply, self.tools, self.budget)
        if decision["type"] == "edit":
            arguments = decision["edited_action"]["args"]
            result = run_call(
                {**call, "args": arguments}, reply, self.tools, self.budget
            )
            changed = json.dumps(arguments, ensure_ascii=False)
            note = (
                worded("The user changed the arguments to {}.", changed) + "\n"
            )
            for message in messages_in(result):
                message.content = merge_content(note, message.content)
            return result
        return result_for(call, "rejected", worded(REJECTED))
