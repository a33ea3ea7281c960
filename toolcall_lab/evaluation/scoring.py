"""Marking one run, stage by stage. None means that a stage could not be judged, and is never a pass."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from toolcall_lab.evaluation.answers import answer_faults
from toolcall_lab.evaluation.arguments import expected_calls, fits
from toolcall_lab.evaluation.cases import Case, ExpectedCall
from toolcall_lab.evaluation.scores import MEASURES, STAGES, Score, Scores
from toolcall_lab.trace.transcript import CallRecord, Transcript

ABSENCE = re.compile(r"(?i)\b(?:no|not|nothing|none|unknown|cannot|unable)\b|n.t\b|없|않|못")


@dataclass(frozen=True)
class Marks:
    selection: bool | None = None
    arguments: bool | None = None
    execution: bool | None = None
    answer: bool | None = None
    needs_look: bool = False  # Matching text cannot mark the answer, and no person has.

    @property
    def stages(self) -> dict[str, bool | None]:
        return {stage: getattr(self, stage) for stage in STAGES}

    @property
    def first_miss(self) -> str | None:
        return next((stage for stage, mark in self.stages.items() if mark is False), None)

    @property
    def scored(self) -> bool:
        return self.selection is not None

    @property
    def overall(self) -> bool | None:
        """The right calls do not make an unjudged answer right."""
        return False if self.first_miss else self.answer

    def waits(self, measure: str) -> bool:
        """A run that missed an earlier stage is a miss overall, whatever its answer turns out to be."""
        return self.needs_look and (measure == "answer" or (measure == "overall" and not self.first_miss))


def mark(case: Case, run: Transcript) -> Marks:
    if run.ending in ("model_error", "cancelled") or (run.ended and run.ended.cause == "seconds"):
        return Marks()  # A server's trouble says nothing about its model.
    expected, asked = Counter(call.name for call in case.calls), Counter(call.name for call in run.calls)
    asked_for_all = expected <= asked
    relevant = [call for call in run.calls if call.name in expected]
    ran = [call for call in relevant if call.executed]
    answer, needs_look = (None, False) if rejected_calls(case, run) else _answer_mark(case, run)
    return Marks(
        selection=asked_for_all and asked.keys() == expected.keys() and not has_extra_calls(case, run),
        arguments=unmatched_call(case, run) is None if expected and asked_for_all else None,
        execution=all(call.outcome in ("ok", "not_found") for call in ran) if ran else None,
        answer=answer,
        needs_look=needs_look,
    )


def tally(marks: Iterable[Marks]) -> Scores:
    rows = list(marks)

    def score(measure: str) -> Score:
        judged = [mark for each in rows if (mark := getattr(each, measure)) is not None]
        waiting = sum(each.waits(measure) for each in rows)
        return {"passed": sum(judged), "judged": len(judged), "needs_look": waiting}

    return {measure: score(measure) for measure in MEASURES}


def rejected_calls(case: Case, run: Transcript) -> list[CallRecord]:
    """Expected calls that nobody was there to approve. Without their results no answer can be right."""
    expected = {call.name for call in case.calls}
    return [call for call in run.calls if call.name in expected and call.outcome == "rejected"]


def has_extra_calls(case: Case, run: Transcript) -> bool:
    """More calls of a tool than expected, unless they are further tries at an expected one."""
    expected = expected_calls(case)
    for name, wanted in Counter(call.name for call in expected).items():
        replies = [
            [call for call in reply.calls if call.name == name and call.outcome != "invalid_arguments"]
            for reply in run.model_calls
        ]
        calls = [call for reply in replies for call in reply]
        succeeded = [json.dumps(call.arguments, sort_keys=True) for call in calls if call.outcome == "ok"]
        are_tries = (
            all(any(fits(call, each, case) for each in expected) for call in calls)
            and all(len(reply) <= wanted for reply in replies)  # A further try follows a result.
            and len(set(succeeded)) == len(succeeded)
        )
        if len(calls) > wanted and not are_tries:
            return True
    return False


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


def _answer_mark(case: Case, run: Transcript) -> tuple[bool | None, bool]:
    """The mark, and whether it needs a look."""
    faults = [] if run.answer is None else list(answer_faults(case, run, run.answer))
    if run.answer is None or any(fault.is_certain for fault in faults):
        return False, False
    return True if case.required and not faults else None, bool(faults)
