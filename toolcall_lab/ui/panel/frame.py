"""The panel beside every page: it shows the page's run, and follows it live."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import streamlit as st

from toolcall_lab.text import Language
from toolcall_lab.trace.moments import events_until
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui import links, tail
from toolcall_lab.ui.desk import Showing
from toolcall_lab.ui.markup import Html, details, join, tag
from toolcall_lab.ui.panel import forking, pauses, trace_files, transport
from toolcall_lab.ui.panel.cards import heading
from toolcall_lab.ui.panel.views import RUN_VIEWS, Canvas, Piece, View, draw_at_rest, side_by_side
from toolcall_lab.ui.visitor import t, visitor


def current_showing() -> Showing | None:
    this = visitor()
    return this.desk.showings.get(this.page)


def select_view(name: str) -> None:
    st.session_state["view"] = visitor().page, name


def open_link(loops: Sequence[str] = ()) -> None:
    """Show the run that the URL names. After a reload it is already here, and does not run again."""
    query = links.arriving()
    if query is None:
        return
    select_view(query.get("view", ""))
    link, showing = links.linked_run(query), current_showing()
    if link is None:
        return
    if not (showing and showing.link == link):
        from toolcall_lab.ui import launch

        launch.run_scenario(link, loops=loops, instantly=True)
    if showing := current_showing():
        showing.moment = links.linked_moment(query)


def draw_panel(
    views: Mapping[str, View] = RUN_VIEWS,
    *,
    verdict: View | None = None,
    without_run: Mapping[str, Callable[[], None]] | None = None,
) -> None:
    """`verdict` stays in sight under any view. The views in `without_run` draw themselves."""
    this, showing = visitor(), current_showing()
    own_views = without_run or {}
    with st.container(key="panel", gap="xsmall"):
        head = Canvas(st.container(key="panel-head"))
        with st.container(key="panel-views", horizontal=True, vertical_alignment="center", gap="xsmall"):
            view = _choose_view([*views, *own_views])
            if showing and showing.original:
                showing = forking.choose_branch(showing)
        watch = _Watch(showing) if showing else None
        runs, busy = (watch.runs, watch.busy) if watch else ([], False)

        # Messages stay pinned to their end, as in a chat.
        scroller = st.container(key="panel-end" if view == "messages" and runs else "panel-start")
        with scroller, st.container(gap="xsmall"):
            body = Canvas(st.container(gap="xxsmall")) if busy else None
            if view in own_views:
                own_views[view]()
            elif not busy:
                draw_at_rest(views[view](runs, this.language) if runs else [_invitation()])
            if showing and view in views and not busy:
                pauses.draw_pauses(showing, runs)
                forking.draw_fork_controls(showing, runs)
                trace_files.draw_delivery(showing)
        foot = Canvas(st.container(key="panel-verdict")) if verdict else None
        with st.container(key="panel-foot", horizontal=True, vertical_alignment="center", gap="xsmall"):
            if showing and view in views:
                transport.draw_transport(showing, busy=busy)
            if not busy and verdict is None:
                forking.draw_fork_button(showing, runs)
                trace_files.draw_file_menu(showing)

    def paint() -> None:
        if view in views:
            head.show([join(_fold_handle() if runs else None, _heading(runs, this.language))])
            if body:
                body.show(views[view](runs, this.language))
            if foot and verdict and runs:
                foot.show(verdict(runs, this.language))

    paint()
    _write_link(showing, view)
    if watch and busy:
        tail.add(lambda timeout: watch.advance(timeout, paint))


@dataclass
class _Watch:
    """Reads each log once, however long the run: only new events are folded in."""

    showing: Showing

    def __post_init__(self) -> None:
        events = [log.since() for log in self.showing.logs]
        self.runs = [Transcript(each) for each in events]
        self.busy = any(run.ending is None for run in self.runs)
        if self.showing.moment and not self.busy:
            self.runs = [Transcript(events_until(each, self.showing.moment)) for each in events]

    def advance(self, timeout: float, paint: Callable[[], None]) -> bool:
        going = [
            (run, log) for run, log in zip(self.runs, self.showing.logs, strict=True) if run.ending is None
        ]
        # One log can be waited on; two are polled.
        going[0][1].wait(going[0][0].event_count, timeout if len(going) == 1 else 0)
        fresh = [(run, log.since(run.event_count)) for run, log in going]
        for run, events in fresh:
            run.extend(events)
        still_going = any(run.ending is None for run in self.runs)
        # A linked moment is shown when the run is complete, without its ending flashing by first.
        if any(events for _, events in fresh) and not self.showing.moment:
            paint()
        return still_going


def _choose_view(names: list[str]) -> str:
    page, chosen = st.session_state.get("view", ("", ""))
    view: str = chosen if page == visitor().page and chosen in names else names[0]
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


def _write_link(showing: Showing | None, view: str) -> None:
    query = dict(showing.link) if showing else {}
    if showing and query and (moment := transport.linkable_moment(showing)):
        query["step"] = str(moment)
    links.set_page_query(query | ({} if view == "messages" else {"view": view}))
