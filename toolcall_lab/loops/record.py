"""What became of one write. It is kept by the graph's own checkpointer."""

import json
import logging
import time
from collections.abc import Callable
from hashlib import sha256
from threading import Lock
from typing import Any
from uuid import UUID, uuid4

from langchain_core.messages import AIMessage, ToolCall
from langchain_core.runnables import RunnableConfig, ensure_config
from langgraph.checkpoint.base import empty_checkpoint
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.constants import CONFIG_KEY_CHECKPOINTER
from langgraph.errors import GraphInterrupt

from toolcall_lab.loops.results import Result, cut_short

ONE_WRITER = Lock()  # A database needs none, but InMemorySaver does.

logger = logging.getLogger(__name__)


class WriteRecord:
    """A checkpointer keeps the first value that a task writes under an ID,
    and ignores a second. That makes a claim hold across processes too."""

    def __init__(self, call: ToolCall, reply: AIMessage) -> None:
        settings = ensure_config()["configurable"]
        asked = [each for each in reply.tool_calls if each["id"] == call["id"]]
        named = [reply.id, call["id"], [each["args"] for each in asked]]
        key = sha256(json.dumps(named, default=str).encode()).hexdigest()
        self.call = call
        self.saver = settings.get(CONFIG_KEY_CHECKPOINTER) or InMemorySaver()
        self.place: RunnableConfig = {
            "configurable": {
                "thread_id": settings.get("thread_id", ""),
                "checkpoint_ns": "writes",
                "checkpoint_id": str(UUID(key[:32])),
            }
        }
        self.notes = self.read()
        # A tool that paused itself with interrupt() has yet to finish.
        self.attempt = sum(name.startswith("paused") for name in self.notes)

    @property
    def is_claimed(self) -> bool:
        return f"claim {self.attempt}" in self.notes

    def once(self, work: Callable[[], Result], seconds: float) -> Result:
        """Claim first, then work. Whoever comes second only gets the result."""
        mine = {"by": uuid4().hex, "until": time.time() + seconds + 1}
        if self.note(f"claim {self.attempt}", mine) != mine:
            return self.result()
        try:
            result = work()
        except GraphInterrupt:
            self.note(f"paused {self.attempt}", True)
            raise
        except BaseException:  # Such as Ctrl-C.
            self.note("result", cut_short(self.call))
            raise
        self.note("result", result)
        return result

    def result(self) -> Result:
        """Wait for whoever holds the claim, who may also have crashed."""
        until = self.notes[f"claim {self.attempt}"]["until"]
        if "result" not in self.notes and (left := until - time.time()) > 2:
            logger.warning("Waiting %.0f s at most for an earlier write.", left)
        while "result" not in self.notes and time.time() < until:
            time.sleep(0.05)
            self.notes = self.read()
        return self.notes.get("result") or cut_short(self.call)

    def read(self) -> dict[str, Any]:
        with ONE_WRITER:
            saved = self.saver.get_tuple(self.place)
        writes = (saved and saved.pending_writes) or []
        return {name: value for name, _, value in writes}

    def note(self, name: str, value: object) -> Any:
        """Returns the value that stands: this one, or an earlier one."""
        with ONE_WRITER:
            if not self.notes:
                page = empty_checkpoint()
                page["id"] = self.place["configurable"]["checkpoint_id"]
                self.saver.put(self.place, page, {}, {})
            self.saver.put_writes(self.place, [("note", value)], name)
        self.notes = self.read()
        return self.notes[name]
