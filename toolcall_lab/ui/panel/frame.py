"""The panel beside every page: it shows the page's run, and follows it live."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import streamlit as st

from toolcall_lab.analysis.moments import events_until
from toolcall_lab.text import Language
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui import engine
from toolcall_lab.ui.panel import forking, pauses, step_buttons, tail, trace_files
from toolcall_lab.ui.panel.cards import heading
from toolcall_lab.ui.panel.views import RUN_VIEWS, Canvas, Piece, View, draw_at_rest, side_by_side
from toolcall_lab.ui.state import links
from toolcall_lab.ui.state.browser import ShownRuns
from toolcall_lab.ui.state.visitor import current_visitor, t
from toolcall_lab.ui.widgets.markup import Html, details, join, tag


def shown_runs() -> ShownRuns | None:
    visitor = current_visitor()
    return visitor.browser.panels.get(visitor.page)


def select_view(name: str) -> None:
    st.session_state["view"] = current_visitor().page, name


def open_link(loops: Sequence[str] = ()) -> None:
    """Show the run that the URL names. After a reload it is already here, and does not run again."""
    query = links.arriving()
    if query is None:
        return
    select_view(query.get("view", ""))
    link, shown = links.linked_run(query), shown_runs()
    if link is None:
        return
    if not (shown and shown.link == link):
        engine.launch.run_scenario(link, loops=loops, instantly=True)
    if shown := shown_runs():
        shown.moment = links.linked_moment(query)


def draw_panel(
    views: Mapping[str, View] = RUN_VIEWS,
    *,
    verdict: View | None = None,
    without_run: Mapping[str, Callable[[], None]] | None = None,
) -> None:
    """`verdict` stays in sight under any view. The views in `without_run` draw themselves."""
    visitor, shown = current_visitor(), shown_runs()
    own_views = without_run or {}
    with st.container(key="panel", gap="xsmall"):
        head = Canvas(st.container(key="panel-head"))
        with st.container(key="panel-views", horizontal=True, vertical_alignment="center", gap="xsmall"):
            view = _choose_view([*views, *own_views])
            if shown and shown.original:
                shown = forking.choose_branch(shown)
        watch = _Watch(shown) if shown else None
        runs, busy = (watch.runs, watch.busy) if watch else ([], False)

        # Messages stay pinned to their end, as in a chat.
        scroller = st.container(key="panel-end" if view == "messages" and runs else "panel-start")
        with scroller, st.container(gap="xsmall"):
            body = Canvas(st.container(gap="xxsmall")) if busy else None
            if view in own_views:
                own_views[view]()
            elif not busy:
                draw_at_rest(views[view](runs, visitor.language) if runs else [_invitation()])
            if shown and view in views and not busy:
                pauses.draw_pauses(shown, runs)
                forking.draw_fork_controls(shown, runs)
                trace_files.draw_delivery(shown)
        foot = Canvas(st.container(key="panel-verdict")) if verdict else None
        with st.container(key="panel-foot", horizontal=True, vertical_alignment="center", gap="xsmall"):
            if shown and view in views:
                step_buttons.draw_step_buttons(shown, busy=busy)
            if not busy and verdict is None:
                forking.draw_fork_button(shown, runs)
                trace_files.draw_file_menu(shown)

    def paint() -> None:
        if view in views:
            head.show([join(_fold_handle() if runs else None, _heading(runs, visitor.language))])
            if body:
                body.show(views[view](runs, visitor.language))
            if foot and verdict and runs:
                foot.show(verdict(runs, visitor.language))

    paint()
    _write_link(shown, view)
    if watch and busy:
        tail.add(lambda timeout: watch.advance(timeout, paint))


@dataclass
class _Watch:
    """Reads each log once, however long the run: only new events are folded in."""

    shown: ShownRuns

    def __post_init__(self) -> None:
        events = [log.since() for log in self.shown.logs]
        self.runs = [Transcript(each) for each in events]
        self.busy = any(run.ending is None for run in self.runs)
        if self.shown.moment and not self.busy:
            self.runs = [Transcript(events_until(each, self.shown.moment)) for each in events]

    def advance(self, timeout: float, paint: Callable[[], None]) -> bool:
        going = [
            (run, log) for run, log in zip(self.runs, self.shown.logs, strict=True) if run.ending is None
        ]
        # One log can be waited on; two are polled.
        going[0][1].wait(going[0][0].event_count, timeout if len(going) == 1 else 0)
        fresh = [(run, log.since(run.event_count)) for run, log in going]
        for run, events in fresh:
            run.extend(events)
        still_going = any(run.ending is None for run in self.runs)
        # A linked moment is shown when the run is complete, without its ending flashing by first.
        if any(events for _, events in fresh) and not self.shown.moment:
            paint()
        return still_going


def _choose_view(names: list[str]) -> str:
    page, chosen = st.session_state.get("view", ("", ""))
    view: str = chosen if page == current_visitor().page and chosen in names else names[0]
    labels = {name: t(f"panel.view_{name}") for name in names}
    st.session_state["view-choice"] = view
    st.segmented_control(
        t("panel.view"),
        names,
        format_func=labels.__getitem__,
        required=True,
        key="view-choice",
        on_change=lambda: select_view(st.session_state["view-choice"]),
        label_visibility="collapsed",
        size="small",
    )
    return view


def _heading(runs: Sequence[Transcript], language: Language) -> Html:
    if len(runs) > 1:
        return side_by_side(heading(run, language) for run in runs)
    return heading(runs[0] if runs else Transcript(), language)


def _fold_handle() -> Html:
    """On a phone, this folds the panel out of the way. A new run redraws it, which unfolds the panel."""
    return details(t("panel.fold"), classes="fold")


def _invitation() -> Piece:
    steps = [tag("li", actor, tag("b", "", t(f"panel.actor_{actor}")), " ", t(f"panel.step_{number}"))
             for number, actor in enumerate(["code", "model", "code", "code", "model"], start=1)]  # fmt: skip
    return tag("div", "invitation", tag("p", "", t("panel.invitation")), tag("ol", "", *steps))


def _write_link(shown: ShownRuns | None, view: str) -> None:
    query = dict(shown.link) if shown else {}
    if shown and query and (moment := step_buttons.linkable_moment(shown)):
        query["step"] = str(moment)
    links.set_page_query(query | ({} if view == "messages" else {"view": view}))
