"""Stop, step, and wind back: the buttons under the panel."""

import streamlit as st

from toolcall_lab.trace.events import Paused
from toolcall_lab.trace.moments import count_moments
from toolcall_lab.ui.desk import Showing
from toolcall_lab.ui.markup import tag
from toolcall_lab.ui.visitor import t, visitor


def draw_transport(showing: Showing, *, busy: bool) -> None:
    if busy:
        st.button(t("panel.stop"), key="stop", icon=":material/stop:", on_click=showing.stop, size="small")
        return
    last = _last_moment(showing)
    moment = min(showing.moment or last, last)
    # Each pause is named by its number, so a second press of the same button finds it already gone.
    stepping = [(run, len(run.log)) for run in showing.runs if _at_step(run.log.last)]

    def wind_to(target: int) -> None:
        showing.moment = target if target < last else None

    def go_on(keep_pausing: bool) -> None:
        if keep_pausing and moment < last:
            wind_to(moment + 1)
            return
        showing.moment = None
        for run, pause in stepping:
            run.step(pause, keep_pausing=keep_pausing)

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
    st.html(tag("span", "lab position", position, title=t("panel.position")), width="content")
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
    this = visitor()
    if this.desk.presenting:
        st.button(
            t("panel.reset"),
            key="reset",
            shortcut="X",
            on_click=this.desk.clear,
            args=[this.page],
            size="small",
        )


def linkable_moment(showing: Showing) -> int | None:
    if showing.moment:
        return showing.moment
    return _last_moment(showing) if any(_at_step(log.last) for log in showing.logs) else None


def _last_moment(showing: Showing) -> int:
    return max(count_moments(log.since()) for log in showing.logs)


def _at_step(event: object) -> bool:
    return isinstance(event, Paused) and event.kind == "step"
