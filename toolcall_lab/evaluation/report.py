"""An evaluation's results: totals, the reason for each miss, and a spreadsheet."""

import json
from collections.abc import Iterable
from pathlib import Path

from toolcall_lab.analysis.findings import findings
from toolcall_lab.analysis.summary import explain
from toolcall_lab.evaluation.answers import answer_faults
from toolcall_lab.evaluation.arguments import fits
from toolcall_lab.evaluation.cases import ExpectedCall
from toolcall_lab.evaluation.errors import EvaluationError
from toolcall_lab.evaluation.job import Attempt, Evaluation
from toolcall_lab.evaluation.scores import MEASURES, Summary, VariantSummary
from toolcall_lab.evaluation.scoring import tally, unmatched_call
from toolcall_lab.evaluation.variants import Variant
from toolcall_lab.spreadsheet import csv_file
from toolcall_lab.text import Language, say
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
    """Why the scores cover less than the whole set, or were not saved."""
    stop = evaluation.stopped_by
    if isinstance(stop, EvaluationError):
        why = stop.message(language)
    elif evaluation.scored == evaluation.total:
        return None
    elif stop is None:
        why = say("evaluate.server_errors", language)
    elif stop.ending == "cancelled" or stop.cause == "off_recording":
        why = say(f"evaluate.{stop.cause or stop.ending}", language)
    else:
        why = f"{explain(stop, language)} {stop.detail}".strip()
    return f"{say('evaluate.incomplete', language, scored=evaluation.scored, total=evaluation.total)} {why}"


def waiting(evaluation: Evaluation, language: Language) -> str:
    seconds = round(evaluation.server.seconds_to_wait)
    return say("evaluate.waiting", language, seconds=seconds) if seconds else ""


def footnote(evaluation: Evaluation, language: Language) -> str:
    unjudged = sum(each.marks.scored and each.marks.overall is None for each in evaluation.attempts)
    note = say("evaluate.denominators", language)
    return f"{note} {say('evaluate.unjudged', language, count=unjudged)}" if unjudged else note


def why_missed(attempt: Attempt, language: Language) -> str:
    """What the case expected at the first stage that failed, against what happened."""
    case, run, stage = attempt.case, attempt.run, attempt.marks.first_miss
    nothing = say("evaluate.no_tool", language)
    if stage is None:
        return ""
    if stage == "selection":
        expected, asked = (", ".join(call.name for call in calls) for calls in (case.calls, run.calls))
        return say("evaluate.missed_calls", language, expected=expected or nothing, asked=asked or nothing)
    if stage == "arguments" and (unmatched := unmatched_call(case, run)):
        if any(call.outcome == "not_found" and fits(call, unmatched, case) for call in run.calls):
            return say("evaluate.missed_search", language, asked=_calls(run.calls))
        return say("evaluate.missed_calls", language, expected=_calls([unmatched]), asked=_calls(run.calls))
    if stage == "execution":
        outcomes = ", ".join(f"{call.name}: {call.outcome}" for call in run.calls if call.executed)
        return say("evaluate.missed_execution", language, outcomes=outcomes)
    if run.answer is None:
        assert run.ended
        return explain(run.ended, language)
    faults = answer_faults(case, run, run.answer)
    return " ".join(say(f"evaluate.answer_{fault.kind}", language, quote=fault.quote) for fault in faults)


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
                *(_calls(run.calls), run.ending or "", run.answer or ""),
                "|".join(finding.kind for finding in findings(run)),
                why_missed(attempt, language),
            ]
        )
    return csv_file(rows)


def is_results_csv(path: Path) -> bool:
    """Also after a spreadsheet has saved it again."""
    with path.open("rb") as file:
        return b"why_missed" in file.readline(1_000)


def _calls(calls: Iterable[CallRecord | ExpectedCall]) -> str:
    return ", ".join(f"{call.name} {json.dumps(call.arguments, ensure_ascii=False)}" for call in calls)
