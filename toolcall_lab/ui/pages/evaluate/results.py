"""A finished evaluation: its chart, answers to look at, misses and downloads. It loads pandas and Plotly."""

from functools import partial
from html import escape

import htpy as h
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from toolcall_lab.evaluation import report
from toolcall_lab.evaluation.scoreboard import Attempt, Scoreboard
from toolcall_lab.evaluation.scores import fraction, share
from toolcall_lab.text import shortened
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.pages.evaluate import launch
from toolcall_lab.ui.pages.evaluate.state import MISSES_AT_A_TIME, evaluation_state
from toolcall_lab.ui.panel.cards import chip
from toolcall_lab.ui.runs import find, start
from toolcall_lab.ui.state.visitor import current_visitor, t

COLOURS = ("#5d64e0", "#c2661b")
QUESTION_CHARACTERS = 110
LOOKS_AHEAD = 6  # Settling the first brings up one more.


def draw_results() -> None:
    evaluation = launch.current()
    if not (evaluation and evaluation.finished):
        st.rerun()  # Another browser has gone on with it.
    language, source = current_visitor().language, evaluation.variants[0].source
    if problem := report.shortfall(evaluation, language):
        can_resume = source.kind == "live" and evaluation.scored
        st.warning(plain(f"{problem} {t('evaluate.resumable_page')}" if can_resume else problem))
    if not evaluation.scored:
        return
    with st.container(key="box-scores", border=True, gap="xxsmall"):
        questions, address = evaluation.archive.notes.questions, evaluation.archive.notes.address
        assert questions
        part = t(f"evaluate.questions_{questions.only or 'all'}")
        name = t("evaluate.shipped_set", part=part) if questions.is_shipped else questions.name
        labels = [
            chip(t(f"panel.source_{source.kind}", model=source.model), "source"),
            chip(address, "source") if address else None,
            h.b[t("evaluate.result_of", name=name, count=len(evaluation.cases))],
            chip(t("evaluate.resumed", count=evaluation.resumed)) if evaluation.resumed else None,
        ]
        st.html(h.div(".lab.run-label")[labels])
        st.plotly_chart(
            _chart(evaluation), key="scores", config={"staticPlot": True}, alt=t("evaluate.chart")
        )
        st.caption(plain(report.footnote(evaluation, language)))
    _draw_looks(evaluation)
    _draw_misses(evaluation)
    with st.container(horizontal=True, gap="xsmall"):
        table = partial(report.results_csv, evaluation, language)
        st.download_button(
            t("evaluate.results_csv"), table, "results.csv", "text/csv", key="results-csv", on_click="ignore"
        )
        st.download_button(
            t("evaluate.traces_zip"),
            lambda: evaluation.archive.content,
            "runs.zip",
            "application/zip",
            on_click="ignore",
        )


def _chart(evaluation: Scoreboard) -> go.Figure:
    summary = report.summary(evaluation)
    table = pd.DataFrame(
        {
            "variant": name,
            "stage": t(f"evaluate.measure_{measure}"),
            "share": share(score) or 0,
            "label": fraction(score).replace(" ", "<br>"),
        }
        for name, variant in summary.items()
        for measure, score in variant["scores"].items()
    )
    figure = go.Figure()
    for variant, colour in zip(evaluation.variants, COLOURS, strict=True):
        rows = table[table["variant"] == variant.name]
        figure.add_bar(
            name=escape(
                variant.label(current_visitor().language), quote=False
            ),  # Plotly reads tags in labels.
            x=rows["stage"],
            y=rows["share"],
            text=rows["label"],
            textposition="outside",
            cliponaxis=False,
            marker_color=colour,
        )
    return figure.update_layout(
        barmode="group",
        height=230,
        margin={"l": 0, "r": 0, "t": 30, "b": 0},
        font={"size": 14},
        paper_bgcolor="rgba(0,0,0,0)",
        plot_bgcolor="rgba(0,0,0,0)",
        legend={"orientation": "h", "y": 1, "yanchor": "bottom", "font": {"size": 14}},
        xaxis={"tickfont": {"size": 14}},
        yaxis={"range": [0, 1.3], "tickformat": ".0%", "tickvals": [0, 0.5, 1]},
    )


def _draw_looks(evaluation: Scoreboard) -> None:
    """A settled answer keeps its place, so that a second click cannot land on the next one."""
    looks = [each for each in evaluation.attempts if each.marks.needs_look or each.settled]
    if not looks:
        return
    waiting = [number for number, each in enumerate(looks) if not each.settled]
    shown = (waiting[0] if waiting else len(looks)) + LOOKS_AHEAD
    with st.container(key="looks", gap="xsmall"):
        st.html(h.div(".lab.box-title")[t("evaluate.looks_title", count=len(waiting))])
        for number, look in enumerate(looks[:shown]):
            with st.container(key=f"look-{number}", border=True, gap="xsmall"):
                _draw_look(evaluation, look, f"{number}-{look.key}")
        if later := sum(number >= shown for number in waiting):
            st.caption(t("evaluate.looks_later", count=later))


def _draw_look(evaluation: Scoreboard, look: Attempt, key: str) -> None:
    language = current_visitor().language
    st.html(
        h.div(".lab")[
            h.div(".note")[look.variant.label(language), " · ", look.case.question],
            h.div(".text")[look.run.answer],
            h.div(".note")[report.why_look(look, language)],
        ]
    )
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        for name, passed in (("right", True), ("wrong", False)):
            is_chosen = look.marks.answer is passed
            st.button(
                t(f"evaluate.settle_{name}"),
                key=f"{name}-{key}",
                type="primary" if is_chosen else "secondary",
                icon=":material/check:" if is_chosen else None,
                on_click=partial(launch.settle, evaluation, look.key, passed),
                size="small",
            )
        show = partial(start.open_trace, look.events, origin=look.events, view="messages")
        st.button(t("evaluate.see_trace"), key=f"trace-{key}", type="tertiary", on_click=show, size="small")
        if look.settled:
            undo = partial(launch.settle, evaluation, look.key, None)
            st.button(t("evaluate.unsettle"), key=f"undo-{key}", type="tertiary", on_click=undo, size="small")


def _draw_misses(evaluation: Scoreboard) -> None:
    state, language = evaluation_state(), current_visitor().language
    opened = shown.origin if (shown := find.shown_run()) else None
    # By question, so that a miss under one variant alone stands out.
    order = {case.id: at for at, case in enumerate(evaluation.cases)}
    misses = sorted(
        (each for each in evaluation.attempts if each.marks.first_miss), key=lambda each: order[each.case.id]
    )
    heading = t("evaluate.misses", count=len(misses)) if misses else t("evaluate.no_misses")
    with st.container(gap="xxsmall"):
        st.html(h.div(".lab.box-title")[heading])
        for number, miss in enumerate(misses[: state.misses_shown]):
            stage, question = (
                t(f"evaluate.measure_{miss.marks.first_miss}"),
                shortened(miss.case.question, QUESTION_CHARACTERS),
            )
            st.button(
                f"**{stage}** · {plain(miss.variant.label(language))} · {plain(question)}",
                key=f"miss-{number}",
                type="primary" if miss.events is opened else "secondary",
                width="stretch",
                on_click=partial(start.open_trace, miss.events, origin=miss.events, view="diagnose"),
            )
            if miss.events is opened:
                st.html(h.div(".lab")[h.p(".verdict.differs")[report.why_missed(miss, language)]])
        if len(misses) > state.misses_shown:
            st.button(t("evaluate.show_more"), key="more-misses", type="tertiary", on_click=_show_more)


def _show_more() -> None:
    evaluation_state().misses_shown += MISSES_AT_A_TIME
