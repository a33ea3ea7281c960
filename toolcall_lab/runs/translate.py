"""From LangGraph's stream to what only it knows: nodes and results. Nothing else reads that stream."""

import logging
from collections.abc import Collection, Iterator
from typing import Any, cast, get_args

from langchain_core.messages import HumanMessage, ToolMessage
from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool
from langgraph.types import StreamMode

from toolcall_lab.text import well_formed
from toolcall_lab.toolsets.observed import ToolObserver
from toolcall_lab.trace import events as ev

STREAM_MODES: list[StreamMode] = ["tasks", "updates"]

logger = logging.getLogger("toolcall_lab.calls")


def schema_of(tool: BaseTool) -> ev.ToolSchema:
    function = convert_to_openai_tool(tool)["function"]
    return ev.ToolSchema(function["name"], function.get("description", ""), function["parameters"])


class Translator:
    def __init__(self, observer: ToolObserver, tool_names: Collection[str]) -> None:
        self.rejected: set[str] = set()
        self._observer, self._tool_names = observer, tool_names
        self._node, self._has_finished = "", False
        self._tasks: set[str] = set()  # A task that was paused starts again under its ID.
        self._answered: set[tuple[str, str | None]] = set()

    def new_question(self) -> None:
        self._node = ""
        self._answered.clear()
        self.rejected.clear()

    def events(self, part: Any) -> Iterator[ev.Event]:
        data = part["data"]
        if part["type"] == "tasks":
            # `create_agent` starts one task for each call; that is still one visit to the node.
            if "input" in data and data["id"] not in self._tasks:
                self._tasks.add(data["id"])
                if data["name"] != self._node or self._has_finished:
                    self._node, self._has_finished = data["name"], False
                    yield ev.NodeEntered(self._node)
        else:
            self._has_finished = True
            for update in data.values():
                for write in update if isinstance(update, list) else [update]:
                    if isinstance(write, dict):
                        yield from self._messages(write.get("messages", []))

    def _messages(self, messages: list[Any]) -> Iterator[ev.Event]:
        for message in messages:
            # `create_agent` may send the whole history again, and a resumed step replays finished results.
            if (
                isinstance(message, ToolMessage)
                and (message.tool_call_id, message.name) not in self._answered
            ):
                self._answered.add((message.tool_call_id, message.name))
                yield self._result(message)
            elif isinstance(message, HumanMessage) and self._node != "model":
                # A node's own addition, or a bare string that the reducer took for the user's words.
                yield ev.Prompt("user", str(message.text))

    def _result(self, message: ToolMessage) -> ev.Result:
        name, outcome = message.name or "", self._outcome(message)
        seconds = self._observer.seconds(message)
        logger.info("tool=%r outcome=%s seconds=%.3f", name[:64], outcome, seconds)
        return ev.Result(message.tool_call_id, name, outcome, well_formed(str(message.text)), seconds)

    def _outcome(self, message: ToolMessage) -> ev.Outcome:
        if (outcome := message.response_metadata.get("outcome")) in get_args(ev.Outcome):
            return cast(ev.Outcome, outcome)
        # The rest are results that LangChain wrote, not our guards.
        if message.status == "success":
            return "ok"
        if message.tool_call_id in self.rejected:
            return "rejected"
        if self._observer.has_entered(message.tool_call_id):
            return "failed"
        return "invalid_arguments" if message.name in self._tool_names else "unknown_tool"
