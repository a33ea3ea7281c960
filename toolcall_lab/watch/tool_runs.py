"""Gives each entry into a function to the call that asked for it.

An entry can belong only to a call of its tool whose reply had reached the agent, and whose conversation
had not yet gone on. Among those, the arguments decide. If two conversations fit equally, the first to go on
takes it.
"""

import asyncio
import json
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from toolcall_lab.text import shortened
from toolcall_lab.trace import events as ev
from toolcall_lab.trace.transcript import CallRecord
from toolcall_lab.watch.conversation import QUOTE_CHARACTERS, Conversation, was_cut
from toolcall_lab.watch.likeness import compared
from toolcall_lab.watch.matching import Asked
from toolcall_lab.watch.sightings import MAX_WAITING, Entry, Sightings

TELL_SECONDS = 2
MAX_ASIDE = 1_000
MAX_RUNS = 100  # Of one call.
Fit = tuple[bool, bool, int]  # The arguments agree; the call has not run; so many values are equal.


class Passage:
    """One request and its reply, timed by the count of entries."""

    def __init__(self, sightings: Sightings) -> None:
        self._sightings = sightings
        self.asked_at = sightings.count()
        self.answered_at: int | None = None
        self.is_told = threading.Event()

    async def before_the_reply(self) -> None:
        """The probe must know the tools' names by now. Only a very quick server makes this wait."""
        if not self.is_told.is_set():
            await asyncio.to_thread(self.is_told.wait, TELL_SECONDS)
        self.answered_at = self._sightings.count()

    def came_before(self, entry: Entry) -> bool:
        return self.answered_at is not None and self.answered_at <= entry.number


@dataclass(eq=False)
class _Call:
    conversation: Conversation
    passage: Passage
    position: int
    record: CallRecord
    was_cut: bool
    entries: list[Entry] = field(default_factory=list)
    timed: int = 0  # How many of them have their time in the log.

    def fit(self, entry: Entry, got: Any) -> Fit | None:
        if not self.passage.came_before(entry) or entry.tool not in ("", self.record.name):
            return None
        verdicts = list(compared(self.record.arguments, got))
        if self.entries and entry.function != self.entries[0].function:
            return None  # Such as a client's function, and then the server's of the same name.
        if entry.inside and (self.entries or not all(verdicts)):
            return None
        return all(verdicts), not self.entries, sum(verdicts)


class ToolRuns:
    """From `replied` down, each method needs the lock of the conversations."""

    def __init__(self, sightings: Sightings) -> None:
        self._sightings = sightings
        self._unread: set[Passage] = set()  # The agent may know their calls before we do.
        self._open: dict[Conversation, list[_Call]] = {}
        self._aside: deque[_Call] = deque(maxlen=MAX_ASIDE)
        self._untimed: set[_Call] = set()
        self._waiting: list[Entry] = []
        self.version = 0

    def passage(self) -> Passage:
        return Passage(self._sightings)

    def offered(self, passage: Passage, tools: Iterable[ev.ToolSchema]) -> None:
        self._sightings.tell(tools)
        self._unread.add(passage)
        passage.is_told.set()

    def unreadable(self, passage: Passage) -> None:
        self._unread.discard(passage)
        passage.is_told.set()

    def replied(self, passage: Passage, conversation: Conversation) -> None:
        self._unread.discard(passage)
        assert conversation.turn
        reply = conversation.turn.reply
        if calls := [_Call(conversation, passage, *each, was_cut(reply)) for each in enumerate(reply.calls)]:
            self._open[conversation] = calls
        self.settle()

    def go_on(self, conversation: Conversation, asked: Asked, passage: Passage | None) -> None:
        turn, calls = conversation.turn, self._open.get(conversation, [])
        self.close(conversation, passage.asked_at if passage else None)
        # This may be a second agent with the same question. Then the first has yet to run its calls.
        if turn and turn.is_opening and turn.is_usable and turn.is_sent_again(asked):
            self._aside += [call for call in calls if not call.entries]

    def take_up(self, conversation: Conversation) -> None:
        """It has turned out to be a conversation of its own."""
        records = list(map(id, conversation.turn.reply.calls if conversation.turn else ()))
        for call in [call for call in self._aside if id(call.record) in records]:
            self._aside.remove(call)
            call.conversation = conversation
            self._open.setdefault(conversation, []).append(call)

    def close(self, conversation: Conversation, until: int | None = None) -> None:
        self.settle(conversation, until)
        self._untimed.difference_update(self._open.pop(conversation, ()))

    def settle(self, closing: Conversation | None = None, until: int | None = None) -> None:
        entries, self._waiting = [*self._waiting, *self._sightings.news()][:MAX_WAITING], []
        for entry in entries:
            fits, may_be_unread = self._fits(entry), self._may_be_unread(entry)
            best = max(fits.values(), default=None)
            tied = [call for call, fit in fits.items() if fit == best]
            calls = [call for call in tied if call not in self._aside]
            is_sure = len({call.conversation for call in calls}) == 1 and calls == tied and not may_be_unread
            is_due = (until is None or entry.number < until) and best and (any(best[:2]) or not may_be_unread)
            if taker := next((c for c in calls if (is_due if c.conversation is closing else is_sure)), None):
                self._give(entry, taker)
            elif tied or may_be_unread:
                self._waiting.append(entry)
        for call in list(self._untimed):
            self._report_times(call)

    def _may_be_unread(self, entry: Entry) -> bool:
        return any(passage.came_before(entry) for passage in tuple(self._unread))

    def _fits(self, entry: Entry) -> dict[_Call, Fit]:
        got = _parsed(entry.arguments)
        fits = {call: call.fit(entry, got) for calls in (*self._open.values(), self._aside) for call in calls}
        is_one_tool = len({call.record.name for call in fits}) == 1
        return {call: fit for call, fit in fits.items() if fit and (entry.tool or is_one_tool or fit[2])}

    def _give(self, entry: Entry, call: _Call) -> None:
        if len(call.entries) < MAX_RUNS:
            ago = round(max(0, time.time() - entry.at), 4) if entry.at else 0
            entered = ev.ToolEntered(call.record.id, call.record.name, entry.arguments, call.position, ago)
            call.entries.append(entry)
            self._report(call, [entered, *_notices(call, entry)])
            self._untimed.add(call)

    def _report_times(self, call: _Call) -> None:
        while call.timed < len(call.entries) and (seconds := call.entries[call.timed].seconds) is not None:
            self._report(call, [ev.ToolLeft(call.position, round(seconds, 6))])
            call.timed += 1
        if call.timed == len(call.entries):
            self._untimed.discard(call)

    def _report(self, call: _Call, events: list[ev.Event]) -> None:
        call.conversation.report_late(events)
        self.version += 1


def _notices(call: _Call, entry: Entry) -> Iterator[ev.Noticed]:
    record, runs = call.record, len(call.entries)
    hide = call.conversation.log.masking.secrets.hide
    asked, got = (shortened(hide(text), QUOTE_CHARACTERS) for text in (record.written, entry.arguments))
    if runs == 1 and call.was_cut:
        yield ev.Noticed("ran_after_cut", f"{record.name} {asked} → {got}", record.id)
    if runs == 2:
        yield ev.Noticed("ran_again", f"{record.name} {got}", record.id)
    is_first_of_its_kind = all(entry.arguments != each.arguments for each in call.entries[:-1])
    if is_first_of_its_kind and not all(compared(record.arguments, _parsed(entry.arguments))):
        yield ev.Noticed("other_arguments", f"{record.name} {asked} → {got}", record.id)


def _parsed(arguments: str) -> Any:
    try:
        return got if isinstance(got := json.loads(arguments), dict) else {}
    except (ValueError, RecursionError):
        return {}
