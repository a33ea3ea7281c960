"""Choosing what the two loops are asked. Every change runs at once."""

import htpy as h
import streamlit as st

from toolcall_lab.course.scenarios import DEFAULT_SCENARIO, LOOPS, fault_names, load_scenario
from toolcall_lab.settings.endpoint import FORMAT_NAMES, FormatName
from toolcall_lab.text import shortened
from toolcall_lab.ui.markup import plain, prose
from toolcall_lab.ui.pages.run_controls import draw_question_box
from toolcall_lab.ui.runs import find, start
from toolcall_lab.ui.state import links
from toolcall_lab.ui.state.live_model import model_name, reply_format
from toolcall_lab.ui.state.visitor import current_visitor, t

HEALTHY = [DEFAULT_SCENARIO, "order-and-date"]


def format_in_force() -> FormatName:
    """The one that the address names, or else the visitor's own."""
    named = find.address().get("format")
    return next((name for name in FORMAT_NAMES if name == named), None) or reply_format()


def draw_compare_controls() -> bool:
    """Returns whether the bare switch is on."""
    state, language, shown = st.session_state, current_visitor().language, find.shown_run()
    spec = shown.runs[0].spec if shown and shown.runs else None
    scenario = load_scenario(spec.scenario if spec and spec.scenario else DEFAULT_SCENARIO, language)
    # The widgets mirror the run on show, which a link or another tab may have chosen.
    state["compare-bare"] = bool(spec and spec.bare)
    titles = {name: load_scenario(name, language).title for name in [*HEALTHY, *fault_names()]}
    state["compare-scenario"] = spec.scenario if spec and spec.scenario in titles else None
    format = "" if (in_force := format_in_force()) == reply_format() else in_force

    def run(*, stepping: bool = False, live: bool = False) -> None:
        choices = {"bare": "1" if state["compare-bare"] else "", "format": format}
        link = links.run_link(state["compare-scenario"] or scenario.name, choices)
        independent = state.get("compare-independent", False)
        view = "messages" if current_visitor().place.view == "matrix" else None
        start.run_scenario(
            link,
            loops=LOOPS,
            stepping=stepping,
            replies="live" if live else "own",
            independent=independent,
            view=view,
        )

    model = model_name()
    with st.container(key="box-compare", border=True, gap="xsmall"):
        st.html(h.div(".lab")[h.div(".box-title")[prose(scenario.title)], prose(scenario.about)])
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
            st.button(
                t("app.run"), key="run-compare", type="primary", icon=":material/play_arrow:", on_click=run
            )
            st.button(t("app.step"), key="step-compare", on_click=run, kwargs={"stepping": True})
            bare = st.toggle(
                t("compare.bare"), key="compare-bare", on_change=run, help=t("compare.bare_help")
            )
            if model and not (scenario.staged or bare):
                st.button(
                    t("app.run_live", model=plain(shortened(model, 24))),
                    key="live-compare",
                    on_click=run,
                    kwargs={"live": True},
                )
    st.pills(
        t("compare.scenarios"),
        titles,
        format_func=titles.__getitem__,
        key="compare-scenario",
        on_change=run,
        size="small",
    )
    independent = bool(model) and st.toggle(
        t("compare.independent"), key="compare-independent", help=t("compare.independent_help")
    )
    draw_question_box(loops=LOOPS, independent=independent, own_tools=True)
    return bare
