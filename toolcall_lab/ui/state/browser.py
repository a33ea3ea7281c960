"""What the process remembers for each browser, so that a click, a page change or a reload loses nothing."""

import threading
import time
from collections import OrderedDict
from dataclasses import dataclass, field
from typing import TypeVar, cast

from toolcall_lab.classroom.errors import StoreError
from toolcall_lab.classroom.records import Progress
from toolcall_lab.settings.endpoint import Endpoint, FormatName
from toolcall_lab.settings.langsmith import LangSmithExport
from toolcall_lab.text import Language
from toolcall_lab.ui.state.shelf import Shelf

MAX_BROWSERS = 500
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
    in_class: ClassState = field(default_factory=ClassState)
    _parts: dict[type, object] = field(default_factory=dict)
    last_seen: float = field(default_factory=time.monotonic)
    lock: threading.RLock = field(default_factory=threading.RLock)

    def part(self, kind: type[Part]) -> Part:
        """A page's own dataclass, made on first use."""
        with self.lock:
            return cast(Part, self._parts.setdefault(kind, kind()))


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
            oldest.shelf.clear()
    return browser
