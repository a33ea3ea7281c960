"""Everything that can happen in a run. These classes are also the trace file's format."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal

from toolcall_lab.settings.endpoint import WireName

MAX_QUESTION_CHARACTERS = 4_000
MAX_TRACE_MEGABYTES = 200
OWN_AGENT = "own"  # The `loop` of an agent in another process, of which only the traffic is seen.

# How one call ended, and why the run ended. Why the model stopped is the server's own `finish_reason`.
Outcome = Literal[
    "ok", "not_found", "invalid_arguments", "unknown_tool", "denied", "failed", "timeout", "rejected"
]
Ending = Literal[
    "answered", "no_answer", "paused", "limit", "truncated", "refused", "model_error", "cancelled", "crashed"
]
SourceKind = Literal["scripted", "recorded", "live", "played", "watched"]
Notice = Literal[
    "unanswered_id",
    "missing_reply",
    "forgotten_turn",
    "rewritten_history",
    "completed_call",
    "ran_again",
    "other_arguments",
    "ran_after_cut",
]
PauseKind = Literal["step", "play", "tool_approval", "attach_ids"]
Repair = Literal[
    "call_index",
    "call_id",
    "call_name",
    "name_markup",
    "repeated_call",
    "arguments_object",
    "arguments_blank",
    "arguments_broken",
    "arguments_repeated",
    "finish_reason",
    "content_blocks",
    "refusal",
    "usage",
    "carried_fields",
    "call_in_text",
    "call_dropped",
    "reasoning_in_text",
    "reply_form",
    "restarted",
    "request_option",
]
Cause = Literal[
    # With the ending `limit`:
    "model_calls",
    "tokens",
    "seconds",
    "outer_limit",
    "trace_size",
    # With the ending `model_error`:
    "no_key",
    "wrong_key",
    "unknown_model",
    "no_tool_support",
    "rate_limit",
    "quota",
    "context_full",
    "forbidden",
    "certificate",
    "proxy",
    "unreachable",
    "timeout",
    "stream_error",
    "dropped",
    "bad_request",
    "server_error",
    "not_a_reply",
    "too_large",
    "off_script",
    "off_recording",
    "learner_budget",
    "class_budget",
    "class_model",
    "model_busy",
]


@dataclass(frozen=True, slots=True)
class Timed:
    at: float = field(default=0.0, kw_only=True)  # Seconds since the start, without pauses.


@dataclass(frozen=True, slots=True)
class ToolSchema:
    """All that a model is told of a tool."""

    name: str
    description: str
    parameters: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Started(Timed):
    loop: str
    source: SourceKind
    model: str
    scenario: str
    language: str
    bare: bool
    tools: tuple[ToolSchema, ...]
    edges: tuple[tuple[str, str, bool], ...]  # From, to, and whether the edge is conditional.
    today: date  # The date that the tools were given, which a replay needs to get the same results.
    guard_language: str = "en"
    type: Literal["started"] = "started"


@dataclass(frozen=True, slots=True)
class Prompt(Timed):
    role: Literal["system", "user", "assistant", "tool"]  # The last two only from before a watch began.
    text: str
    forgot: bool = False  # Earlier messages are not sent with this one.
    dropped_last: bool = False  # The question before got no answer, and is left out of the history.
    type: Literal["prompt"] = "prompt"


@dataclass(frozen=True, slots=True)
class NodeEntered(Timed):
    node: str
    type: Literal["node"] = "node"


@dataclass(frozen=True, slots=True)
class SentCall:
    id: str
    name: str
    written: str


@dataclass(frozen=True, slots=True)
class Message:
    """A message of a request, in no format's own terms."""

    role: str
    text: str = ""
    calls: tuple[SentCall, ...] = ()
    call_id: str = ""  # The call that a "tool" message answers.
    is_error: bool = False  # Only some formats can say so.


@dataclass(frozen=True, slots=True)
class Request(Timed):
    """What was sent, byte for byte, and what it says."""

    body: str
    format: WireName
    messages: tuple[Message, ...]
    tools: tuple[ToolSchema, ...] = ()
    tool_choice: str = ""  # "required", "none" or a tool's name. Empty leaves it to the model.
    stream: bool = False
    retry: bool = False
    type: Literal["request"] = "request"


@dataclass(frozen=True, slots=True)
class Queued(Timed):
    place: int
    type: Literal["queued"] = "queued"


@dataclass(frozen=True, slots=True)
class TextDelta(Timed):
    text: str
    type: Literal["text"] = "text"


@dataclass(frozen=True, slots=True)
class CallDelta(Timed):
    position: int
    id: str
    name: str
    fragment: str
    type: Literal["call"] = "call"


@dataclass(frozen=True, slots=True)
class Response(Timed):
    """What the server sent, byte for byte, and what was read in it."""

    status: int
    raw: str
    finish_reason: str | None = None
    cut_off: bool = False
    refusal: str | None = None  # Empty when the server filtered the reply without a word.
    repairs: tuple[Repair, ...] = ()
    input_tokens: int | None = None
    output_tokens: int | None = None
    type: Literal["response"] = "response"


@dataclass(frozen=True, slots=True)
class Call:
    id: str
    name: str
    arguments: dict[str, Any] | None
    written: str  # The arguments as the model wrote them.


@dataclass(frozen=True, slots=True)
class ProviderCall:
    """A tool that the provider ran on its own side. It is no request to our code."""

    name: str
    written: str
    result: str = ""


@dataclass(frozen=True, slots=True)
class Reply(Timed):
    """The assistant's whole message."""

    text: str
    calls: tuple[Call, ...]
    reasoning: str = ""
    provider_calls: tuple[ProviderCall, ...] = ()
    type: Literal["reply"] = "reply"


@dataclass(frozen=True, slots=True)
class ToolEntered(Timed):
    """The function's body began: the only proof that a tool really ran."""

    call_id: str
    name: str
    # The rest is for a function in another process.
    arguments: str | None = None  # As it got them.
    position: int | None = None  # The call's, in its reply, since IDs may be missing or the same.
    ago: float = 0  # How long it took us to hear of it.
    type: Literal["tool"] = "tool"


@dataclass(frozen=True, slots=True)
class ToolLeft(Timed):
    """A function in another process returned or raised."""

    position: int
    seconds: float
    type: Literal["left"] = "left"


@dataclass(frozen=True, slots=True)
class Relayed(Timed):
    """An exchange between our code and an MCP server. The model takes no part in it."""

    method: str
    sent: str
    received: str
    type: Literal["relayed"] = "relayed"


@dataclass(frozen=True, slots=True)
class Result(Timed):
    call_id: str
    name: str
    outcome: Outcome | None  # None when only the traffic was seen.
    text: str
    seconds: float
    type: Literal["result"] = "result"


@dataclass(frozen=True, slots=True)
class Noticed(Timed):
    """What a watched agent did does not follow from the reply before it."""

    kind: Notice
    quote: str
    call_id: str = ""
    type: Literal["noticed"] = "noticed"


@dataclass(frozen=True, slots=True)
class Paused(Timed):
    kind: PauseKind
    node: str
    call_id: str = ""
    may_have_run: tuple[str, ...] = ()  # Earlier writes that gave no result of their own.
    type: Literal["paused"] = "paused"


@dataclass(frozen=True, slots=True)
class Resumed(Timed):
    type: Literal["resumed"] = "resumed"


@dataclass(frozen=True, slots=True)
class Edited(Timed):
    """A person changed a call's arguments or its result."""

    call_id: str
    arguments: dict[str, Any] | None = None
    result: str | None = None
    type: Literal["edited"] = "edited"


@dataclass(frozen=True, slots=True)
class Ended(Timed):
    ending: Ending
    cause: Cause | None = None
    detail: str = ""
    type: Literal["ended"] = "ended"


Event = (
    Started
    | Prompt
    | NodeEntered
    | Request
    | Queued
    | TextDelta
    | CallDelta
    | Response
    | Reply
    | ToolEntered
    | ToolLeft
    | Relayed
    | Result
    | Noticed
    | Paused
    | Resumed
    | Edited
    | Ended
)
