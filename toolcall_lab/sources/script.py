"""Replies written in advance."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class ScriptedCall:
    name: str
    arguments: str  # As written on the wire, so it may be broken.
    id: str | None = None  # None takes a fresh one; "" sends none.


@dataclass(frozen=True)
class ScriptedReply:
    """In `text`, `{results}` stands for the latest tool results in the request, `{result1}` for the first."""

    text: str = ""
    calls: tuple[ScriptedCall, ...] = ()
    finish_reason: str | None = None
    blocks: Sequence[
        Mapping[str, object]
    ] = ()  # Content blocks of Anthropic Messages, sent first as they are.
    refusal: str = ""
    signature: str = ""  # The reply opens with reasoning that is signed with this.
    status: int = 200  # Any other sends `text` as an error. With no text, 503 is the provider's "overloaded".
    too_long: bool = False  # The error is the provider's own for a full context.
    retry_after: int | None = None  # Seconds, sent with that error.
    dropped: bool = False  # The stream stops before it says why.
    interleaved: bool = False  # In Chat Completions, the calls' fragments take turns.
    repeat: bool = False


Script = Mapping[str, Sequence[ScriptedReply]]  # From each question to its replies.
