"""A run as the JSON object that `ask --json` prints."""

from typing import Any

from toolcall_lab.text import Language, catalog, say
from toolcall_lab.trace.events import Ended, Ending
from toolcall_lab.trace.transcript import CallRecord, ModelCall, Transcript

STOP_FIELDS = {
    "chat": "finish_reason",
    "responses": "status",
    "anthropic": "stop_reason",
    "gemini": "finishReason",
    "ollama": "done_reason",
}
RESPONSE_STATUSES = "completed", "incomplete", "failed", "cancelled"


def summarise(run: Transcript, language: Language = "en") -> dict[str, Any]:
    ended, started = run.ended, run.started
    return {
        "ending": run.ending,
        "answer": run.answer,
        "error": _error(ended, run, language) if ended else None,
        "cause": ended.cause if ended else None,
        "source": started.source if started else None,
        "model": started.model if started else None,
        "loop": started.loop if started else None,
        "format": run.model_calls[-1].request.format if run.model_calls else None,
        "model_calls": len(run.model_calls),
        "tools_run": None if run.is_watched and not run.tools_seen else run.tools_run,
        "tokens": run.tokens,
        "seconds": run.seconds,
        "notices": [
            {"kind": notice.kind, "call_id": notice.call_id, "quote": notice.quote}
            for call in run.model_calls
            for notice in call.notices
        ],
        "replies": [
            _reply(call, run) for call in run.model_calls if call.complete or call.text or call.calls
        ],
    }


def ending_after(last: ModelCall) -> Ending:
    """The loop came to its end; that alone does not make the last reply an answer."""
    response = last.response
    assert response
    if response.refusal is not None:
        return "refused"
    if "call_dropped" in response.repairs:
        return "no_answer"
    if response.cut_off:
        return "truncated"
    if last.calls:
        waiting = any(call.arguments is not None and not call.result for call in last.calls)
        return "paused" if waiting else "no_answer"
    return "answered" if last.text.strip() and "call_in_text" not in response.repairs else "no_answer"


def stop_fields(model_call: ModelCall) -> list[tuple[str, str | None]]:
    """Why the reply stopped, under its format's own names. Responses gives the cause beside the status."""
    format, reason = model_call.request.format, model_call.finish_reason
    if format == "responses" and reason and reason not in RESPONSE_STATUSES:
        return [("status", "incomplete"), ("reason", reason)]
    return [(STOP_FIELDS[format], reason)]


def stop_text(model_call: ModelCall) -> str:
    return ", ".join(f"{field}: {value or 'null'}" for field, value in stop_fields(model_call))


def explain(ended: Ended, language: Language, *, watched: bool = False) -> str:
    """Why the run ended and, after an error, what to do about it. Our settings do not reach an agent."""
    name = ended.cause or ended.ending
    if watched and f"why_{name}" in catalog("watch"):
        return say(f"watch.why_{name}", language)
    return say(f"cause.{name}" if ended.cause else f"ending.{name}", language)


def _error(ended: Ended, run: Transcript, language: Language) -> str | None:
    if not (ended.cause or ended.detail):
        return None
    return "\n".join(filter(None, [explain(ended, language, watched=run.is_watched), ended.detail]))


def _runs(call: CallRecord) -> list[dict[str, Any]]:
    return [{"arguments": each.arguments, "seconds": each.seconds} for each in call.runs]


def _reply(model_call: ModelCall, run: Transcript) -> dict[str, Any]:
    response = model_call.response
    return {
        "finish_reason": model_call.finish_reason,
        "text": model_call.text,
        "reasoning": model_call.reasoning,
        "provider_calls": [
            {"name": call.name, "arguments": call.written, "result": call.result}
            for call in model_call.provider_calls
        ],
        "refusal": response.refusal if response else None,
        "repairs": list(response.repairs) if response else [],
        "calls": [
            {
                "id": call.id,
                "name": call.name,
                "arguments": call.arguments,
                "edited_arguments": call.edit.arguments if call.edit else None,
                "executed": run.executed(call),
                **({"runs": _runs(call)} if run.is_watched else {}),
                "outcome": call.outcome,
                "result": call.result_text,
            }
            for call in model_call.calls
        ],
    }
