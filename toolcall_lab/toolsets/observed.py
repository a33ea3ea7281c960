"""Seeing a tool's body start. LangChain's own "started" comes before validation, so it proves nothing."""

import time
from typing import Any

from langchain_core.messages import ToolMessage
from langchain_core.tools import BaseTool
from langgraph.config import get_config

from toolcall_lab.loops.approval import write_tools
from toolcall_lab.sources.source import Cancelled
from toolcall_lab.trace.events import ToolEntered
from toolcall_lab.trace.log import EventLog

# The last step before the body, for every kind of tool, sync or async.
VALIDATE = "_to_args_and_kwargs"


class UnapprovedWrite(Exception):
    outcome = "denied"


class ToolObserver:
    def __init__(self, log: EventLog) -> None:
        self.approved: set[str] = set()
        self._log = log
        self._started: dict[str, float] = {}

    def entering(self, tool: BaseTool, call_id: str) -> None:
        # One approval buys one execution, whatever loop asks for it.
        if write_tools([tool]):
            try:
                self.approved.remove(call_id)
            except KeyError:
                raise UnapprovedWrite(
                    f"The loop went to run {tool.name} with no approval, so the lab blocked it."
                ) from None
        if not self._log.append(ToolEntered(call_id, tool.name)):
            raise Cancelled
        self._started[call_id] = time.monotonic()

    def seconds(self, result: ToolMessage) -> float:
        if (started := self._started.pop(result.tool_call_id, None)) is None:
            return 0
        return round(float(result.response_metadata.get("seconds", time.monotonic() - started)), 4)


def observed(tool: BaseTool) -> BaseTool:
    """A copy that reports to the observer in the run's config, so that it can serve every run."""
    if VALIDATE in vars(tool):
        return tool

    def validate(tool_input: Any, call_id: str | None) -> Any:
        arguments = getattr(tool, VALIDATE)(tool_input, call_id)
        get_config()["configurable"]["observer"].entering(tool, call_id or "")
        return arguments

    return tool.model_copy(update={VALIDATE: validate})
