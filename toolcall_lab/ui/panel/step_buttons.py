"""Step and wind back: the buttons under the panel."""

import htpy as h
import streamlit as st

from toolcall_lab.analysis.moments import count_moments
from toolcall_lab.trace.events import Paused
from toolcall_lab.ui.state.browser import ShownRuns
from toolcall_lab.ui.state.visitor import current_visitor, t


def draw_step_buttons(shown: ShownRuns) -> None:
    last = _last_moment(shown)
    moment = min(shown.moment or last, last)
    # Each pause is named by its number, so a second press of the same button finds it already gone.
    stepping = [(run, len(run.log)) for run in shown.runs if _at_step(run.log.last)]

    def wind_to(target: int) -> None:
        shown.moment = target if target < last else None

    def go_on(keep_pausing: bool) -> None:
        if keep_pausing and moment < last:
            wind_to(moment + 1)
            return
        shown.moment = None
        for run, pause in stepping:
            run.pauses.step(pause, keep_pausing=keep_pausing)

    st.button(
        t("panel.back"),
        key="back",
        shortcut="Left",
        disabled=moment == 1,
        on_click=wind_to,
        args=[moment - 1],
        size="small",
    )
    position = f"{moment} / {last}{'+' if stepping else ''}"
    st.html(h.span(".lab.position", title=t("panel.position"))[position], width="content")
    st.button(
        t("panel.next"),
        key="next",
        shortcut="Right",
        type="primary" if stepping else "secondary",
        disabled=moment == last and not stepping,
        on_click=go_on,
        args=[True],
        size="small",
    )
    if stepping:
        st.button(t("panel.run_to_end"), key="run-to-end", on_click=go_on, args=[False], size="small")
    visitor = current_visitor()
    if visitor.browser.presenting:
        st.button(
            t("panel.reset"),
            key="reset",
            shortcut="X",
            on_click=visitor.browser.clear,
            args=[visitor.page],
            size="small",
        )


def linkable_moment(shown: ShownRuns) -> int | None:
    if shown.moment:
        return shown.moment
    return _last_moment(shown) if any(_at_step(log.last) for log in shown.logs) else None


def _last_moment(shown: ShownRuns) -> int:
    return max(count_moments(log.since()) for log in shown.logs)


def _at_step(event: object) -> bool:
    return isinstance(event, Paused) and event.kind == "step"
