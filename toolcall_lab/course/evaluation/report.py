"""An evaluation's results: totals, the reason for each miss, and a spreadsheet."""

import json
from collections.abc import Iterable

from toolcall_lab.course.evaluation.cases import ExpectedCall
from toolcall_lab.course.evaluation.job import Attempt, Evaluation
from toolcall_lab.course.evaluation.scores import MEASURES, Summary, VariantSummary
from toolcall_lab.course.evaluation.scoring import tally
from toolcall_lab.course.evaluation.variants import Variant
from toolcall_lab.spreadsheet import csv_file
from toolcall_lab.text import Language, say
from toolcall_lab.trace.findings import findings
from toolcall_lab.trace.summary import explain
from toolcall_lab.trace.transcript import CallRecord

VERDICTS = {True: "pass", False: "miss", None: "not judged"}


def summary(evaluation: Evaluation) -> Summary:
    def of(variant: Variant) -> VariantSummary:
        attempts = [attempt for attempt in evaluation.attempts if attempt.variant is variant]
        languages = dict.fromkeys(attempt.case.language for attempt in attempts)
        return {
            "model": variant.source.model,
            "scores": tally(attempt.marks for attempt in attempts),
            "by_language": {
                language: tally(attempt.marks for attempt in attempts if attempt.case.language == language)
                for language in languages
            },
        }

    return {variant.name: of(variant) for variant in evaluation.variants}


def shortfall(evaluation: Evaluation, language: Language) -> str | None:
    """Why the scores cover less than the whole set, if they do."""
    scored = sum(attempt.marks.overall is not None for attempt in evaluation.attempts)
    counts = say("evaluate.incomplete", language, scored=scored, total=evaluation.total)
    ended = evaluation.stopped_by
    if ended is None:
        return None if scored == evaluation.total else f"{counts} {say('evaluate.server_errors', language)}"
    if ended.ending == "cancelled":
        return f"{counts} {say('evaluate.cancelled', language)}"
    cause = (
        say("evaluate.off_recording", language)
        if ended.cause == "off_recording"
        else explain(ended, language)
    )
    return " ".join(filter(None, [counts, cause, ended.detail]))


def why_missed(attempt: Attempt, language: Language) -> str:
    """What the case expected at the first stage that failed, against what happened."""
    case, run, stage = attempt.case, attempt.run, attempt.marks.first_miss
    nothing = say("evaluate.no_tool", language)
    if stage in ("selection", "arguments"):
        expected, asked = (
            _calls(each, with_arguments=stage == "arguments") for each in (case.calls, run.calls)
        )
        if stage == "arguments" and any(call.outcome == "not_found" for call in run.calls) and case.facts:
            return say("evaluate.missed_search", language, asked=asked)
        return say("evaluate.missed_calls", language, expected=expected or nothing, asked=asked or nothing)
    if stage == "execution":
        outcomes = ", ".join(f"{call.name}: {call.outcome}" for call in run.calls if call.executed)
        return say("evaluate.missed_execution", language, outcomes=outcomes)
    if run.answer is None:
        assert run.ended
        return explain(run.ended, language)
    return say("evaluate.missed_answer", language, facts=", ".join(case.facts))


def results_csv(evaluation: Evaluation, language: Language) -> bytes:
    header = ["id", "language", "variant", "source", "model", "question", *MEASURES]
    rows = [[*header, "calls", "ending", "answer_text", "findings", "why_missed"]]
    for attempt in evaluation.attempts:
        case, variant, run = attempt.case, attempt.variant, attempt.run
        rows.append(
            [
                *(
                    case.id,
                    case.language,
                    variant.name,
                    variant.source.kind,
                    variant.source.model,
                    case.question,
                ),
                *(VERDICTS[getattr(attempt.marks, measure)] for measure in MEASURES),
                *(_calls(run.calls, with_arguments=True), run.ending or "", run.answer or ""),
                "|".join(finding.kind for finding in findings(run)),
                why_missed(attempt, language) if attempt.marks.first_miss else "",
            ]
        )
    return csv_file(rows)


def _calls(calls: Iterable[CallRecord | ExpectedCall], *, with_arguments: bool) -> str:
    return ", ".join(
        f"{call.name} {json.dumps(call.arguments, ensure_ascii=False)}" if with_arguments else call.name
        for call in calls
    )
