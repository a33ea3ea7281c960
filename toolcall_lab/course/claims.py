"""Running a scenario to its end, and holding it to its `expect` block."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, cast

from toolcall_lab.course.prepare import scenario_spec
from toolcall_lab.course.scenarios import Scenario
from toolcall_lab.runs.run import Run
from toolcall_lab.trace.transcript import Transcript
from tools.context import ToolContext


def broken_claims(scenario: Scenario) -> Iterator[tuple[str, object, object]]:
    """Each claim that a real run does not bear out, with what it says and what was found."""
    run, transcript = finish(scenario)
    claims = scenario.expect.model_dump(exclude_unset=True, exclude={"decisions", "attach"})
    for claim, expected in claims.items():
        where, _, verb = claim.rpartition("_")
        if verb in ("has", "lacks"):
            text = texts(transcript)[where]
            if missed := [phrase for phrase in expected if (str(phrase) in text) != (verb == "has")]:
                yield claim, missed, text
        elif (found := facts(run, transcript)[claim]) != expected:
            yield claim, expected, found


def finish(scenario: Scenario, **options: Any) -> tuple[Run, Transcript]:
    """Go through every pause. `decisions` answers each approval: approve, reject, or edited arguments."""
    run = Run(replace(scenario_spec(scenario, **options), pause_before=())).start()
    decisions = list(scenario.expect.decisions)
    while paused := (transcript := run.wait()).paused:
        pause = transcript.event_count
        if paused.kind == "attach_ids":
            ids = {
                call.id: {"own": call.id, "wrong": "call_0000", "none": None}[scenario.expect.attach]
                for call in transcript.calls
            }
            run.pauses.attach_ids(pause, ids)
        elif not decisions:
            break
        elif (decision := decisions.pop(0)) == "reject":
            run.pauses.reject(pause)
        else:
            run.pauses.approve(pause, decision if isinstance(decision, dict) else None)
    return run, transcript


def facts(run: Run, transcript: Transcript) -> dict[str, object]:
    calls, model_calls = transcript.calls, transcript.model_calls
    return {
        "ending": transcript.ending,
        "cause": transcript.ended and transcript.ended.cause,
        "model_calls": len(model_calls),
        "tools_run": transcript.tools_run,
        "calls": [call.name for call in calls],
        "outcomes": [call.outcome for call in calls],
        "finish_reasons": [model_call.finish_reason for model_call in model_calls],
        "repairs": sorted({repair for m in model_calls if m.response for repair in m.response.repairs}),
        "bookings": len(cast(ToolContext, run.spec.configurable["tool_context"]).ledger),
    }


def texts(transcript: Transcript) -> dict[str, str]:
    """What `<name>_has` and `<name>_lacks` search."""
    requests = [call.request.body for call in transcript.model_calls] or [""]
    return {
        "answer": transcript.answer or "",
        "results": "\n".join(call.result_text or "" for call in transcript.calls),
        "first_request": requests[0],
        "last_request": requests[-1],
        "detail": transcript.ended.detail if transcript.ended else "",
    }
