"""What the process remembers for each browser, so that a click, a page change or a reload loses nothing."""

import threading
import time
from collections import OrderedDict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from toolcall_lab.classroom.records import Progress
from toolcall_lab.models.endpoint import Endpoint
from toolcall_lab.models.settings import LangSmithExport
from toolcall_lab.text import Language
from toolcall_lab.trace.events import Edited
from toolcall_lab.trace.log import EventLog

if TYPE_CHECKING:
    from toolcall_lab.runs.run import Run

MAX_DESKS = 500
MAX_PAGES_WITH_RUNS = 6
IDLE_SECONDS = 6 * 3600
# The wait between two chunks of a scripted reply, in seconds.
PACES = {"slow": 0.3, "normal": 0.11, "instant": 0.0}


@dataclass
class Showing:
    """What one page's panel holds: one run, or one for each loop."""

    logs: list[EventLog]
    runs: "list[Run]" = field(default_factory=list)  # Empty for a trace that was opened from a file.
    link: dict[str, str] = field(default_factory=dict)  # The query that shows the same again, if one can.
    moment: int | None = None  # None follows the run; a number has wound it back.
    original: "Showing | None" = None
    edit: Edited | None = None  # With `original`: what this fork changed.

    @classmethod
    def of(cls, runs: "list[Run]", **rest: Any) -> "Showing":
        return cls([run.log for run in runs], runs, **rest)

    @property
    def busy(self) -> bool:
        return any(log.busy for log in self.logs)

    def stop(self) -> None:
        for run in self.runs:
            run.stop()


@dataclass
class Desk:
    language: Language | None = None
    pace: str = "normal"
    presenting: bool = False
    endpoint: Endpoint | None = None  # A typed key lives here and nowhere else.
    langsmith: LangSmithExport | None = None  # For the next run only.
    progress: Progress = field(default_factory=Progress)  # As last read, for when the database is down.
    showings: OrderedDict[str, Showing] = field(default_factory=OrderedDict)
    notes: dict[str, Any] = field(default_factory=dict)  # Whatever else a page keeps, under the page's name.
    last_seen: float = field(default_factory=time.monotonic)
    lock: threading.RLock = field(default_factory=threading.RLock)

    def show(self, page: str, showing: Showing) -> None:
        with self.lock:
            replaced = self.showings.pop(page, None)
            if replaced:
                replaced.stop()
            self.showings[page] = showing
            if len(self.showings) > MAX_PAGES_WITH_RUNS:
                self.clear(next(iter(self.showings)))

    def clear(self, page: str) -> None:
        if showing := self.showings.pop(page, None):
            showing.stop()


_desks: OrderedDict[str, Desk] = OrderedDict()
_desks_lock = threading.Lock()


def desk_of(token: str) -> Desk:
    now = time.monotonic()
    with _desks_lock:
        desk = _desks.get(token) or _desks.setdefault(token, Desk())
        _desks.move_to_end(token)
        desk.last_seen = now
        while len(_desks) > MAX_DESKS or now - next(iter(_desks.values())).last_seen > IDLE_SECONDS:
            _, oldest = _desks.popitem(last=False)
            for page in list(oldest.showings):
                oldest.clear(page)
    return desk
