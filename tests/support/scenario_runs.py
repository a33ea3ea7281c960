"""Running a scenario to its end, and holding it to its `expect` block."""

from dataclasses import replace

from toolcall_lab.course.prepare import scenario_spec
from toolcall_lab.runs.run import Run


def finish(scenario, **options):
    """Go through every pause. `decisions` answers each approval: approve, reject, or edited arguments."""
    run = Run(replace(scenario_spec(scenario, **options), pause_before=())).start()
    decisions = list(scenario.expect.get("decisions", []))
    while (transcript := run.wait()).paused:
        pause = transcript.event_count
        if transcript.paused.kind == "attach_ids":
            attach = scenario.expect.get("attach", "own")
            ids = {
                call.id: {"own": call.id, "wrong": "call_0000", "none": None}[attach]
                for call in transcript.calls
            }
            run.pauses.attach_ids(pause, ids)
        elif not decisions:
            break
        elif (decision := decisions.pop(0)) == "reject":
            run.pauses.reject(pause)
        else:
            run.pauses.approve(pause, None if decision == "approve" else decision)
    return run, transcript


def facts(run, transcript):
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
        "bookings": len(run.spec.configurable["tool_context"].ledger),
    }


def texts(transcript):
    """What `<name>_has` and `<name>_lacks` search."""
    return {
        "answer": transcript.answer or "",
        "results": "\n".join(call.result_text or "" for call in transcript.calls),
        "first_request": transcript.model_calls[0].request.body,
        "last_request": transcript.model_calls[-1].request.body,
        "detail": transcript.ended.detail if transcript.ended else "",
    }
