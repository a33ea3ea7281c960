"""What the process remembers for each browser, so that a click, a page change or a reload loses nothing."""

import threading
import time
from collections import OrderedDict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar, cast

from toolcall_lab.classroom.errors import StoreError
from toolcall_lab.classroom.records import Progress
from toolcall_lab.settings.endpoint import Endpoint, FormatName
from toolcall_lab.settings.langsmith import LangSmithExport
from toolcall_lab.text import Language
from toolcall_lab.trace.events import Edited
from toolcall_lab.trace.log import EventLog

if TYPE_CHECKING:
    from toolcall_lab.runs.run import Run

MAX_BROWSERS = 500
MAX_PAGES_WITH_RUNS = 16
IDLE_SECONDS = 6 * 3600
# The wait between two chunks of a scripted reply, in seconds.
PACES = {"slow": 0.3, "normal": 0.11, "instant": 0.0}

Part = TypeVar("Part")


@dataclass
class ShownRuns:
    """What one page's panel holds: one run, or one for each loop."""

    logs: list[EventLog]
    runs: "list[Run]" = field(default_factory=list)  # Empty for a trace that was opened from a file.
    link: dict[str, str] = field(default_factory=dict)  # The query that shows the same again, if one can.
    moment: int | None = None  # None follows the run; a number has wound it back.
    original: "ShownRuns | None" = None
    parent: "Run | None" = None  # With `original`: the run that was forked, which may itself be a fork.
    edit: Edited | None = None
    seen: threading.Event = field(default_factory=threading.Event)  # Its first row has reached the browser.
    on_original: bool = False
    touched: bool = False  # A person has decided or stopped something, which no link can repeat.
    begun_afresh: bool = False  # The link that opened it came from such a run.

    @classmethod
    def of(cls, runs: "list[Run]", **rest: Any) -> "ShownRuns":
        return cls([run.log for run in runs], runs, **rest)

    @property
    def scenario(self) -> str:
        return self.runs[0].spec.scenario if self.runs else ""

    @property
    def busy(self) -> bool:
        return any(log.busy for log in self.logs)

    @property
    def branch(self) -> "ShownRuns":
        return self.original if self.original and self.on_original else self

    def stop(self) -> None:
        self.touched |= not all(log.ended for log in self.logs)
        for run in self.runs:
            run.stop()


@dataclass
class ClassState:
    code: str = ""  # From a join link.
    was_seated: bool = False
    budget_told: bool = False
    invitation_seen: int = 0
    splits_shown: set[str] = field(default_factory=set)  # The instructor's, by "lesson/question".


@dataclass
class BrowserState:
    language: Language | None = None
    pace: str = "normal"
    presenting: bool = False
    endpoint: Endpoint | None = None  # A typed key lives here and nowhere else.
    format: FormatName | None = None  # None follows the model in use.
    langsmith: LangSmithExport | None = None  # For the next run only.
    progress: Progress = field(default_factory=Progress)  # As last read, for when the database is down.
    panels: OrderedDict[str, ShownRuns] = field(default_factory=OrderedDict)
    store_error: StoreError | None = None
    in_class: ClassState = field(default_factory=ClassState)
    _parts: dict[type, object] = field(default_factory=dict)
    last_seen: float = field(default_factory=time.monotonic)
    lock: threading.RLock = field(default_factory=threading.RLock)

    def part(self, kind: type[Part]) -> Part:
        """A page's own dataclass, made on first use."""
        with self.lock:
            return cast(Part, self._parts.setdefault(kind, kind()))

    def show(self, page: str, shown: ShownRuns) -> None:
        with self.lock:
            replaced = self.panels.pop(page, None)
            if replaced:
                replaced.stop()
            self.panels[page] = shown
            if len(self.panels) > MAX_PAGES_WITH_RUNS:
                self.clear(next(iter(self.panels)))

    def clear(self, page: str) -> None:
        if shown := self.panels.pop(page, None):
            shown.stop()


_browsers: OrderedDict[str, BrowserState] = OrderedDict()
_browsers_lock = threading.Lock()


def browser_state(token: str) -> BrowserState:
    now = time.monotonic()
    with _browsers_lock:
        browser = _browsers.get(token) or _browsers.setdefault(token, BrowserState())
        _browsers.move_to_end(token)
        browser.last_seen = now
        while len(_browsers) > MAX_BROWSERS or now - next(iter(_browsers.values())).last_seen > IDLE_SECONDS:
            _, oldest = _browsers.popitem(last=False)
            for page in list(oldest.panels):
                oldest.clear(page)
    return browser
