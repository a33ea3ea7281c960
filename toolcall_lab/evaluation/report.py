"""An evaluation's results: totals, the reason for each miss, and a spreadsheet."""

import json
from collections.abc import Iterable
from pathlib import Path

from toolcall_lab.analysis.findings import findings
from toolcall_lab.analysis.summary import explain
from toolcall_lab.evaluation.answers import answer_faults
from toolcall_lab.evaluation.arguments import expected_calls, fits
from toolcall_lab.evaluation.cases import ExpectedCall
from toolcall_lab.evaluation.errors import EvaluationError
from toolcall_lab.evaluation.job import Evaluation
from toolcall_lab.evaluation.scoreboard import Attempt, Scoreboard
from toolcall_lab.evaluation.scores import MEASURES, Summary, VariantSummary
from toolcall_lab.evaluation.scoring import Marks, has_extra_calls, rejected_calls, tally, unmatched_call
from toolcall_lab.evaluation.variants import Variant
from toolcall_lab.spreadsheet import csv_file
from toolcall_lab.text import Language, say
from toolcall_lab.trace.transcript import CallRecord

VERDICTS = {True: "pass", False: "miss", None: "not judged"}


def summary(evaluation: Scoreboard) -> Summary:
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


def shortfall(evaluation: Scoreboard, language: Language) -> str | None:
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


def footnote(evaluation: Scoreboard, language: Language) -> str:
    """What the totals leave out, each with its own cause."""
    attempts = evaluation.attempts
    unjudged = [each for each in attempts if each.marks.scored and each.marks.overall is None]
    rejected = [calls for each in attempts if (calls := rejected_calls(each.case, each.run))]
    counts = {
        "looks": sum(each.marks.needs_look for each in attempts),
        "settled_count": sum(each.settled for each in attempts),
        "rejected_own" if evaluation.archive.notes.own_tools else "rejected_sample": len(rejected),
        "unjudged": sum(not (each.case.required or each.marks.needs_look) for each in unjudged),
    }
    flags = " ".join(sorted({f"--allow {call.name}" for calls in rejected for call in calls}))
    notes = [
        say(f"evaluate.{name}", language, count=count, flags=flags) for name, count in counts.items() if count
    ]
    return " ".join([say("evaluate.denominators", language), *notes])


def why_look(attempt: Attempt, language: Language) -> str:
    """What a person has to judge, or has judged."""
    return _faults(attempt, language, certain=False) if attempt.marks.needs_look or attempt.settled else ""


def why_missed(attempt: Attempt, language: Language) -> str:
    """What the case expected at the first stage that failed, against what happened."""
    case, run, stage = attempt.case, attempt.run, attempt.marks.first_miss
    nothing = say("evaluate.no_tool", language)
    if stage is None:
        return ""
    if stage == "selection" and has_extra_calls(case, run):
        expected = _calls(expected_calls(case))
        return say("evaluate.missed_extra", language, expected=expected, asked=_calls(run.calls))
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
    if attempt.settled:
        return say("evaluate.settled_miss", language)
    return _faults(attempt, language, certain=True)


def results_csv(evaluation: Scoreboard, language: Language) -> bytes:
    header = ["id", "language", "variant", "source", "model", "question", *MEASURES]
    rows = [[*header, "calls", "ending", "answer_text", "findings", "why_missed", "why_look", "settled"]]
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
                *(_verdict(attempt.marks, measure) for measure in MEASURES),
                *(_calls(run.calls), run.ending or "", run.answer or ""),
                "|".join(finding.kind for finding in findings(run)),
                why_missed(attempt, language),
                why_look(attempt, language),
                "by a person" if attempt.settled else "",
            ]
        )
    return csv_file(rows)


def is_results_csv(path: Path) -> bool:
    """Also after a spreadsheet has saved it again."""
    with path.open("rb") as file:
        return b"why_missed" in file.readline(1_000)


def _verdict(marks: Marks, measure: str) -> str:
    return "needs a look" if marks.waits(measure) else VERDICTS[getattr(marks, measure)]


def _faults(attempt: Attempt, language: Language, *, certain: bool) -> str:
    return " ".join(
        say(f"evaluate.answer_{fault.kind}", language, quote=fault.quote)
        for fault in answer_faults(attempt.case, attempt.run, attempt.run.answer or "")
        if fault.is_certain == certain
    )


def _calls(calls: Iterable[CallRecord | ExpectedCall]) -> str:
    return ", ".join(f"{call.name} {json.dumps(call.arguments, ensure_ascii=False)}" for call in calls)
