"""A run's ways out of the app and back in: trace files, and word from LangSmith."""

import streamlit as st

from toolcall_lab.trace.events import Request
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.runs import start
from toolcall_lab.ui.state.shelf import KeptRun
from toolcall_lab.ui.state.visitor import current_visitor, t


def draw_file_menu(shown: KeptRun | None) -> None:
    menu = st.popover(t("panel.trace_file"), key="trace-menu", on_change="rerun", size="small")
    if not menu.open:
        return
    with menu:
        if shown:
            events = shown.logs[0].since()
            from toolcall_lab.trace.files import write_trace

            st.download_button(
                t("panel.save_trace"),
                lambda: write_trace(events),
                "trace.json",
                "application/json",
                on_click="ignore",
            )
            if Transcript(events[:1]).is_watched:
                _offer_a_request([event for event in events if isinstance(event, Request)])
            elif not shown.runs:
                st.button(
                    t("panel.replay"),
                    key="replay",
                    help=t("panel.replay_help"),
                    on_click=_replay,
                    args=[shown],
                )
        st.file_uploader(t("panel.open_trace"), "json", key="trace-upload", on_change=_open)
        if problem := st.session_state.pop("trace-problem", None):
            st.error(plain(problem))


def _offer_a_request(requests: list[Request]) -> None:
    """Wire shortens a long one, and a watched trace holds it in pieces."""
    numbers = range(len(requests), 0, -1)
    if number := st.selectbox(t("panel.request_number"), numbers, key="request-number"):
        st.download_button(
            t("panel.save_request"),
            lambda: requests[number - 1].body.encode(errors="replace"),
            f"request-{number}.json",
            "application/json",
            on_click="ignore",
        )


def draw_delivery(shown: KeptRun) -> None:
    for run in shown.runs[:1]:
        if run.spec.langsmith and (problem := run.delivery.problem(current_visitor().language)):
            st.warning(problem)
        elif run.spec.langsmith:
            st.caption(t("panel.sent_to_langsmith"))


def _open() -> None:
    from toolcall_lab.trace.files import TraceFileError, read_trace

    if (upload := st.session_state["trace-upload"]) is None:
        return
    try:
        start.open_trace(read_trace(upload.getvalue()), file=upload.name)
    except TraceFileError as error:
        st.session_state["trace-problem"] = error.message(current_visitor().language)
    else:
        _close_the_menu()


def _replay(shown: KeptRun) -> None:
    try:
        start.replay(shown)
    except ValueError:
        st.session_state["trace-problem"] = t("panel.cannot_replay")
    else:
        _close_the_menu()


def _close_the_menu() -> None:
    st.session_state["trace-menu"] = False
    st.rerun()  # The controls beside the panel follow the run.
