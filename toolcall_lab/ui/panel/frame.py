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
from toolcall_lab.ui.panel import forking, pauses, runs_menu, step_buttons, trace_files
from toolcall_lab.ui.panel.heading import heading
from toolcall_lab.ui.panel.time_view import Timeline
from toolcall_lab.ui.panel.views import RUN_VIEWS, Piece, View, rows_of
from toolcall_lab.ui.runs import decide, find
from toolcall_lab.ui.runs.feed import Feed, Places, Ticket
from toolcall_lab.ui.state import links, saved
from toolcall_lab.ui.state.browser import browser_state
from toolcall_lab.ui.state.seat import held_here
from toolcall_lab.ui.state.shelf import KeptRun
from toolcall_lab.ui.state.visitor import Place, acting_as, current_visitor, greet, t
from toolcall_lab.ui.widgets.kept_fields import one_of

PANEL = "panel"


@dataclass(frozen=True)
class Layout:
    views: Mapping[str, View]
    verdict: View | None
    own_views: Mapping[str, Callable[[], None]]
    on_rest: Callable[[KeptRun], None] | None


def draw_panel(
    views: Mapping[str, View] = RUN_VIEWS,
    *,
    verdict: View | None = None,
    without_run: Mapping[str, Callable[[], None]] | None = None,
    on_rest: Callable[[KeptRun], None] | None = None,
) -> None:
    """`verdict` stays in sight under any view. The views in `without_run` draw themselves."""
    with st.container(key="panel-frame"):
        _fragment(Layout(views, verdict, without_run or {}, on_rest))


def press_ticket(key: str, view: str, press: Callable[[], bool]) -> str:
    """The name with which the page can call `press` without a script run. It returns whether a run began."""
    visitor = current_visitor()

    def open_feed() -> Feed | None:
        visitor.browser = browser_state(visitor.token)  # A crowd may have passed while this page was read.
        with acting_as(visitor):
            is_in_view = _chosen_view(list(RUN_VIEWS)) == view
            _count_redraw()
            if not (press() and is_in_view and (shown := find.shown_run())):
                return None
            _note_query(view)
            paint = partial(_paint, visitor.place, shown, RUN_VIEWS[view], visitor.language)
            return Feed(shown, paint, links.hand_to_page())

    ticket: Ticket = visitor.tickets.setdefault(key, Ticket(open_feed))
    ticket.open = open_feed  # The name stays, so that the box need not be sent again.
    return ticket.name


@st.fragment(key=PANEL)
def _fragment(layout: Layout) -> None:
    with acting_as(current_visitor() if current_visitor().drawing_page else greet()):
        _draw(layout)


def _draw(layout: Layout) -> None:
    visitor = current_visitor()
    shown, names = find.shown_run(), [*layout.views, *layout.own_views]
    name = _chosen_view(names)
    view = layout.views.get(name)
    whole = [Transcript(log.since()) for log in shown.logs] if shown else []
    busy = any(run.ending is None for run in whole)
    runs = _wound_back(shown, whole, visitor.place.moment) if shown else []
    paint = partial(_paint, visitor.place, shown, view, visitor.language)
    painting = paint(whole)
    _note_query(name)
    links.write()  # First, so that no button of a run is on screen before its address.
    if shown and shown.runs and not busy and layout.on_rest:
        layout.on_rest(shown)
    with st.container(key="panel", gap="xsmall"):
        st.html(_place("head", painting["head"]))
        _draw_top(names, name, shown)
        # Messages stay pinned to their end, as in a chat.
        with (
            st.container(key="panel-end" if name == "messages" else "panel-start"),
            st.container(gap="xsmall"),
        ):
            if shown and busy:
                ticket = visitor.tickets[PANEL] = Ticket(lambda: Feed(shown, paint))
                st.html(_place("rows", painting["rows"], ticket))
            elif view:
                if view is RUN_VIEWS["time"] and runs:
                    _draw_charts(view(runs, visitor.language))
                st.html(
                    _place("rows", painting["rows"] if shown or visitor.place.run_id else [_invitation()])
                )
            if view is None:
                layout.own_views[name]()
            elif not busy:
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
    if shown and not busy:
        shown.seen_at_rest = True
    if not (visitor.drawing_page or busy):
        saved.note_activity()


def _note_query(view: str) -> None:
    current_visitor().panel_query = find.address() | ({} if view == "messages" else {"view": view})


def _draw_charts(pieces: Sequence[Piece]) -> None:
    for chart in (piece for piece in pieces if isinstance(piece, Timeline)):
        from toolcall_lab.ui.panel import timeline_chart

        timeline_chart.draw(chart, st.container(key="at-rest-chart"))


def _paint(
    place: Place, shown: KeptRun | None, view: View | None, language: Language, runs: Sequence[Transcript]
) -> Places:
    """This also runs in the feed, where there is no visitor. Redraws reuse the feed's last rows."""
    if view is None:
        return {"head": [], "rows": []}
    if shown is None:
        return {"head": [heading([], "", language)], "rows": []}
    subject = shown.logs, [run.event_count for run in runs], place.moment, view, language
    painting: Places
    painted, painting = place.painted
    if painted != subject:
        visible = _wound_back(shown, runs, subject[2])
        rows = [*map(str, rows_of(view(visible, language)))]
        painting = {"head": [heading(visible, shown.scenario, language, shown.title)], "rows": rows}
        place.painted = subject, painting
    return painting


def _place(name: str, rows: Iterable[str], ticket: Ticket | None = None) -> h.Renderable:
    """HTML that `page.js` may patch. The count makes a redraw differ, so that it always replaces it."""
    return h.div(
        class_=["lab rows", {"lab-tailing": bool(ticket)}],
        data_place=name,
        data_feed=ticket.name if ticket else None,
        data_redraws=current_visitor().redraws,
    )[Markup("".join(f"<div>{row}</div>" for row in rows))]


def _draw_foot(
    shown: KeptRun | None, runs: Sequence[Transcript], *, steps: bool, tools: bool, busy: bool
) -> None:
    with st.container(key="panel-foot", horizontal=True, vertical_alignment="center", gap="xsmall"):
        if not busy or (shown and shown.runs):  # A watched agent is not ours to stop.
            st.button(t("panel.stop"), key="stop", icon=":material/stop:", on_click=decide.stop, size="small")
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


def _draw_forms(shown: KeptRun | None, runs: Sequence[Transcript]) -> None:
    place = current_visitor().place
    if not (shown or place.run_id):
        return
    with st.container(key="at-rest-forms", gap="xsmall"):
        if shown:
            if place.from_elsewhere and not shown.touched:
                st.caption(t("panel.from_elsewhere"))
            pauses.draw_pauses(shown, runs)
            forking.draw_fork_controls(shown, runs)
            trace_files.draw_delivery(shown)
        elif find.is_gone():
            runs_menu.draw_gone()
        else:
            st.caption(t("panel.held_run"))


def _wound_back(shown: KeptRun, runs: Sequence[Transcript], moment: int | None) -> Sequence[Transcript]:
    if moment and moment < find.last_moment(shown):
        return [Transcript(events_until(log.since(), moment)) for log in shown.logs]
    return runs


def _chosen_view(names: list[str]) -> str:
    chosen = current_visitor().place.view
    return chosen if chosen in names else names[0]


def _draw_top(names: list[str], view: str, shown: KeptRun | None) -> None:
    def choose_view() -> None:
        current_visitor().place.view = st.session_state["view-choice"]

    st.session_state["view-choice"] = view
    with st.container(key="panel-views", horizontal=True, vertical_alignment="center", gap="xsmall"):
        labels = {name: t(f"panel.view_{name}") for name in names}
        one_of(t("panel.view"), labels, key="view-choice", on_change=choose_view, size="small")
        runs_menu.draw_runs_menu()
        if shown:
            forking.choose_branch(shown)


def _invitation() -> str:
    if held_here():  # These steps answer the first lesson's questions.
        return ""
    steps = [h.li(class_=actor)[h.b[t(f"panel.actor_{actor}")], " ", t(f"panel.step_{number}")]
             for number, actor in enumerate(["code", "model", "code", "code", "model"], start=1)]  # fmt: skip
    return str(h.div(".invitation")[h.p[t("panel.invitation")], h.ol[steps]])
