"""The way to every run that the browser keeps, and what the panel says when an address leads to none."""

import json

import htpy as h
import streamlit as st

from toolcall_lab.course.scenarios import load_scenario
from toolcall_lab.text import shortened
from toolcall_lab.trace.events import Edited, Ended, Prompt, Result
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.runs import find, start
from toolcall_lab.ui.state.seat import waits_for_vote
from toolcall_lab.ui.state.shelf import MAX_KEPT, KeptRun
from toolcall_lab.ui.state.visitor import current_visitor, t

LABEL_CHARACTERS = 70


def draw_runs_menu() -> None:
    menu = st.popover(t("panel.runs"), key="runs-menu", on_change="rerun", size="small", type="tertiary")
    if not menu.open:
        return
    visitor = current_visitor()
    listed = [each for each in visitor.browser.shelf if not waits_for_vote(each.scenario)]
    with menu, st.container(key="kept-runs", gap="xxsmall"):
        for kept in sorted(listed, key=lambda each: (each.page != visitor.page, -each.number)):
            if kept.page == visitor.page:
                st.button(
                    _label(kept),
                    key=f"kept-{kept.id}",
                    type="primary" if kept.id == visitor.place.run_id else "secondary",
                    width="stretch",
                    wrap=True,
                    on_click=_choose,
                    args=[kept],
                )
            elif page := visitor.pages.get(kept.page):
                query = {"lang": visitor.language, **kept.link, "run": kept.id}
                st.page_link(page, label=_label(kept, page.title), query_params=query)
        st.caption(t("panel.runs_kept", count=MAX_KEPT))


def draw_gone() -> None:
    visitor = current_visitor()
    st.html(h.p(".lab.verdict.gone", role="status")[t("panel.gone")])
    if "scenario" in (link := visitor.place.link) and visitor.loops is not None:
        held = waits_for_vote(link["scenario"])
        if st.button(t("panel.run_afresh"), key="afresh", type="primary", disabled=held):
            start.run_scenario(link, loops=visitor.loops)
            st.rerun()


def _choose(kept: KeptRun) -> None:
    find.show(kept, found=True)
    st.session_state["runs-menu"] = False
    st.rerun()  # The controls beside the panel follow the run.


def _label(kept: KeptRun, page: str = "") -> str:
    visitor, events = current_visitor(), [event for log in kept.logs for event in log.since()]
    questions = (e.text for e in events if isinstance(e, Prompt) and e.role == "user")
    scenario = load_scenario(kept.link["scenario"], visitor.language).title if kept.link else ""
    facts = [page, scenario, kept.file, kept.title, t("panel.bare") if "bare" in kept.link else ""]
    if kept.fork:
        parent = next((each for each in visitor.browser.shelf if kept.fork.parent in each.runs), None)
        facts.append(t("fork.of", number=parent.number) if parent else t("fork.fork"))
    for edit in [e for e in events if isinstance(e, Edited)][-1:]:  # From the log, where secrets are masked.
        facts.append(json.dumps(edit.arguments if edit.result is None else edit.result, ensure_ascii=False))
    if any(isinstance(e, Result) and e.outcome == "rejected" for e in events):
        facts.append("rejected")
    for log in kept.logs:
        last = log.last
        facts.append(last.ending if isinstance(last, Ended) else t("panel.running") if log.busy else "paused")
    title = shortened(next(questions, ""), LABEL_CHARACTERS)
    details = " · ".join(shortened(fact, LABEL_CHARACTERS) for fact in facts if fact)
    return f"**{kept.number}.** {plain(title)}  \n:small[{plain(details)}]"
