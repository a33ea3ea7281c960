"""The shipped scores as a small table of bars. Lessons embed it, so it loads no chart library."""

import streamlit as st

from toolcall_lab.evaluation.scores import MEASURES, Score, fraction, share, shipped_summary
from toolcall_lab.text import Language, say
from toolcall_lab.ui.widgets.markup import Html, tag


def draw_scores(language: Language) -> None:
    summary = shipped_summary()
    titles = (tag("th", "", say(f"evaluate.variant_{name}", language), scope="col") for name in summary)
    rows = [
        tag(
            "tr",
            "",
            tag("th", "", say(f"evaluate.measure_{measure}", language), scope="row"),
            *(_cell(variant["scores"][measure]) for variant in summary.values()),
        )
        for measure in MEASURES
    ]
    table = tag("table", "scores", tag("tr", "", tag("td", ""), *titles), *rows)
    precise = summary["precise"]
    how = say(
        "evaluate.measured", language, model=precise["model"], count=precise["scores"]["overall"]["judged"]
    )
    st.html(tag("div", "lab", table, tag("p", "note", how, " ", say("evaluate.denominators", language))))


def _cell(score: Score) -> Html:
    bar = tag("div", "track", tag("div", "bar", style=f"width: {share(score) or 0:.0%}"))
    return tag("td", "", tag("div", "score", tag("b", "", fraction(score)), bar))
