"""A browser's recent runs, forks and opened files, each under an ID that an address can name."""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from toolcall_lab.trace.events import Edited, Ended, Resumed, Started
from toolcall_lab.trace.log import EventLog

if TYPE_CHECKING:
    from toolcall_lab.runs.run import Run

MAX_KEPT = 20  # Of the learner's own work, and again of the rest, so that pressing Run pushes out no work.
MAX_WEIGHT = 200 * 10**6  # Besides the newest.


@dataclass(frozen=True)
class Fork:
    edit: Edited
    parent: "Run"  # The run that was edited, which may itself be a fork.
    original_id: str
    original_log: EventLog


@dataclass(eq=False)
class KeptRun:
    """What a panel shows: one run, or one for each loop."""

    logs: list[EventLog]
    runs: "list[Run]" = field(default_factory=list)  # Empty for a trace that was only opened.
    link: dict[str, str] = field(default_factory=dict)  # The query that begins the same afresh, if one can.
    fork: Fork | None = None
    file: str = ""  # The name of the trace file that it came from.
    title: str = ""  # What tells it from other traces of the same question.
    origin: object = None  # What was asked for, by which the same request is recognised.
    by_link: bool = False  # An address began it, and no press.
    seen: threading.Event = field(default_factory=threading.Event)  # Its first row has reached the browser.
    seen_at_rest: bool = False
    id: str = ""
    page: str = ""
    number: int = 0  # For people, who cannot tell IDs apart.

    @classmethod
    def of(cls, runs: "list[Run]", **rest: Any) -> "KeptRun":
        return cls([run.log for run in runs], runs, **rest)

    @property
    def scenario(self) -> str:
        first = next(iter(self.logs[0].since()), None)
        return first.scenario if isinstance(first, Started) else ""

    @property
    def original_id(self) -> str:
        return self.fork.original_id if self.fork else self.id

    @property
    def busy(self) -> bool:
        return any(log.busy for log in self.logs)

    @property
    def touched(self) -> bool:
        """A person has stepped, decided or stopped something."""
        return any(
            isinstance(event, Resumed) or (isinstance(event, Ended) and event.ending == "cancelled")
            for run in self.runs
            for event in run.log.since()
        )

    @property
    def weight(self) -> int:
        return sum(log.weight for log in self.logs)

    def stop(self) -> None:
        for run in self.runs:
            run.stop()


class Shelf:
    def __init__(self) -> None:
        self.last_shown: dict[str, str] = {}  # For each page, the ID that its menu entry leads back to.
        self._kept: OrderedDict[str, KeptRun] = OrderedDict()  # The one unseen for longest comes first.
        self._count = 0
        self._lock = threading.RLock()

    def __iter__(self) -> Iterator[KeptRun]:
        """The one shown last comes first."""
        with self._lock:
            return iter([*reversed(self._kept.values())])

    def get(self, run_id: str) -> KeptRun | None:
        return self._kept.get(run_id)

    def add(self, kept: KeptRun) -> None:
        """A conversation keeps its ID and number from one question to the next."""
        with self._lock:
            if not kept.number:
                kept.number = self._count = self._count + 1
            self._kept[kept.id] = kept
            self.note_shown(kept.page, kept.id)
            self._make_room()

    def note_shown(self, page: str, run_id: str) -> None:
        with self._lock:
            self.last_shown[page] = run_id
            if run_id in self._kept:
                self._kept.move_to_end(run_id)

    def family(self, member: KeptRun) -> list[KeptRun]:
        """An original and its forks."""
        return [each for each in self if member.id and each.original_id == member.original_id]

    def clear(self) -> None:
        with self._lock:
            for each in self:
                self._drop(each)

    def _make_room(self) -> None:
        if len(self._kept) > MAX_KEPT:
            forked = {each.original_id for each in self if each.fork}
            work = [each for each in self if each.original_id in forked or _cannot_be_had_again(each)]
            for each in work[MAX_KEPT:] + [each for each in self if each not in work][MAX_KEPT:]:
                self._drop(each)
        _, *earlier = self
        earlier.sort(key=lambda each: each.weight)
        while sum(each.weight for each in earlier) > MAX_WEIGHT:
            self._drop(earlier.pop())

    def _drop(self, kept: KeptRun) -> None:
        del self._kept[kept.id]
        kept.stop()  # Nobody could reach it to stop it later.


def _cannot_be_had_again(kept: KeptRun) -> bool:
    return bool(kept.file or (kept.runs and not kept.link) or kept.touched)
