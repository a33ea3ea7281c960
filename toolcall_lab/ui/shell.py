"""What surrounds every page: the menu and the settings."""

import gc
import logging
import threading
from copy import copy
from functools import cache

import streamlit as st

from toolcall_lab.classroom.records import EXERCISE
from toolcall_lab.course.lessons import load_lessons
from toolcall_lab.gc_tuning import collect_rarely
from toolcall_lab.host import host
from toolcall_lab.logs import start_logging
from toolcall_lab.streamlit_internals import is_history_navigation
from toolcall_lab.ui.runs import find
from toolcall_lab.ui.state import links, saved
from toolcall_lab.ui.state.browser import PACES
from toolcall_lab.ui.state.visitor import Visitor, current_visitor, greet, t
from toolcall_lab.ui.web import STATIC
from toolcall_lab.ui.widgets.kept_fields import one_of

LANGUAGE_NAMES = {"en": "EN", "ko": "한국어"}
WARM_UP_DELAY_SECONDS = 0.5
ICON = (STATIC / "icon.svg").read_text(encoding="utf-8")

logger = logging.getLogger(__name__)


def begin() -> Visitor:
    start_logging()
    st.set_page_config(page_icon=ICON, layout="wide")
    visitor = greet()
    visitor.drawing_page, visitor.panel_query = True, {}
    if (present := st.query_params.get("present")) in ("0", "1"):
        visitor.browser.presenting = present == "1"
    return visitor


def show(menu: dict[str, list[st.Page]]) -> None:
    visitor = current_visitor()
    # Streamlit marks the page that it chooses, so visitors cannot share one.
    menu = {section: [*map(copy, entries)] for section, entries in menu.items()}
    page = st.navigation(menu, position="top")
    visitor.pages = {entry.url_path or "home": entry for entries in menu.values() for entry in entries}
    # At any other rerun, the query may date from before our last answer.
    if visitor.page != (name := page.url_path or "home") or is_history_navigation():
        _arrive(visitor, name)
    settings = st.container(key="settings", horizontal=True, gap="xsmall", width="content")
    if host().teaching_class:
        from toolcall_lab.ui.pages.classroom import bar

        bar.draw_bar()
    if not (host().teaching_class and bar.draw_vote_first()):
        page.run()
    with settings:  # Filled last, so that the first paint does not wait for these widgets.
        if host().teaching_class:
            bar.draw_invite_button()
        _draw_settings(visitor)
        st.button("Reconnect", key="reconnect")  # Hidden. `page.js` presses it.
    if visitor.browser.presenting:
        st.html(STATIC / "presenter.css")
    links.write()
    saved.note_activity()
    if not host().watching:  # Loading would hold up the agent's replies.
        _warm_up()
    visitor.drawing_page = False


def report_error(error: Exception) -> bool:
    logger.error("A page raised", exc_info=error)
    st.error(t("app.error"))
    return True


def _arrive(visitor: Visitor, page: str) -> None:
    query, lesson = st.query_params.to_dict(), load_lessons(visitor.language).get(page)
    visitor.page, visitor.address, visitor.loops = page, query, None
    visitor.place = find.arrive(query, by_history=is_history_navigation())
    visitor.link, tasks = links.linked_run(query), [*lesson.questions, EXERCISE] if lesson else []
    visitor.question = query["question"] if query.get("question") in tasks else ""
    sections = [str(number) for number in range(1, len(lesson.sections) + 1)] if lesson else []
    visitor.section = query["section"] if query.get("section") in sections else ""
    visitor.arrivals += 1
    visitor.tickets.clear()  # A press that is still on its way was meant for the place that was left.


def _draw_settings(visitor: Visitor) -> None:
    browser, state = visitor.browser, st.session_state

    def set_language() -> None:
        st.query_params["lang"] = state["language"]

    def set_presenting() -> None:
        browser.presenting = state["presenting"]
        st.query_params.pop("present", None)

    def set_pace() -> None:
        browser.pace = state["pace"]

    state["language"], state["presenting"], state["pace"] = visitor.language, browser.presenting, browser.pace
    paces = {pace: t(f"app.pace_{pace}") for pace in PACES}
    one_of(t("app.language"), LANGUAGE_NAMES, key="language", on_change=set_language, size="small")
    menu = st.popover(t("app.display"), key="display-menu", on_change="rerun", size="small")
    if not menu.open:
        return
    with menu:
        st.toggle(t("app.presenter"), key="presenting", on_change=set_presenting)
        one_of(t("app.pace"), paces, label_visibility="visible", key="pace", on_change=set_pace)


@cache
def _warm_up() -> None:
    """Load the engine once the first page is on screen, so that neither waits for the other."""

    def load() -> None:
        from toolcall_lab.course.warm_up import warm_up

        collect_rarely()
        warm_up()
        gc.freeze()  # The libraries live for ever; without this, every full collection walks them.

    timer = threading.Timer(WARM_UP_DELAY_SECONDS, load)
    timer.daemon = True
    timer.start()
