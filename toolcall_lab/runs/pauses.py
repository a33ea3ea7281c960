"""The four ways in which a person lets a paused run go on."""

import threading
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from toolcall_lab.formats.arguments import checked_arguments
from toolcall_lab.loops.arguments import argument_problems
from toolcall_lab.runs.session import Session
from toolcall_lab.sources.script import ScriptedReply
from toolcall_lab.sources.scripted import PlayedServer
from toolcall_lab.trace import events as ev
from toolcall_lab.trace.log import EventLog
from toolcall_lab.trace.transcript import CallRecord, Transcript
from toolcall_lab.translation import translate


class Pauses:
    """Each method takes the pause's number, `len(log)`, so a repeated or stale click does nothing."""

    def __init__(self, session: Session, log: EventLog, resume: Callable[[object], None]) -> None:
        self._session, self._log, self._resume = session, log, resume
        self._lock = threading.Lock()

    def step(self, pause: int, *, keep_pausing: bool = True) -> None:
        if self._claim(pause, "step"):
            if not keep_pausing:
                self._session.pause_before = ()
            self._resume(None)

    def play(self, pause: int, reply: ScriptedReply) -> None:
        server = self._session.spec.source.server
        if isinstance(server, PlayedServer) and self._claim(pause, "play"):
            server.reply = reply
            self._resume(None)

    def attach_ids(self, pause: int, ids: Mapping[str, str | None]) -> None:
        """For each call's ID, the ID that its result will carry, or None to send no result."""
        if self._claim(pause, "attach_ids"):
            self._resume(self._session.answering({"ids": dict(ids)}))

    def approve(self, pause: int, arguments: dict[str, Any] | None = None) -> None:
        """Raises ValueError, and stays paused, if edited arguments do not fit the schema."""
        call = self._call_under_review(pause)
        if call is None:
            return
        decision: dict[str, Any] = {"type": "approve"}
        if edited := arguments is not None and arguments != call.current_arguments:
            arguments = self._session.unmasked(call.id, checked_arguments(arguments))
            tool = next(tool for tool in self._session.spec.tools if tool.name == call.name)
            in_language = partial(translate, language=self._session.spec.language)
            if problems := argument_problems(tool, arguments, in_language):
                raise ValueError("; ".join(problems))
            decision = {"type": "edit", "edited_action": {"name": call.name, "args": arguments}}
        if self._claim(pause, "tool_approval"):
            self._session.observer.approved.add(call.id)
            if edited:
                self._log.append(ev.Edited(call.id, arguments))
            self._resume(self._session.answering(decision))

    def reject(self, pause: int) -> None:
        call = self._call_under_review(pause)
        if call and self._claim(pause, "tool_approval"):
            self._session.translator.rejected.add(call.id)
            self._resume(self._session.answering({"type": "reject"}))

    def _call_under_review(self, pause: int) -> CallRecord | None:
        run = Transcript(self._log.since())
        if run.event_count != pause or not run.paused or run.paused.kind != "tool_approval":
            return None
        return next(call for call in run.model_calls[-1].calls if call.id == run.paused.call_id)

    def _claim(self, pause: int, kind: ev.PauseKind) -> bool:
        with self._lock:
            last = self._log.last
            is_current = len(self._log) == pause and isinstance(last, ev.Paused) and last.kind == kind
            return is_current and self._log.append(ev.Resumed())
