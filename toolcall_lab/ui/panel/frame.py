"""The panel beside every page. It is a fragment, so its buttons and a press of Run redraw nothing else."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import htpy as h
import streamlit as st
from markupsafe import Markup

from toolcall_lab.analysis.moments import events_until
from toolcall_lab.text import Language, say
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui.panel import forking, pauses, run_links, step_buttons, trace_files
from toolcall_lab.ui.panel.cards import heading
from toolcall_lab.ui.panel.feed import Feed, Places
from toolcall_lab.ui.panel.views import RUN_VIEWS, Piece, View, draw_pieces, rows_of, side_by_side
from toolcall_lab.ui.state import links, saved
from toolcall_lab.ui.state.browser import ShownRuns
from toolcall_lab.ui.state.seat import vote_before
from toolcall_lab.ui.state.visitor import current_visitor, greet, t
from toolcall_lab.ui.widgets.markup import details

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


@st.fragment(key=PANEL)
def _draw(layout: Layout) -> None:
    visitor = current_visitor() if current_visitor().drawing_page else greet()
    whole = shown_runs()
    if whole and whole.runs and vote_before(whole.runs[0].spec.scenario):
        whole = None
    shown = whole.branch if whole else None
    runs = _transcripts(shown)
    busy = any(run.ending is None for run in runs)
    if shown and not busy and layout.on_rest:
        layout.on_rest(shown)
    view = _chosen_view([*layout.views, *layout.own_views])
    with st.container(key="panel", gap="xsmall"):
        _draw_parts(layout, view, whole, runs, busy)
    visitor.panel_query = run_links.query_for(whole) | ({} if view == "messages" else {"view": view})
    if not visitor.drawing_page:
        links.write()
        if not busy:
            saved.note_activity()


def _draw_parts(
    layout: Layout, view: str, whole: ShownRuns | None, runs: list[Transcript], busy: bool
) -> None:
    visitor, shown = current_visitor(), whole.branch if whole else None
    language, has_run_view = visitor.language, view in layout.views
    scenario = shown.runs[0].spec.scenario if shown and shown.runs else ""

    def head(runs: Sequence[Transcript]) -> h.Renderable:
        return (
            h.fragment[_fold_handle(language) if runs else None, _heading(runs, language)]
            if has_run_view
            else h.fragment[None]
        )

    def paint(runs: Sequence[Transcript]) -> Places:
        # This also runs in the feed, where there is no visitor.
        # A linked moment is shown when the run is complete, without its ending flashing by first.
        visible = [Transcript() for _ in runs] if shown and shown.moment else runs
        pieces = layout.views[view](visible, language) if has_run_view else []
        return {"head": [str(head(visible))], "rows": list(map(str, rows_of(pieces)))}

    feed = visitor.feed = Feed(shown, runs, paint) if shown and busy else None
    with st.container(key="panel-head"):
        st.html(h.div(".lab", data_shown=scenario)[_live(feed, "head") if feed else head(runs)])
    with st.container(key="panel-views", horizontal=True, vertical_alignment="center", gap="xsmall"):
        _draw_view_choice([*layout.views, *layout.own_views], view)
        if whole and whole.original:
            forking.choose_branch(whole)
    # Messages stay pinned to their end, as in a chat.
    with (
        st.container(key="panel-end" if view == "messages" and runs else "panel-start"),
        st.container(gap="xsmall"),
    ):
        if feed:
            st.html(_live(feed, "rows"))
        if not has_run_view:
            layout.own_views[view]()
        elif not feed:
            draw_pieces(layout.views[view](runs, language) if runs else [_invitation()])
            if shown:
                _draw_forms(shown, runs)
    if layout.verdict:
        with st.container(key="panel-verdict"):
            if runs and has_run_view and not busy and (verdict := layout.verdict(runs, language)):
                draw_pieces(verdict)
    with st.container(key="panel-foot", horizontal=True, vertical_alignment="center", gap="xsmall"):
        if shown and has_run_view:
            step_buttons.draw_step_buttons(shown, busy=busy)
        if busy:
            st.button("Redraw", key="redraw-panel")  # Hidden. `page.js` presses it.
        elif layout.verdict is None:
            forking.draw_fork_button(shown, runs)
            trace_files.draw_file_menu(shown)


def _draw_forms(shown: ShownRuns, runs: Sequence[Transcript]) -> None:
    if shown.begun_afresh and not shown.touched:
        st.caption(t("panel.from_the_start"))
    pauses.draw_pauses(shown, runs)
    forking.draw_fork_controls(shown, runs)
    trace_files.draw_delivery(shown)


def _live(feed: Feed, place: str) -> h.Renderable:
    rows = (h.div[Markup(row)] for row in feed.drawn[place])
    return h.div(".lab.rows.lab-tailing", data_place=place, data_feed=feed.path)[rows]


def _transcripts(shown: ShownRuns | None) -> list[Transcript]:
    events = [log.since() for log in shown.logs] if shown else []
    runs = [Transcript(each) for each in events]
    if shown and shown.moment and all(run.ending for run in runs):
        return [Transcript(events_until(each, shown.moment)) for each in events]
    return runs


def _chosen_view(names: list[str]) -> str:
    page, chosen = current_visitor().view
    return chosen if page == current_visitor().page and chosen in names else names[0]


def _draw_view_choice(names: list[str], view: str) -> None:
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


def _heading(runs: Sequence[Transcript], language: Language) -> h.Renderable:
    if len(runs) > 1:
        return side_by_side(heading(run, language) for run in runs)
    return heading(runs[0] if runs else Transcript(), language)


def _fold_handle(language: Language) -> h.Renderable:
    """On a phone, this folds the panel out of the way. A new run redraws it, which unfolds the panel."""
    return details(say("panel.fold", language), classes="fold")


def _invitation() -> Piece:
    steps = [h.li(class_=actor)[h.b[t(f"panel.actor_{actor}")], " ", t(f"panel.step_{number}")]
             for number, actor in enumerate(["code", "model", "code", "code", "model"], start=1)]  # fmt: skip
    return h.div(".invitation")[h.p[t("panel.invitation")], h.ol[steps]]
