"""The shipped scores as a small table of bars. Lessons embed it, so it loads no chart library."""

from functools import cache

import htpy as h

from toolcall_lab.evaluation.scores import MEASURES, Score, fraction, share, shipped_summary
from toolcall_lab.text import Language, say


@cache
def scores_table(language: Language) -> str:
    summary = shipped_summary()
    titles = (h.th(scope="col")[say(f"evaluate.variant_{name}", language)] for name in summary)
    rows = [
        h.tr[
            h.th(scope="row")[say(f"evaluate.measure_{measure}", language)],
            *(_cell(variant["scores"][measure]) for variant in summary.values()),
        ]
        for measure in MEASURES
    ]
    table = h.table(".scores")[h.tr[h.td, *titles], *rows]
    precise = summary["precise"]
    count = precise["scores"]["selection"]["judged"]
    notes = [
        say("evaluate.measured", language, model=precise["model"], count=count),
        say("evaluate.denominators", language),
    ]
    if looks := sum(variant["scores"]["answer"]["needs_look"] for variant in summary.values()):
        notes.append(say("evaluate.looks", language, count=looks))
    return str(h.div(".lab")[table, h.p(".note")[" ".join(notes)]])


def _cell(score: Score) -> h.Renderable:
    bar = h.div(".track")[h.div(".bar", style=f"width: {share(score) or 0:.0%}")]
    return h.td[h.div(".score")[h.b[fraction(score)], bar]]
