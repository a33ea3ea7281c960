"""What surrounds every page: the style, the menu, the settings, and the live tail."""

import gc
import importlib
import logging
import threading
from functools import cache

import streamlit as st

from toolcall_lab.course.host import host
from toolcall_lab.logs import start_logging
from toolcall_lab.text import LANGUAGES
from toolcall_lab.ui import links, tail
from toolcall_lab.ui.desk import PACES
from toolcall_lab.ui.visitor import Visitor, greet, t, visitor
from toolcall_lab.ui.web import STATIC

LANGUAGE_NAMES = {"en": "EN", "ko": "한국어"}
WARM_UP_DELAY_SECONDS = 0.5

logger = logging.getLogger(__name__)


def begin() -> Visitor:
    start_logging()
    st.set_page_config(page_icon=_asset("icon.svg"), layout="wide")
    tail.reset()
    this = greet()
    if st.query_params.get("present") == "1":
        this.desk.presenting = True
    return this


def show(menu: dict[str, list[st.Page]]) -> None:
    this = visitor()
    page = st.navigation(menu, position="top")
    this.pages = {entry.url_path or "home": entry for entries in menu.values() for entry in entries}
    this.page = page.url_path or "home"
    # `st.html` loads late in the browser, and the page would jump when its styles came.
    st.markdown(_styles(this.desk.presenting), unsafe_allow_html=True)
    _draw_settings(this)
    if host().teaching_class:
        from toolcall_lab.ui.class_page.bar import draw_bar

        draw_bar()
    page.run()
    links.write()
    _warm_up()
    tail.follow()


def report_error(error: Exception) -> bool:
    logger.error("A page raised", exc_info=error)
    st.error(t("app.error"))
    return True


def _draw_settings(this: Visitor) -> None:
    desk, state = this.desk, st.session_state

    def set_language() -> None:
        st.query_params["lang"] = state["language"]

    def set_presenting() -> None:
        desk.presenting = state["presenting"]
        st.query_params.pop("present", None)

    def set_pace() -> None:
        desk.pace = state["pace"]

    state["language"], state["presenting"], state["pace"] = this.language, desk.presenting, desk.pace
    paces = {pace: t(f"app.pace_{pace}") for pace in PACES}
    with st.container(key="settings", horizontal=True, gap="xsmall", width="content"):
        st.segmented_control(
            t("app.language"),
            LANGUAGES,
            format_func=LANGUAGE_NAMES.__getitem__,
            required=True,
            key="language",
            on_change=set_language,
            label_visibility="collapsed",
            size="small",
        )
        menu = st.popover(t("app.display"), key="display-menu", on_change="rerun", size="small")
        if not menu.open:
            return
        with menu:
            st.toggle(t("app.presenter"), key="presenting", on_change=set_presenting)
            st.segmented_control(
                t("app.pace"),
                paces,
                format_func=paces.__getitem__,
                required=True,
                key="pace",
                on_change=set_pace,
            )


@cache
def _asset(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


@cache
def _styles(presenting: bool) -> str:
    wanted = {
        "page.css": True,
        "panel.css": True,
        "class.css": host().teaching_class,
        "presenter.css": presenting,
    }
    sheets = [sheet for sheet, needed in wanted.items() if needed]
    # On one line, because Streamlit dedents it line by line on every rerun.
    return f'<style id="lab-styles">{" ".join("".join(map(_asset, sheets)).split())}</style>'


@cache
def _warm_up() -> None:
    """Load the engine once the first page is on screen, so that neither waits for the other."""

    def load() -> None:
        importlib.import_module("toolcall_lab.course.warm_up").warm_up()
        gc.freeze()  # The libraries live for ever; without this, every full collection walks them.

    timer = threading.Timer(WARM_UP_DELAY_SECONDS, load)
    timer.daemon = True
    timer.start()
