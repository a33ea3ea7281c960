"""Step and wind back: the buttons under the panel."""

import htpy as h
import streamlit as st

from toolcall_lab.ui.runs import decide, find
from toolcall_lab.ui.state.shelf import KeptRun
from toolcall_lab.ui.state.visitor import current_visitor, t


def draw_step_buttons(shown: KeptRun) -> None:
    place, last = current_visitor().place, find.last_moment(shown)
    moment = min(place.moment or last, last)
    # Each pause is named by its number, so a second press of the same button finds it already gone.
    stepping = [(run, len(run.log)) for run in shown.runs if find.is_at_step(run.log)]

    def wind_to(target: int) -> None:
        place.moment = target if target < last else None

    def go_on(keep_pausing: bool) -> None:
        if keep_pausing and moment < last:
            wind_to(moment + 1)
        else:
            decide.step(stepping, keep_pausing=keep_pausing)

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
    if current_visitor().browser.presenting:
        st.button(t("panel.reset"), key="reset", shortcut="X", on_click=decide.put_away, size="small")
