"""Who is looking at the page, and what they may do."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import streamlit as st

from toolcall_lab.classroom.records import Progress
from toolcall_lab.host import host
from toolcall_lab.text import LANGUAGES, Language, say
from toolcall_lab.trace.log import EventLog
from toolcall_lab.ui.state.browser import BrowserState, browser_state
from toolcall_lab.ui.state.owner import is_solo
from toolcall_lab.ui.state.shelf import KeptRun
from toolcall_lab.ui.web import new_token, sent_token

if TYPE_CHECKING:
    from toolcall_lab.toolsets.own.toolbox import Toolbox


@dataclass(eq=False)
class Place:
    """What a tab's panel is turned to. Its address says the same."""

    run_id: str = ""
    link: dict[str, str] = field(default_factory=dict)  # Begins the run afresh, if it is gone.
    moment: int | None = None  # None follows the run; a number has wound it back.
    view: str = ""
    format: str = ""  # Of the fault matrix, where no run names one.
    found: bool = False  # By an address or the menu, so the controls beside the panel follow the run.
    unopened: bool = False  # The link has no run yet.
    from_elsewhere: bool = False  # The address named another browser's run.
    watched: KeptRun | None = None  # Another program's run. The host keeps those, so it has no ID.
    painted: tuple[object, Any] = (None, None)  # What the panel last made HTML of, and that HTML.


@dataclass
class Visitor:
    """One browser tab. Tabs of one browser share a token, and so a `BrowserState`."""

    token: str = field(repr=False)
    solo: bool  # False if anyone but the host could be looking; such a visitor names no URL or file.
    browser: BrowserState
    language: Language = "en"
    page: str = ""
    place: Place = field(default_factory=Place)
    loops: Sequence[str] | None = None  # Those in which this page runs a link; None if it takes no links.
    forking: EventLog | None = None  # The run whose fork form is open.
    link: dict[str, str] = field(default_factory=dict)  # The run that the address named on arrival.
    question: str = ""  # The lesson's question or exercise that a link led to.
    section: str = ""  # Or the number of a heading.
    arrivals: int = 0  # Counts those links, so that the page scrolls once for each.
    panel_query: dict[str, str] = field(default_factory=dict)
    address: dict[str, str] = field(default_factory=dict)  # The whole query, as last read or written.
    drawing_page: bool = False  # False while only the panel is drawn.
    tickets: dict[str, Any] = field(default_factory=dict)  # The feed honours those that a tab holds.
    redraws: int = 0  # Grows whenever `page.js` may have patched the panel.
    progress: Progress | None = None  # Read at most once in a rerun.
    pages: dict[str, st.Page] = field(default_factory=dict)  # By URL path; the home page is "home".

    @property
    def toolbox(self) -> "Toolbox | None":
        """The host's own tools act on the host's computer, so nobody else gets them."""
        return host().toolbox if self.solo else None


_acting: ContextVar[Visitor | None] = ContextVar("visitor", default=None)


def current_visitor() -> Visitor:
    known: Visitor = _acting.get() or st.session_state["visitor"]
    return known


@contextmanager
def acting_as(visitor: Visitor) -> Iterator[None]:
    """For work outside a script run. Inside one, it spares the slow way through `st.session_state`."""
    before = _acting.set(visitor)
    try:
        yield
    finally:
        _acting.reset(before)


def t(key: str, /, **values: object) -> str:
    """A phrase in the visitor's language."""
    return say(key, current_visitor().language, **values)


def greet() -> Visitor:
    """Recognise the browser and settle the language: the link's, the last one used, or the browser's."""
    if "visitor" not in st.session_state:
        token = sent_token(st.context.headers) or new_token()
        solo = is_solo(st.get_option("server.address"), st.context.headers)
        browser = browser_state(token)
        preferred = browser.language or ("ko" if (st.context.locale or "").lower().startswith("ko") else "en")
        st.session_state["visitor"] = Visitor(token, solo, browser, preferred)
    visitor = current_visitor()
    visitor.browser, visitor.progress = browser_state(visitor.token), None
    for language in LANGUAGES:
        if st.query_params.get("lang") == language:
            visitor.language = language
    visitor.browser.language = visitor.language
    return visitor
