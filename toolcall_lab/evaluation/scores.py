"""Totals, and the shipped measurement of them. This module is light enough for a lesson to import."""

import json
from functools import cache
from typing import TypedDict

from toolcall_lab.paths import DATA

MEASURES = ("selection", "arguments", "execution", "answer", "overall")
SHIPPED_SCORES = DATA / "eval" / "scores.json"


class Score(TypedDict):
    passed: int
    judged: int


Scores = dict[str, Score]  # By measure.


class VariantSummary(TypedDict):
    model: str
    scores: Scores
    by_language: dict[str, Scores]


Summary = dict[str, VariantSummary]  # By variant.


@cache
def shipped_summary() -> Summary:
    summary: Summary = json.loads(SHIPPED_SCORES.read_text(encoding="utf-8"))
    return summary


def share(score: Score) -> float | None:
    return score["passed"] / score["judged"] if score["judged"] else None


def fraction(score: Score) -> str:
    return f"{score['passed']}/{score['judged']}" if score["judged"] else "–"
