"""The first point at which two runs of one question part ways."""

from itertools import zip_longest

from toolcall_lab.text import Language, say
from toolcall_lab.trace.transcript import CallRecord, ModelCall, Transcript


def first_difference(
    left: Transcript, right: Transcript, language: Language, names: tuple[str, str] | None = None
) -> str | None:
    """A sentence, or None when requests, replies, results and endings are all the same."""
    left_name, right_name = names or (
        say("difference.manual", language),
        say("difference.prebuilt", language),
    )

    def word(key: str, **values: object) -> str:
        return say(f"difference.{key}", language, left=left_name, right=right_name, **values)

    for one, other in zip_longest(left.model_calls, right.model_calls):
        if one is None or other is None:
            went_on, stopped = (right_name, left) if one is None else (left_name, right)
            return word("extra_call", number=(one or other).number, went_on=went_on, ending=stopped.ending)
        if one.request.body != other.request.body:
            return word("request", number=one.number, field=_differing_field(one, other))
        if _said(one) != _said(other):
            return word("reply", number=one.number)
        for mine, theirs in zip(one.calls, other.calls, strict=True):
            call = f"{mine.number} ({mine.name})"
            if (mine.edit and mine.edit.arguments) != (theirs.edit and theirs.edit.arguments):
                return word("arguments", call=call)
            if (mine.executed, mine.outcome) != (theirs.executed, theirs.outcome):
                return word(
                    "fate", call=call, one=_fate(mine, left, language), other=_fate(theirs, right, language)
                )
            if mine.result_text != theirs.result_text:
                return word("result", call=call)
    if left.ending != right.ending:
        return word("ending", one=left.ending, other=right.ending)
    return None


def measures(left: Transcript, right: Transcript, language: Language) -> list[tuple[str, str, str]]:
    """Rows of a label and what each run has for it."""

    def facts(run: Transcript) -> dict[str, object]:
        return {
            "calls": ", ".join(call.name for call in run.calls) or "–",
            "results": ", ".join(call.outcome or "–" for call in run.calls) or "–",
            "ending_label": run.ending or "…",
            "model_calls": len(run.model_calls),
            "tools_run": run.tools_run,
            "tokens": f"{run.tokens:,}",
            "time": f"{run.seconds:.2f} s",
        }

    mine, theirs = facts(left), facts(right)
    return [(say(f"difference.{name}", language), str(mine[name]), str(theirs[name])) for name in mine]


def _said(model_call: ModelCall) -> object:
    return model_call.text, [(call.id, call.name, call.arguments) for call in model_call.calls]


def _differing_field(one: ModelCall, other: ModelCall) -> str:
    parts = ("format", "messages", "tools", "tool_choice", "stream")
    return next(
        (name for name in parts if getattr(one.request, name) != getattr(other.request, name)), "JSON"
    )


def _fate(call: CallRecord, run: Transcript, language: Language) -> str:
    ran = "ran" if call.executed else "did_not_run"
    if call.outcome:
        return say(f"difference.{ran}_result", language, outcome=call.outcome)
    return say(f"difference.{ran}_no_result", language, ending=run.ending)
