"""Marking one run, stage by stage. None means that a stage could not be judged, and is never a pass."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from toolcall_lab.course.evaluation.cases import Case, ExpectedCall
from toolcall_lab.course.evaluation.scores import MEASURES, Scores
from toolcall_lab.trace.transcript import CallRecord, Transcript


@dataclass(frozen=True)
class Marks:
    selection: bool | None = None
    arguments: bool | None = None
    execution: bool | None = None
    answer: bool | None = None

    @property
    def first_miss(self) -> str | None:
        return next((stage for stage, mark in vars(self).items() if mark is False), None)

    @property
    def overall(self) -> bool | None:
        return None if self.selection is None else self.first_miss is None


def mark(case: Case, run: Transcript) -> Marks:
    if run.ending in ("model_error", "cancelled"):
        return Marks()  # A server's trouble says nothing about its model.
    expected, asked = Counter(call.name for call in case.calls), Counter(call.name for call in run.calls)
    asked_for_all = expected <= asked
    relevant = [call for call in run.calls if call.name in expected]
    ran = [call for call in relevant if call.executed]
    held_back = any(call.outcome == "rejected" for call in relevant)
    return Marks(
        selection=asked_for_all and asked.keys() == expected.keys(),
        arguments=_all_matched(case, relevant) if expected and asked_for_all else None,
        execution=all(call.outcome in ("ok", "not_found") for call in ran) if ran else None,
        answer=None if held_back else _answer_mark(case, run.answer),
    )


def tally(marks: Iterable[Marks]) -> Scores:
    rows = [[getattr(each, measure) for measure in MEASURES] for each in marks]
    judged = {
        measure: [row[at] for row in rows if row[at] is not None] for at, measure in enumerate(MEASURES)
    }
    return {measure: {"passed": sum(column), "judged": len(column)} for measure, column in judged.items()}


def _all_matched(case: Case, calls: list[CallRecord]) -> bool:
    """Each expected call needs a call of its own. The strictest chooses first."""
    # When the data holds the answer, a tool that found nothing was asked the wrong thing.
    wrong = ("invalid_arguments", "not_found") if case.facts else ("invalid_arguments",)
    unclaimed = [call for call in calls if call.arguments is not None and call.outcome not in wrong]
    for expected in sorted(case.calls, key=lambda call: -len(call.arguments)):
        match = next((call for call in unclaimed if _fits(call, expected)), None)
        if match is None:
            return False
        unclaimed.remove(match)
    return True


def _fits(call: CallRecord, expected: ExpectedCall) -> bool:
    given = call.arguments or {}
    return call.name == expected.name and all(
        name in given and _plain(given[name]) == _plain(value) for name, value in expected.arguments.items()
    )


def _answer_mark(case: Case, answer: str | None) -> bool | None:
    if answer is None:
        return False
    return all(_plain(fact) in _plain(answer) for fact in case.facts) if case.facts else None


def _plain(value: object) -> str:
    return " ".join(str(value).split()).casefold()
