"""Totals, and the shipped measurement of them. This module is light enough for a lesson to import."""

import json
from functools import cache
from typing import TypedDict

from toolcall_lab.paths import DATA

STAGES = ("selection", "arguments", "execution", "answer")
MEASURES = (*STAGES, "overall")
SHIPPED_SCORES = DATA / "eval" / "scores.json"


class Score(TypedDict):
    passed: int
    judged: int
    needs_look: int  # In neither of the other two.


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
    """Such as 21/46, or 21/46 +2? when two more need a look."""
    judged = f"{score['passed']}/{score['judged']}" if score["judged"] else "–"
    return f"{judged} +{score['needs_look']}?" if score["needs_look"] else judged
