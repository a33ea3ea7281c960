"""Seeing a tool's body start. LangChain's own "started" comes before validation, so it proves nothing."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.config import patch_config
from langchain_core.tools import BaseTool, StructuredTool

from toolcall_lab.loops.approval import write_tools
from toolcall_lab.sources.source import Cancelled
from toolcall_lab.trace.events import ToolEntered
from toolcall_lab.trace.log import EventLog


class UnapprovedWrite(Exception):
    outcome = "denied"


class ToolObserver:
    def __init__(self, log: EventLog) -> None:
        self.approved: set[str] = set()
        self._log = log
        self._spans: dict[str, tuple[float, float | None]] = {}

    @contextmanager
    def running(self, tool: BaseTool, call_id: str) -> Iterator[None]:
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
        start = time.monotonic()
        self._spans[call_id] = start, None
        try:
            yield
        finally:
            self._spans[call_id] = start, time.monotonic()

    def seconds(self, call_id: str) -> float:
        start, end = self._spans.pop(call_id, (0, 0))
        return round((time.monotonic() if end is None else end) - start, 4)


class ObservedTool(StructuredTool):
    """Reports to the observer in the run's config, so one instance serves every run."""

    def run(self, *args: Any, **kwargs: Any) -> Any:
        call = {"call_id": kwargs.get("tool_call_id") or ""}
        kwargs["config"] = patch_config(kwargs.get("config"), configurable=call)
        return super().run(*args, **kwargs)

    def _run(self, *args: Any, config: RunnableConfig, **kwargs: Any) -> Any:
        given = config["configurable"]
        with given["observer"].running(self, given["call_id"]):
            return super()._run(*args, config=config, **kwargs)


def observed(tool: BaseTool) -> BaseTool:
    if isinstance(tool, ObservedTool):
        return tool
    return ObservedTool(**{name: getattr(tool, name) for name in tool.model_fields_set})
