"""The compare page's own views: the verdict, the two listings, and the matrix of faults."""

from collections.abc import Sequence

import htpy as h
import streamlit as st

from toolcall_lab.analysis.difference import compare, measures
from toolcall_lab.course.scenarios import load_scenario
from toolcall_lab.settings.endpoint import FORMAT_NAMES
from toolcall_lab.text import Language, say
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui.pages.compare.controls import format_in_force
from toolcall_lab.ui.pages.lesson.blocks import draw_code
from toolcall_lab.ui.panel import views
from toolcall_lab.ui.panel.views import Piece
from toolcall_lab.ui.runs import find
from toolcall_lab.ui.state import links
from toolcall_lab.ui.state.seat import waits_for_vote
from toolcall_lab.ui.state.visitor import current_visitor, t
from toolcall_lab.ui.widgets.kept_fields import kept, one_of

LISTINGS: dict[bool, list[tuple[str, ...]]] = {
    False: [("manual.py", "State", "ManualLoop"), ("prebuilt.py", "PrebuiltAgent", "Guards")],
    True: [("bare.py", "BareManualLoop"), ("bare.py", "BareAgent")],
}


def verdict(runs: Sequence[Transcript], language: Language) -> list[Piece]:
    if len(runs) < 2 or any(run.ending is None for run in runs):
        return []
    found = compare(runs[0], runs[1], language)
    if found.kind == "differs":
        return [
            h.div(".verdict.differs")[h.b[say("compare.first_difference", language)], " ", found.sentence]
        ]
    return [h.div(class_=["verdict", {"same": found.kind in ("same", "same_so_far")}])[found.sentence]]


def figures(runs: Sequence[Transcript], language: Language) -> list[Piece]:
    if len(runs) < 2:
        return []
    head = h.tr[h.td, *(h.th[say(f"panel.loop_{loop}", language)] for loop in ("manual", "prebuilt"))]
    differs = compare(runs[0], runs[1], language).kind == "differs"  # Not if one side is only behind.
    rows = [
        h.tr(class_="differs" if differs and one != other and at <= 5 else "")[
            h.th[label], h.td[one], h.td[other]
        ]
        for at, (label, one, other) in enumerate(measures(runs[0], runs[1], language))
    ]
    return [h.table(".figures")[head, *rows]]


VIEWS = {"messages": views.messages, "figures": figures, "wire": views.wire}


def draw_listings(*, bare: bool) -> None:
    for column, (file, *names) in zip(st.columns(2, gap="xsmall"), LISTINGS[bare], strict=True):
        with column:
            draw_code(f"toolcall_lab/loops/{file}", *names, wrap=False)


def draw_matrix() -> None:
    language, format = current_visitor().language, format_in_force()
    formats = {name: t(f"format.title_{name}") for name in FORMAT_NAMES}
    one_of(t("format.label"), formats, size="small", **kept("matrix-format", format, _choose_format))
    with st.spinner(t("compare.running_matrix")):
        from toolcall_lab.course.matrix import VARIANTS, fault_matrix

        matrix = fault_matrix(language, format)
    titles = [f"{t(f'panel.loop_{loop}')}{', ' + t('panel.bare') if bare else ''}" for loop, bare in VARIANTS]
    head = h.tr[h.td, *(h.th(scope="col")[title] for title in titles)]
    rows = [
        h.tr[
            h.th(scope="row")[load_scenario(name, language).title],
            *(_cell(name, run, runs[0]) for run in runs),
        ]
        for name, runs in matrix.items()
        if not waits_for_vote(name)
    ]
    key = t("compare.matrix_key", format=formats[format])
    st.html(h.div(".lab")[h.p(".note")[key], h.table(".matrix")[head, *rows]])


def _choose_format(name: str) -> None:
    find.show(None)  # An address has one format, and the run keeps its own.
    current_visitor().place.format = name
    st.rerun()  # The controls beside the panel follow the run.


def _cell(scenario: str, run: Transcript, guarded: Transcript) -> h.Renderable:
    assert run.started
    differs = _fate(run) != _fate(guarded)
    mood = "bad" if run.ending == "crashed" else "warn" if differs else "same"
    # The link names the format, since the visitor may have chosen another by the time it is opened.
    query = {"scenario": scenario, "format": run.model_calls[0].request.format}
    query |= {"bare": "1"} if run.started.bare else {}
    ran = h.small[t("compare.ran", count=run.tools_run), " ≠" if differs else None]
    return h.td(class_=mood)[h.a(href=links.href("compare", **query))[h.b[run.ending], " ", ran]]


def _fate(run: Transcript) -> object:
    """Error results may be worded differently, so only successful ones are compared as text."""
    calls = [(c.executed, c.outcome, c.result_text if c.outcome == "ok" else None) for c in run.calls]
    return run.ending, run.ended and run.ended.cause, calls
