"""Marking one run, stage by stage. None means that a stage could not be judged, and is never a pass."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from toolcall_lab.evaluation.answers import answer_faults
from toolcall_lab.evaluation.arguments import expected_calls, fits
from toolcall_lab.evaluation.cases import Case, ExpectedCall
from toolcall_lab.evaluation.scores import MEASURES, Scores
from toolcall_lab.trace.transcript import Transcript

ABSENCE = re.compile(r"(?i)\b(?:no|not|nothing|none|unknown|cannot|unable)\b|n.t\b|없|않|못")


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
    def scored(self) -> bool:
        return self.selection is not None

    @property
    def overall(self) -> bool | None:
        """The right calls do not make an unjudged answer right."""
        return False if self.first_miss else self.answer


def mark(case: Case, run: Transcript) -> Marks:
    if run.ending in ("model_error", "cancelled") or (run.ended and run.ended.cause == "seconds"):
        return Marks()  # A server's trouble says nothing about its model.
    expected, asked = Counter(call.name for call in case.calls), Counter(call.name for call in run.calls)
    asked_for_all = expected <= asked
    relevant = [call for call in run.calls if call.name in expected]
    ran = [call for call in relevant if call.executed]
    held_back = any(call.outcome == "rejected" for call in relevant)
    return Marks(
        selection=asked_for_all and asked.keys() == expected.keys(),
        arguments=unmatched_call(case, run) is None if expected and asked_for_all else None,
        execution=all(call.outcome in ("ok", "not_found") for call in ran) if ran else None,
        answer=None if held_back else _answer_mark(case, run),
    )


def tally(marks: Iterable[Marks]) -> Scores:
    rows = [[getattr(each, measure) for measure in MEASURES] for each in marks]
    judged = {
        measure: [row[at] for row in rows if row[at] is not None] for at, measure in enumerate(MEASURES)
    }
    return {measure: {"passed": sum(column), "judged": len(column)} for measure, column in judged.items()}


def unmatched_call(case: Case, run: Transcript) -> ExpectedCall | None:
    """Each expected call needs a call of its own. The strictest chooses first."""
    unclaimed = [call for call in run.calls if call.outcome != "invalid_arguments"]
    for expected in sorted(expected_calls(case), key=lambda call: -len(call.arguments)):
        fitting = [call for call in unclaimed if fits(call, expected, case)]
        if _expects_data(case, expected):
            fitting = [call for call in fitting if call.outcome != "not_found"]
        if not fitting:
            return expected
        unclaimed.remove(fitting[0])
    return None


def _expects_data(case: Case, expected: ExpectedCall) -> bool:
    """If the model chooses the words and the data holds the answer, finding nothing means the wrong words."""
    wanted = " ".join(sum(case.required, ()))
    return bool(wanted) and expected.arguments.keys() <= {"max_results"} and not ABSENCE.search(wanted)


def _answer_mark(case: Case, run: Transcript) -> bool | None:
    if run.answer is None or any(answer_faults(case, run, run.answer)):
        return False
    return True if case.required else None
