"""Seeing a tool's body start. LangChain's own "started" comes before validation, so it proves nothing."""

import time
from typing import Any

from langchain_core.messages import ToolMessage
from langchain_core.tools import BaseTool
from langgraph.config import get_config

from toolcall_lab.loops.approval import write_tools
from toolcall_lab.loops.results import cap, translated
from toolcall_lab.sources.source import Cancelled
from toolcall_lab.trace.events import Relayed, ToolEntered
from toolcall_lab.trace.log import EventLog

# The last step before the body, for every kind of tool, sync or async.
VALIDATE = "_to_args_and_kwargs"
RELAYED_CHARACTERS = 8_000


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
                    translated("The loop went to run {} with no approval, so the lab blocked it.", tool.name)
                ) from None
        if not self._log.append(ToolEntered(call_id, tool.name)):
            raise Cancelled
        self._started[call_id] = time.monotonic()

    def relayed(self, exchange: Relayed) -> None:
        whole = self._log.masking.secrets.hide_in((exchange.sent, exchange.received))  # Before it is cut.
        sent, received = (cap(text, RELAYED_CHARACTERS) for text in whole)
        self._log.append(Relayed(exchange.method, sent, received))

    def has_entered(self, call_id: str) -> bool:
        return call_id in self._started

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
