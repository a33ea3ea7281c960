"""A run's ways out of the app and back in: trace files, and word from LangSmith."""

import streamlit as st

from toolcall_lab.trace.log import EventLog
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui.desk import Showing
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.visitor import t, visitor


def draw_file_menu(showing: Showing | None) -> None:
    menu = st.popover(t("panel.trace_file"), key="trace-menu", on_change="rerun", size="small")
    if not menu.open:
        return
    from toolcall_lab.trace.files import write_trace  # Pydantic is too slow to load for the first paint.

    with menu:
        if showing:
            events = showing.logs[0].since()
            st.download_button(
                t("panel.save_trace"),
                lambda: write_trace(events),
                "trace.json",
                "application/json",
                on_click="ignore",
            )
            if not showing.runs:
                st.button(
                    t("panel.replay"),
                    key="replay",
                    help=t("panel.replay_help"),
                    on_click=_replay,
                    args=[showing],
                )
        st.file_uploader(t("panel.open_trace"), "json", key="trace-upload", on_change=_open)
        if problem := st.session_state.pop("trace-problem", None):
            st.error(plain(problem))


def draw_delivery(showing: Showing) -> None:
    for run in showing.runs[:1]:
        if run.spec.langsmith and (problem := run.delivery.problem(visitor().language)):
            st.warning(problem)
        elif run.spec.langsmith:
            st.caption(t("panel.sent_to_langsmith"))


def _open() -> None:
    from toolcall_lab.trace.files import TraceFileError, read_trace

    this, upload = visitor(), st.session_state["trace-upload"]
    if upload is None:
        return
    try:
        this.desk.show(this.page, Showing([EventLog(read_trace(upload.getvalue()))]))
        st.session_state["trace-menu"] = False
    except TraceFileError as error:
        st.session_state["trace-problem"] = error.message(this.language)


def _replay(showing: Showing) -> None:
    from toolcall_lab.ui import launch

    try:
        launch.replay(Transcript(showing.logs[0].since()))
        st.session_state["trace-menu"] = False
    except ValueError:
        st.session_state["trace-problem"] = t("panel.cannot_replay")
