"""A reply as it is read. Each format feeds one of these, which then judges the reply for all of them."""

import re
from collections.abc import Callable
from typing import Any, get_args

from toolcall_lab.formats.calls import CallAssembler, WireCall
from toolcall_lab.formats.reasoning import split_reasoning
from toolcall_lab.formats.text_calls import holds_a_call
from toolcall_lab.loops.stops import StopKind, stop_kind
from toolcall_lab.text import well_formed, whole_characters
from toolcall_lab.trace import events as ev

MAX_TOKENS = 10**9
CALL_DROPPED = {
    "malformed_function_call",
    "function_call_filter",
    "unexpected_tool_call",
    "malformed_tool_use",
}
ASKS_FOR_TOOLS, ASKS_FOR_NONE = ("tool_calls", "tool_use"), ("stop", "end_turn")


class Draft:
    def __init__(self, request: ev.Request, report: Callable[[ev.Event], object]) -> None:
        self.repairs: set[ev.Repair] = set()
        self.began = False  # Something of the format's own shape has arrived.
        self.closed = False  # So has its last event.
        self.id = ""  # Where a later request can name this reply.
        self.finish_reason: str | None = None
        self.stop_kind: StopKind = "finished"
        self.usage: tuple[int, int] | None = None  # Tokens in, and tokens out.
        self.refusal = ""
        self.reasoning: list[str] = []
        self.provider_calls: list[ev.ProviderCall] = []
        self.carried: Any = None  # What the format must send back, in its own terms.
        self.assembler = CallAssembler([tool.name for tool in request.tools], self.repairs)
        self.calls: list[WireCall] = []  # Set by `finish`.
        self.settle: Callable[[], None] = lambda: None  # A reader's last word, once nothing more can come.
        self._request, self._report = request, report
        self._half = ""  # Of a character that the next fragment completes.
        self._text: list[str] = []

    @property
    def is_empty(self) -> bool:
        return not (self._text or self.assembler.calls)

    @property
    def verdict(self) -> StopKind:
        """A refusal can also come as text, beside any reason."""
        return "refused" if self.refusal else self.stop_kind

    def add_text(self, piece: str) -> None:
        text, self._half = whole_characters(self._half + piece)
        if text:
            self._text.append(text)
            self._report(ev.TextDelta(text))

    def set_text(self, text: str) -> None:
        """The whole text, in place of what was streamed."""
        if not self._text:
            self.add_text(text)
        self._text = [well_formed(text)]

    def restart(self) -> None:
        """A gateway gave up on one attempt, and sends another in the same stream. Only that one counts."""
        self._half = ""
        self.repairs.add("restarted")
        self._text, self.reasoning, self.provider_calls, self.assembler.calls = [], [], [], []
        self.finish_reason, self.stop_kind, self.refusal, self.carried = None, "finished", "", None

    def add_call(
        self, index: object, call_id: object = None, name: object = None, text: object = None
    ) -> WireCall:
        delta = self.assembler.add(index, call_id, name, text)
        self._report(delta)
        return self.assembler.calls[delta.position]

    def stop(self, *reasons: object) -> None:
        """Several reasons are one ending, the most exact first."""
        if not (said := [text for reason in reasons if (text := str(reason or "").strip())]):
            return
        if self.finish_reason:
            self.repairs.add("finish_reason")
        # The worst ending counts, and keeps its name: a "stop" that follows does not make the reply whole.
        kind = stop_kind(" ".join(said))
        if kind == max(kind, self.stop_kind, key=get_args(StopKind).index):
            named = next((reason for reason in said if stop_kind(reason) != "finished"), said[0])
            self.stop_kind, self.finish_reason = kind, well_formed(named)
        if CALL_DROPPED.intersection(re.findall(r"\w+", said[0].lower())):
            self.repairs.add("call_dropped")

    def count_tokens(self, sent: int, written: int) -> None:
        """Repeated usage is a running total, so the largest figures count."""
        before = self.usage or (0, 0)
        usage = max(min(sent, MAX_TOKENS), before[0]), max(min(written, MAX_TOKENS), before[1])
        self.usage = usage if any(usage) else None

    def finish(self, *, repair: bool) -> ev.Reply:
        text = "".join(self._text)
        self.calls = self.assembler.finish(cut_off=self.stop_kind != "finished")
        if self.verdict in ("unfinished", "refused"):
            self.repairs.discard("arguments_broken")  # No call goes on, so none was repaired.
        if repair:
            text = self._mend(text)
        calls = tuple(ev.Call(call.id, call.name, call.arguments, call.written) for call in self.calls)
        provided = tuple(
            ev.ProviderCall(*map(well_formed, (call.name, call.written, call.result)))
            for call in self.provider_calls
        )
        return ev.Reply(text, calls, well_formed("".join(self.reasoning)), provided)

    def as_response(self, status: int, raw: str, *, repair: bool) -> ev.Response:
        sent, written = self.usage or (None, None)
        return ev.Response(
            status,
            raw,
            finish_reason=self.finish_reason,
            cut_off=self.stop_kind in ("out_of_tokens", "unfinished"),
            refusal=well_formed(self.refusal) if self.verdict == "refused" else None,
            repairs=tuple(sorted(self.repairs)) if repair else (),
            input_tokens=sent,
            output_tokens=written,
        )

    def _mend(self, text: str) -> str:
        earlier = [message for message in self._request.messages if message.role == "assistant"]
        used_ids = {call.id for message in earlier for call in message.calls}
        self.assembler.mend_labels(self.calls, len(earlier) + 1, used_ids)
        if self.finish_reason in (None, *(ASKS_FOR_NONE if self.calls else ASKS_FOR_TOOLS)):
            self.repairs.add("finish_reason")
        reasoning, rest = split_reasoning(text)
        if rest != text:
            self.repairs.add("reasoning_in_text")
            self.reasoning.append(reasoning)
        if not self.calls and holds_a_call(rest, self._request):
            self.repairs.add("call_in_text")
        return rest
