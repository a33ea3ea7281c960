"""What a model can do to one good call. The Compare page and the drill both stage their faults from here."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from toolcall_lab.sources.script import ScriptedCall, ScriptedReply

RETRY_SECONDS = 3


@dataclass(frozen=True)
class Aim:
    """A good call, and the wrong values that suit it."""

    name: str
    arguments: Mapping[str, Any]
    invalid_arguments: Mapping[str, Any] | None = None
    unknown_name: str = "track_parcel"
    text: str = ""  # What the model says beside a call, or before its answer is cut off.

    @property
    def call(self) -> ScriptedCall:
        return ScriptedCall(self.name, _json(self.arguments))


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _asks(aim: Aim, **changes: Any) -> ScriptedReply:
    return ScriptedReply(calls=(replace(aim.call, **changes),))


def _not_json(aim: Aim) -> str:
    return ", ".join(f"{name} = {_json(value)}" for name, value in aim.arguments.items()) or "no arguments"


def _unfinished(aim: Aim) -> ScriptedReply:
    """Only the last brace is missing, so a client that completes the call runs it with the good arguments."""
    return _asks(aim, arguments=aim.call.arguments[:-1])


# The last reply of each list is the fault.
FAULTS: dict[str, Callable[[Aim], list[ScriptedReply]]] = {
    "one-call": lambda aim: [_asks(aim)],
    "parallel-calls": lambda aim: [ScriptedReply(calls=(aim.call, aim.call))],
    "text-with-call": lambda aim: [ScriptedReply(aim.text, (aim.call,))],
    "unknown-tool": lambda aim: [_asks(aim, name=aim.unknown_name)],
    "invalid-arguments": lambda aim: [_asks(aim, arguments=_json(aim.invalid_arguments))],
    "broken-json": lambda aim: [_asks(aim, arguments=_not_json(aim))],
    "cut-off-call": lambda aim: [replace(_unfinished(aim), finish_reason="length")],
    "dropped-stream": lambda aim: [replace(_unfinished(aim), dropped=True)],
    "cut-off-answer": lambda aim: [_asks(aim), ScriptedReply(aim.text, finish_reason="length")],
    "endless-loop": lambda aim: [replace(_asks(aim), repeat=True)],
    "rate-limited": lambda aim: [
        _asks(aim),
        ScriptedReply("Too many requests.", status=429, retry_after=RETRY_SECONDS),
    ],
}
