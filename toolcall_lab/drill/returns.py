"""What only the lesson page can judge, as it sees what `ask` returns or raises, and owns the tool."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from toolcall_lab.drill.faults import CONTROL, Script, whole_answer
from toolcall_lab.drill.report import Verdict, short
from toolcall_lab.drill.trial import Trial
from toolcall_lab.drill.twins import has_new_words, shows

# It differs from the tool's own result at both ends, for a loop that shortens results.
OTHER_RESULT = "#1002: lost (1 x Chair)!"
# Python raises these at a mistake in the code, whatever the model said.
SLIPS = "NameError", "UnboundLocalError", "AttributeError", "TypeError", "IndexError"
NO_CONTENT = re.compile(r"<.* at 0x\w+>")  # How an object prints when it does not say what it holds.
# The judge's words are for a process, and these are for a function.
REWORDED = {
    "crashed": "raised_untold",
    "crashed_later": "raised_later",
    "stopped_with_error": "raised",
    "half_answer": "half_returned",
    "withheld": "half_not_returned",
    "prints_nothing": "returns_nothing",
}


@dataclass(frozen=True)
class Call(Trial):
    """One call of `ask`."""

    returned: str | None = None  # As text. None if it did not return.
    raised: str = ""


Twin = Callable[[Script | None, str], Call]  # A run with no fault, on that script or with that result.


def review(fault: str, verdict: Verdict, call: Call, control: Call, twin: Twin, code: str) -> Verdict:
    error = call.raised.partition(":")[0]
    if verdict.mark == "passed":
        if error in SLIPS and not re.search(rf"\braise\s+{error}\b", code):
            return Verdict("failed", "slipped", {"error": short(call.raised)})
        if fault == CONTROL:
            return _loses_something(call, twin) or verdict
        if fault == "endless-loop" and not (call.crashed or has_new_words(call, control)):
            return Verdict("failed", "stopped_silently", {"count": len(call.turns)})
    values = verdict.values | {"error": short(call.raised)}
    values |= {"count": len(call.turns)} if verdict.why == "never_stopped" else {}
    return replace(verdict, why=REWORDED.get(verdict.why, verdict.why), values=values)


def _loses_something(control: Call, twin: Twin) -> Verdict | None:
    """What stays the same when the result or the answer changes cannot hold it, in any wrapping."""
    sent = [
        [m.text for turn in run.turns for m in turn.request.messages]
        for run in (control, twin(None, OTHER_RESULT))
    ]
    if sent[0] == sent[1]:
        return Verdict("failed", "result_lost", {"result": short(sent[0][-1])})
    returned = control.returned or ""
    if shows(replace(control, stdout=returned, stderr=""), control.model.whole_answer) or NO_CONTENT.search(
        returned
    ):
        return None
    return Verdict("failed", "answer_lost") if twin(whole_answer, "").returned == control.returned else None
