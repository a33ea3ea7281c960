"""Each fault of the drill: the model's replies, and where the course teaches it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from toolcall_lab.formats.protocol import Format
from toolcall_lab.sources import faults as staged
from toolcall_lab.sources.faults import Aim
from toolcall_lab.sources.script import ScriptedReply
from toolcall_lab.trace.events import Request

CONTROL = "one-call"
# Their verdicts need no probe, which would double their time before Python 3.12.
LONG_FAULTS = "endless-loop", "long-history"
SIGNATURE = "ZHJpbGwtc2lnbmF0dXJl"
REFUSAL = "drill.says_no"  # The model words it.
# Uneven, so that a window of any fixed size sooner or later cuts between a call and its result.
CALLS_IN_EACH_TURN = 1, 2, 1, 3, 2, 1, 2, 3, 1, 1, 2, 4, 1, 2, 1, 3, 2, 1

Script = Callable[[Aim], list[ScriptedReply]]


@dataclass(frozen=True)
class Fault:
    script: Script  # Its last reply is the fault.
    lesson: str
    section: int  # Counts the lesson's headings from 1.
    can_happen: Callable[[Format, Request], bool] = lambda form, request: True


def _after_a_call(reply: ScriptedReply) -> Script:
    return lambda aim: [ScriptedReply(calls=(aim.call,)), reply]


def whole_answer(aim: Aim) -> list[ScriptedReply]:
    """The twin of `cut-off-answer`: the same words, with an ordinary stop reason."""
    return _after_a_call(ScriptedReply(aim.text))(aim)


FAULTS: dict[str, Fault] = {
    "one-call": Fault(staged.FAULTS["one-call"], "manual-execution", 1),
    "parallel-calls": Fault(staged.FAULTS["parallel-calls"], "manual-execution", 2),
    "text-with-call": Fault(staged.FAULTS["text-with-call"], "bind-tools", 2),
    "unknown-tool": Fault(staged.FAULTS["unknown-tool"], "tool-errors", 1),
    "invalid-arguments": Fault(staged.FAULTS["invalid-arguments"], "tool-errors", 1),
    "broken-json": Fault(
        staged.FAULTS["broken-json"],
        "tool-errors",
        1,
        lambda form, request: form.writes_arguments_as_text(request),
    ),
    "tool-raises": Fault(staged.FAULTS["one-call"], "tool-errors", 1),
    "cut-off-call": Fault(staged.FAULTS["cut-off-call"], "manual-execution", 4),
    "dropped-stream": Fault(staged.FAULTS["dropped-stream"], "streaming", 2),
    "cut-off-answer": Fault(staged.FAULTS["cut-off-answer"], "limits", 5),
    "refusal": Fault(
        _after_a_call(ScriptedReply(refusal=REFUSAL, repeat=True)),
        "limits",
        5,
        lambda form, _: form.marks_refusals,
    ),
    "empty-answer": Fault(_after_a_call(ScriptedReply(repeat=True)), "limits", 5),
    "endless-loop": Fault(staged.FAULTS["endless-loop"], "limits", 1),
    "rate-limited": Fault(staged.FAULTS["rate-limited"], "limits", 5),
    "overloaded": Fault(_after_a_call(ScriptedReply(status=503)), "limits", 5),
    "context-full": Fault(_after_a_call(ScriptedReply(status=400, too_long=True, repeat=True)), "memory", 2),
    "long-history": Fault(
        lambda aim: [ScriptedReply(calls=(aim.call,) * count) for count in CALLS_IN_EACH_TURN], "memory", 2
    ),
    "reused-id": Fault(
        lambda aim: [ScriptedReply(calls=(replace(aim.call, id="call_drill0"),))] * 2,
        "manual-execution",
        3,
        lambda form, _: form.has_call_ids,
    ),
    "reasoning": Fault(
        lambda aim: [ScriptedReply(calls=(aim.call,), signature=SIGNATURE)],
        "three-formats",
        2,
        lambda form, _: form.signs,
    ),
}
