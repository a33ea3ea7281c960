"""The six places to look when a run goes wrong, in the order that a question passes them."""

from dataclasses import dataclass
from typing import Literal

from toolcall_lab.analysis.findings import Kind, findings, last_turn
from toolcall_lab.analysis.summary import explain, stop_text
from toolcall_lab.text import Language, say
from toolcall_lab.trace.events import Prompt
from toolcall_lab.trace.transcript import CallRecord, ModelCall, Transcript

Place = Literal["input", "reply", "ran", "result", "next_request", "ending"]
Status = Literal["fine", "look", "not_reached", "unseen"]

PLACES: dict[Kind, Place] = {
    "answered_without_tool": "reply",
    "unknown_tool": "reply",
    "invalid_arguments": "reply",
    "invented_argument": "reply",
    "repeated_failure": "reply",
    "instruction_followed": "result",
    "tool_failed": "result",
    "ran_twice": "ran",
    "ran_again": "ran",
    "other_arguments": "ran",
    "ran_after_cut": "ran",
    "empty_result": "result",
    "result_cut": "result",
    "missing_reply": "next_request",
    "forgotten_turn": "next_request",
    "missing_result": "next_request",
    "rewritten_history": "next_request",
    "completed_call": "next_request",
    "unsupported_value": "ending",
    "unused_result": "ending",
    "failure_as_absence": "ending",
}
MAX_LISTED = 6


@dataclass(frozen=True)
class Checkpoint:
    place: Place
    status: Status
    fact: str


def checkpoints(run: Transcript, language: Language) -> list[Checkpoint]:
    turn = last_turn(run)
    # A reply that broke off, and was asked for again, asked for nothing.
    turn = [each for each in turn if each.complete or each is turn[-1] or any(c.runs for c in each.calls)]
    calls = [call for model_call in turn for call in model_call.calls]
    seen: dict[Place, tuple[Status, str]] = {
        "input": _input(run, language),
        "reply": _reply(turn, calls, language),
        "ran": _ran(calls, run, language),
        "result": _result(calls, language),
        "next_request": _next_request(turn, run, language),
        "ending": _ending(run, language),
    }
    suspect = {PLACES[finding.kind] for finding in findings(run)}
    return [
        Checkpoint(place, "look" if place in suspect else status, fact)
        for place, (status, fact) in seen.items()
    ]


def _input(run: Transcript, language: Language) -> tuple[Status, str]:
    tools = [tool.name for tool in run.started.tools] if run.started else []
    prompts = [entry for entry in run.entries if isinstance(entry, Prompt)]
    if prompts and prompts[-1].forgot:
        return "look", say("finding.fact_forgot", language)
    if not tools:
        return "look", say("finding.fact_no_tools", language)
    return "fine", say("finding.fact_tools", language, names=_listed(tools))


def _reply(turn: list[ModelCall], calls: list[CallRecord], language: Language) -> tuple[Status, str]:
    whole = [model_call for model_call in turn if model_call.complete and model_call.response]
    replies = [model_call.response for model_call in whole if model_call.response]
    if not replies:
        return "not_reached", say("finding.fact_no_reply", language)
    status: Status = (
        "look" if any(reply.cut_off or reply.refusal is not None for reply in replies) else "fine"
    )
    if not calls:
        return status, say("finding.fact_no_call", language, reason=stop_text(whole[-1]))
    return status, say("finding.fact_calls", language, names=_listed([call.name for call in calls]))


def _ran(calls: list[CallRecord], run: Transcript, language: Language) -> tuple[Status, str]:
    if not calls:
        return "not_reached", say("finding.fact_nothing_to_run", language)
    ran, unknown = sum(call.executed for call in calls), sum(run.executed(call) is None for call in calls)
    if unknown and not ran:
        return "unseen", say("finding.fact_unseen", language)
    if unknown:
        return "unseen", say("finding.fact_partly_seen", language, ran=ran, asked=len(calls), unknown=unknown)
    fact = say("finding.fact_ran", language, ran=ran, asked=len(calls))
    if ran == len(calls):
        return "fine", fact
    waiting = run.ending == "paused" and all(call.executed or not call.result for call in calls)
    return ("fine" if ran else "not_reached") if waiting else "look", fact


def _result(calls: list[CallRecord], language: Language) -> tuple[Status, str]:
    outcomes: list[str] = [call.outcome or "returned" for call in calls if call.result]
    if not outcomes:
        return "not_reached", say("finding.fact_no_result", language)
    status: Status = "fine" if set(outcomes) <= {"ok", "not_found", "returned"} else "look"
    return status, say("finding.fact_outcomes", language, outcomes=_listed(outcomes))


def _next_request(turn: list[ModelCall], run: Transcript, language: Language) -> tuple[Status, str]:
    owed = [call for model_call in turn[:-1] for call in model_call.calls]
    if not owed:
        return "not_reached", say("finding.fact_no_next_request", language)
    sent = {message.call_id for message in turn[-1].request.messages if message.role == "tool"}
    carried = len(sent.intersection(call.id for call in owed))
    if run.is_watched:  # Its last request may not repeat them, and its calls may have no IDs.
        carried = sum(bool(call.result) for call in owed)
    fact = say("finding.fact_carried", language, carried=carried, asked=len(owed))
    return "fine" if carried == len(owed) else "look", fact


def _ending(run: Transcript, language: Language) -> tuple[Status, str]:
    if not run.ended or run.ending == "paused":
        return "not_reached", say("finding.fact_waiting" if run.ending else "finding.fact_going_on", language)
    why = explain(run.ended, language, watched=run.is_watched)
    return "fine" if run.answer else "look", f"{run.ending}: {why}"


def _listed(names: list[str]) -> str:
    more = [f"+{len(names) - MAX_LISTED}"] if len(names) > MAX_LISTED else []
    return ", ".join([*names[:MAX_LISTED], *more])
