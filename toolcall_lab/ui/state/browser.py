"""What the process remembers for each browser, so that a click, a page change or a reload loses nothing."""

import threading
import time
from collections import OrderedDict
from dataclasses import dataclass, field
from typing import TypeVar, cast

from toolcall_lab.classroom.errors import Refused, StoreError
from toolcall_lab.classroom.records import Progress
from toolcall_lab.settings.endpoint import Endpoint, FormatName
from toolcall_lab.settings.langsmith import LangSmithExport
from toolcall_lab.text import Language
from toolcall_lab.ui.state.shelf import Shelf

MAX_BROWSERS = 500  # Of learners, and again of passers-by.
ACTIVE_SECONDS = 30 * 60
IDLE_SECONDS = 6 * 3600
# The wait between two chunks of a scripted reply, in seconds.
PACES = {"slow": 0.3, "normal": 0.11, "instant": 0.0}

Part = TypeVar("Part")


@dataclass
class ClassState:
    code: str = ""  # From a join link.
    was_seated: bool = False
    budget_told: bool = False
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
    shelf: Shelf = field(default_factory=Shelf)
    store_error: StoreError | None = None
    refusal: Refused | None = None  # Why some work was not saved, until the page has said so.
    in_class: ClassState = field(default_factory=ClassState)
    _parts: dict[type, object] = field(default_factory=dict)
    last_seen: float = field(default_factory=time.monotonic)
    lock: threading.RLock = field(default_factory=threading.RLock)

    def part(self, kind: type[Part]) -> Part:
        """A page's own dataclass, made on first use."""
        with self.lock:
            return cast(Part, self._parts.setdefault(kind, kind()))

    @property
    def holds_work(self) -> bool:
        """Following links is not work: a crawler does that."""
        begun = self.endpoint or self.in_class.was_seated or self.progress.answers or self.progress.code
        return bool(begun) or any(each.touched or not each.by_link for each in self.shelf)


# In both, the one unseen for longest comes first.
_learners: OrderedDict[str, BrowserState] = OrderedDict()
_passers: OrderedDict[str, BrowserState] = OrderedDict()
_lock = threading.Lock()


def browser_state(token: str) -> BrowserState:
    """No number of newcomers pushes out a learner who was seen within `ACTIVE_SECONDS`."""
    now = time.monotonic()
    with _lock:
        known = _learners.pop(token, None)
        browser = known or _passers.pop(token, None) or BrowserState()
        browser.last_seen = now
        (_learners if known or _gets_a_place(browser, now) else _passers)[token] = browser
        for browsers in (_learners, _passers):
            while browsers and _unseen_for(browsers, now) > IDLE_SECONDS:
                browsers.popitem(last=False)[1].shelf.clear()
        if len(_passers) > MAX_BROWSERS:
            name, oldest = _passers.popitem(last=False)
            if _gets_a_place(oldest, now):  # Its work began after it was last seen.
                _learners[name] = oldest
            else:
                oldest.shelf.clear()
    return browser


def _gets_a_place(browser: BrowserState, now: float) -> bool:
    if not browser.holds_work:
        return False
    if len(_learners) >= MAX_BROWSERS and _unseen_for(_learners, now) > ACTIVE_SECONDS:
        _learners.popitem(last=False)[1].shelf.clear()
    return len(_learners) < MAX_BROWSERS


def _unseen_for(browsers: OrderedDict[str, BrowserState], now: float) -> float:
    return now - next(iter(browsers.values())).last_seen
