"""The panel beside every page. It is a fragment, so its buttons and a press of Run redraw nothing else."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import htpy as h
import streamlit as st
from markupsafe import Markup

from toolcall_lab.analysis.moments import events_until
from toolcall_lab.text import Language
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui.panel import forking, pauses, run_links, step_buttons, trace_files
from toolcall_lab.ui.panel.heading import heading
from toolcall_lab.ui.panel.time_view import Timeline
from toolcall_lab.ui.panel.views import RUN_VIEWS, Piece, View, rows_of
from toolcall_lab.ui.runs.feed import Feed, Places, Ticket
from toolcall_lab.ui.state import links, saved
from toolcall_lab.ui.state.browser import ShownRuns
from toolcall_lab.ui.state.seat import vote_before
from toolcall_lab.ui.state.visitor import acting_as, current_visitor, greet, t
from toolcall_lab.ui.widgets.kept_fields import one_of

PANEL = "panel"


@dataclass(frozen=True)
class Layout:
    views: Mapping[str, View]
    verdict: View | None
    own_views: Mapping[str, Callable[[], None]]
    on_rest: Callable[[ShownRuns], None] | None


def shown_runs() -> ShownRuns | None:
    visitor = current_visitor()
    return visitor.browser.panels.get(visitor.page)


def select_view(name: str) -> None:
    visitor = current_visitor()
    visitor.view = visitor.page, name


def open_link(loops: Sequence[str] = ()) -> None:
    if (query := links.arriving()) is not None:
        select_view(query.get("view", ""))
        run_links.open_run(query, loops)


def draw_panel(
    views: Mapping[str, View] = RUN_VIEWS,
    *,
    verdict: View | None = None,
    without_run: Mapping[str, Callable[[], None]] | None = None,
    on_rest: Callable[[ShownRuns], None] | None = None,
) -> None:
    """`verdict` stays in sight under any view. The views in `without_run` draw themselves."""
    with st.container(key="panel-frame"):
        _draw(Layout(views, verdict, without_run or {}, on_rest))


def press_ticket(key: str, view: str, press: Callable[[], bool]) -> str:
    """The name with which the page can call `press` without a script run. It returns whether a run began."""
    visitor = current_visitor()
    page = visitor.page

    def open_feed() -> Feed | None:
        with acting_as(visitor):
            is_in_view = _chosen_view(list(RUN_VIEWS)) == view
            if not (visitor.page == page and press() and is_in_view and (shown := shown_runs())):
                return None
            _note_query(shown, view)
            return Feed(shown, partial(_paint, shown, RUN_VIEWS[view], visitor.language), links.address())

    ticket: Ticket = visitor.tickets.setdefault(f"{page}/{key}", Ticket(open_feed))
    ticket.open = open_feed  # The name stays, so that the box need not be sent again.
    return ticket.name


@st.fragment(key=PANEL)
def _draw(layout: Layout) -> None:
    visitor = current_visitor() if current_visitor().drawing_page else greet()
    whole = shown_runs()
    if whole and vote_before(whole.scenario):
        whole = None
    shown = whole.branch if whole else None
    runs = _transcripts(shown)
    busy = any(run.ending is None for run in runs)
    if shown and not busy and layout.on_rest:
        layout.on_rest(shown)
    names = [*layout.views, *layout.own_views]
    name = _chosen_view(names)
    view = layout.views.get(name)
    with st.container(key="panel", gap="xsmall"):
        st.html(_place("head", [Markup(_head(shown, runs, visitor.language))] if view else []))
        _draw_view_choice(names, name, whole)
        # Messages stay pinned to their end, as in a chat.
        with (
            st.container(key="panel-end" if name == "messages" else "panel-start"),
            st.container(gap="xsmall"),
        ):
            _draw_rows(view, shown, runs, busy=busy)
            if view is None:
                layout.own_views[name]()
            elif shown and not busy:
                _draw_forms(shown, runs)
        if (
            layout.verdict
            and view
            and runs
            and not busy
            and (verdict := layout.verdict(runs, visitor.language))
        ):
            st.container(key="panel-verdict").html(h.div(".lab.rows")[rows_of(verdict)])
        _draw_foot(shown, runs, steps=bool(view), tools=layout.verdict is None, busy=busy)
    _note_query(whole, name)
    if not visitor.drawing_page:
        links.write()
        if not busy:
            saved.note_activity()


def _note_query(whole: ShownRuns | None, view: str) -> None:
    current_visitor().panel_query = run_links.query_for(whole) | (
        {} if view == "messages" else {"view": view}
    )


def _draw_rows(view: View | None, shown: ShownRuns | None, runs: list[Transcript], *, busy: bool) -> None:
    visitor = current_visitor()
    if shown and busy:
        paint = partial(_paint, shown, view, visitor.language)
        ticket = visitor.tickets[PANEL] = Ticket(lambda: Feed(shown, paint))
        st.html(_place("rows", map(Markup, paint(runs)["rows"]), ticket))
    elif view:
        pieces = view(runs, visitor.language) if runs else [_invitation()]
        for chart in (piece for piece in pieces if isinstance(piece, Timeline)):
            from toolcall_lab.ui.panel import timeline_chart

            timeline_chart.draw(chart, st.container(key="at-rest-chart"))
        st.html(_place("rows", rows_of(pieces)))


def _paint(shown: ShownRuns, view: View | None, language: Language, runs: Sequence[Transcript]) -> Places:
    """This also runs in the feed, where there is no visitor."""
    if view is None:
        return {"head": [], "rows": []}
    # A linked moment is shown when the run is complete, without its ending flashing by first.
    visible = [Transcript() for _ in runs] if shown.moment else runs
    return {
        "head": [_head(shown, visible, language)],
        "rows": [*map(str, rows_of(view(visible, language)))],
    }


def _place(name: str, rows: Iterable[h.Node], ticket: Ticket | None = None) -> h.Renderable:
    """Rows that `page.js` may patch. The count makes a redraw differ, so that it always replaces them."""
    return h.div(
        class_=["lab rows", {"lab-tailing": bool(ticket)}],
        data_place=name,
        data_feed=ticket.name if ticket else None,
        data_redraws=current_visitor().redraws,
    )[(h.div[row] for row in rows)]


def _draw_foot(
    shown: ShownRuns | None, runs: list[Transcript], *, steps: bool, tools: bool, busy: bool
) -> None:
    with st.container(key="panel-foot", horizontal=True, vertical_alignment="center", gap="xsmall"):
        if not busy or (shown and shown.runs):  # A watched agent is not ours to stop.
            st.button(t("panel.stop"), key="stop", icon=":material/stop:", on_click=_stop, size="small")
        st.button("Redraw", key="redraw-panel", on_click=_count_redraw)  # Hidden. `page.js` presses it.
        if busy:
            return
        with st.container(key="at-rest-buttons", horizontal=True, vertical_alignment="center", gap="xsmall"):
            if shown and steps:
                step_buttons.draw_step_buttons(shown)
            if tools:
                forking.draw_fork_button(shown, runs)
                trace_files.draw_file_menu(shown)


def _count_redraw() -> None:
    current_visitor().redraws += 1


def _stop() -> None:
    if (whole := shown_runs()) and whole.branch.busy:
        whole.branch.stop()


def _draw_forms(shown: ShownRuns, runs: Sequence[Transcript]) -> None:
    with st.container(key="at-rest-forms", gap="xsmall"):
        if shown.begun_afresh and not shown.touched:
            st.caption(t("panel.from_the_start"))
        pauses.draw_pauses(shown, runs)
        forking.draw_fork_controls(shown, runs)
        trace_files.draw_delivery(shown)


def _transcripts(shown: ShownRuns | None) -> list[Transcript]:
    events = [log.since() for log in shown.logs] if shown else []
    runs = [Transcript(each) for each in events]
    if shown and shown.moment and all(run.ending for run in runs):
        return [Transcript(events_until(each, shown.moment)) for each in events]
    return runs


def _chosen_view(names: list[str]) -> str:
    page, chosen = current_visitor().view
    return chosen if page == current_visitor().page and chosen in names else names[0]


def _draw_view_choice(names: list[str], view: str, whole: ShownRuns | None) -> None:
    st.session_state["view-choice"] = view
    with st.container(key="panel-views", horizontal=True, vertical_alignment="center", gap="xsmall"):
        one_of(
            t("panel.view"),
            {name: t(f"panel.view_{name}") for name in names},
            key="view-choice",
            on_change=lambda: select_view(st.session_state["view-choice"]),
            size="small",
        )
        if whole and whole.original:
            with st.container(key="at-rest-branch", width="content"):
                forking.choose_branch(whole)


def _head(shown: ShownRuns | None, runs: Sequence[Transcript], language: Language) -> str:
    return heading(runs, shown.scenario if shown else "", language)


def _invitation() -> Piece:
    steps = [h.li(class_=actor)[h.b[t(f"panel.actor_{actor}")], " ", t(f"panel.step_{number}")]
             for number, actor in enumerate(["code", "model", "code", "code", "model"], start=1)]  # fmt: skip
    return h.div(".invitation")[h.p[t("panel.invitation")], h.ol[steps]]
