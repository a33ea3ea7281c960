"""The panel's views. Each turns the runs on show into a list of pieces: rows of HTML, or a chart."""

from collections.abc import Callable, Iterable, Sequence

import htpy as h

from toolcall_lab.text import Language, say
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui.panel.cards import Row, message_rows
from toolcall_lab.ui.panel.diagnosis_view import diagnosis_html
from toolcall_lab.ui.panel.graph_view import graph_picture
from toolcall_lab.ui.panel.time_view import Timeline, timeline
from toolcall_lab.ui.panel.wire_view import wire_rows

Piece = h.Renderable | Timeline
View = Callable[[Sequence[Transcript], Language], list[Piece]]


def rows_of(pieces: Sequence[Piece]) -> list[h.Renderable]:
    return [piece for piece in pieces if not isinstance(piece, Timeline)]


def aligned(placed_rows: Callable[[Transcript, Language], Iterable[Row]]) -> View:
    """One run's rows as they are; two runs' rows against each other."""

    def view(runs: Sequence[Transcript], language: Language) -> list[Piece]:
        columns = [dict(placed_rows(run, language)) for run in runs]
        if len(columns) == 1:
            return list(columns[0].values())
        positions = sorted({position for column in columns for position in column})
        return [side_by_side(column.get(position) for column in columns) for position in positions]

    return view


def side_by_side(cells: Iterable[h.Renderable | None]) -> h.Renderable:
    return h.div(".pair")[[h.div[cell] for cell in cells]]


messages = aligned(message_rows)
wire = aligned(wire_rows)


def graph(runs: Sequence[Transcript], language: Language) -> list[Piece]:
    if not runs[0].started:
        return []
    if runs[0].is_watched:
        return [h.p(".note")[say("watch.no_graph", language)]]
    has_form = runs[0].paused and runs[0].paused.kind in (
        "tool_approval",
        "attach_ids",
    )  # It shows the calls.
    latest = [row for _, row in message_rows(runs[0], language)][-1 if has_form else -3 :]
    return [graph_picture(runs[0], language), h.p(".note")[say("panel.graph_key", language)], *latest]


def time(runs: Sequence[Transcript], language: Language) -> list[Piece]:
    if not runs[0].ending:
        return [h.p(".note")[say("panel.not_timed_yet", language)]]
    chart = timeline(runs[0], language)
    if not chart.spans:
        return [h.p(".note")[say("panel.nothing_timed", language)]]
    staged = any(kind not in ("live", "watched") for kind, _ in runs[0].sources)
    return [chart, h.p(".note")[say("panel.staged_time", language)] if staged else h.fragment[None]]


def diagnose(runs: Sequence[Transcript], language: Language) -> list[Piece]:
    return [
        diagnosis_html(runs[0], language) if runs[0].ending else h.p(".note")[say("panel.not_yet", language)]
    ]


RUN_VIEWS: dict[str, View] = {
    "messages": messages,
    "graph": graph,
    "wire": wire,
    "time": time,
    "diagnose": diagnose,
}
