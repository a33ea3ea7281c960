"""Between the address bar and the panel's run.

A link cannot repeat what a person decided or edited. Such a run's link says `yours`, which keeps it on
screen in its own browser, and tells anybody else that they see it from the start.
"""

from collections.abc import Mapping, Sequence

from toolcall_lab.ui.panel import step_buttons
from toolcall_lab.ui.state import links
from toolcall_lab.ui.state.browser import ShownRuns
from toolcall_lab.ui.state.seat import vote_before
from toolcall_lab.ui.state.visitor import current_visitor


def query_for(whole: ShownRuns | None) -> dict[str, str]:
    if whole is None or not (link := (whole.original or whole).link):
        return {}
    shown, query = whole.branch, dict(link)
    if shown.original or shown.touched:
        query["yours"] = "fork" if shown.original else "run"
    if moment := step_buttons.linkable_moment(shown):
        query["step"] = str(moment)
    return query


def open_run(query: Mapping[str, str], loops: Sequence[str]) -> None:
    """After a reload or Back the run is already here, and does not run again."""
    visitor, link, yours = current_visitor(), links.linked_run(query), query.get("yours")
    if link is None or vote_before(link["scenario"]):
        return
    whole = visitor.browser.panels.get(visitor.page)
    first = whole and (whole.original or whole)
    # Back from a fork leads to its original, so a fork is kept whatever was done to that.
    if whole and first and first.link == link and (yours or whole.original or not first.touched):
        whole.on_original = yours != "fork"
    else:
        visitor.browser.clear(visitor.page)
        from toolcall_lab.ui.runs.start import run_scenario

        run_scenario(link, loops=loops, instantly=True)
        whole = visitor.browser.panels[visitor.page]
        whole.begun_afresh = bool(yours)
    whole.branch.moment = None if yours and whole.begun_afresh else links.linked_moment(query)
