"""Reading one reply, in any server's dialect, into one clean form."""

import re
from collections.abc import Iterator
from typing import Any

from toolcall_lab.formats.calls import CallAssembler, WireCall
from toolcall_lab.formats.errors import ModelError, message_of
from toolcall_lab.settings.secrets import StreamCleaner, cleaned
from toolcall_lab.trace.events import CallDelta, Repair, Response, TextDelta

MAX_TOKENS = 10**9
CUT_OFF = {
    "length",
    "max_tokens",
    "model_length",
    "max_output_tokens",
    "model_context_window_exceeded",
    "insufficient_system_resource",
    "abort",
}
FILTERED = {"content_filter", "safety", "refusal", "recitation", "prohibited_content"}
# Servers that send these reject the next request unless they come back.
CARRIED_FIELDS = ("reasoning_content", "reasoning", "reasoning_details", "extra_content", "thought_signature")
CALL_IN_TEXT = re.compile(
    r"<\|?tool_call|<function[=_]|\[TOOL_CALLS\]|<\|python_tag\|>"
    r'|\[?\s*\{\s*"name"\s*:\s*"\w+"\s*,\s*"(arguments|parameters)"'
)


class ReplyReader:
    def __init__(self, request: dict[str, Any], secret: str = "") -> None:
        self.text = ""
        self.refusal = ""
        self.finish_reason: str | None = None
        self.usage: dict[str, int] | None = None
        self.carried: dict[str, Any] = {}
        self.calls: list[WireCall] = []
        self.repairs: set[Repair] = set()
        self.has_choices = False
        self.cut_off = False
        self._filtered = False
        self._secret = secret
        self._cleaner = StreamCleaner(secret)
        self._earlier = [message for message in request["messages"] if message["role"] == "assistant"]
        names = [tool["function"]["name"] for tool in request.get("tools", ())]
        self._assembler = CallAssembler(names, self.repairs, secret)

    @property
    def reply_number(self) -> int:
        return len(self._earlier) + 1

    def read(self, chunk: Any) -> list[TextDelta | CallDelta]:
        """Take a streamed chunk or a whole completion."""
        try:
            return list(self._read(chunk))
        except (AttributeError, TypeError, ValueError, LookupError, OverflowError, RecursionError):
            raise ModelError("not_a_reply", str(chunk)) from None

    def held_fragments(self) -> list[CallDelta]:
        return self._assembler.held_fragments()

    def finish(self) -> str:
        """Judge the calls, and return the end of the text, which was held back until now."""
        rest = self._cleaner.flush()
        self.text += rest
        used_ids = {call["id"] for message in self._earlier for call in message.get("tool_calls", ())}
        self.calls = self._assembler.finish(
            cut_off=self.cut_off or self._filtered, reply_number=self.reply_number, used_ids=used_ids
        )
        reason = self.finish_reason
        if not reason or (reason == "stop" and self.calls) or (reason == "tool_calls" and not self.calls):
            self.repairs.add("finish_reason")
        if self.carried or any(call.carried for call in self.calls):
            self.repairs.add("carried_fields")
        text = self.text.strip()
        if not self.calls and (CALL_IN_TEXT.match(text) or text.endswith("</tool_call>")):
            self.repairs.add("call_in_text")
        return rest

    def as_event(self, status: int, raw: str, *, repaired: bool) -> Response:
        return Response(
            status,
            raw,
            finish_reason=self.finish_reason,
            cut_off=self.cut_off,
            refusal=cleaned(self.refusal, self._secret) if self.refusal or self._filtered else None,
            repairs=tuple(sorted(self.repairs)) if repaired else (),
            input_tokens=self.usage["prompt_tokens"] if self.usage else None,
            output_tokens=self.usage["completion_tokens"] if self.usage else None,
        )

    def _read(self, chunk: Any) -> Iterator[TextDelta | CallDelta]:
        self._read_usage(chunk.get("usage"))
        choice = (chunk.get("choices") or [{}])[0]
        failed = choice.get("finish_reason") == "error" or chunk.get("object") == "error"
        if (error := chunk.get("error") or choice.get("error")) or failed:
            raise ModelError("stream_error", message_of(error or chunk))
        self.has_choices |= bool(choice)
        if reason := str(choice.get("finish_reason") or "").strip():
            if self.finish_reason:
                self.repairs.add("finish_reason")
            self.finish_reason = cleaned(reason, self._secret)
            # A "stop" that follows, as on a closing usage chunk, does not make the reply whole.
            self.cut_off |= reason.lower() in CUT_OFF
            self._filtered |= reason.lower() in FILTERED

        whole = not choice.get("delta") and not (self.text or self._assembler.calls)
        part = (choice.get("message") if whole else choice.get("delta")) or {}
        if text := self._cleaner.feed(self._text_of(part.get("content"))):
            self.text += text
            yield TextDelta(text)
        if refusal := part.get("refusal"):
            self.repairs.add("refusal")
            self.refusal += refusal
        self._read_carried(part)
        fragments = part.get("tool_calls") or []
        if not fragments and part.get("function_call"):
            fragments = [{"function": part["function_call"]}]
        for position, fragment in enumerate(fragments):
            yield self._assembler.add({**fragment, "index": position} if whole else fragment)

    def _text_of(self, content: Any) -> str:
        if isinstance(content, str | None):
            return content or ""
        self.repairs.add("content_blocks")
        parts = content if isinstance(content, list) else [content]
        blocks = [{"type": "text", "text": part} if isinstance(part, str) else part for part in parts]
        self.refusal += "".join(block["refusal"] for block in blocks if block.get("type") == "refusal")
        return "".join(block["text"] for block in blocks if block.get("type") == "text")

    def _read_usage(self, usage: Any) -> None:
        if not usage:
            return
        if self.usage:
            self.repairs.add("usage")
        # Repeated usage is a running total, so the largest figure counts.
        counts = {
            name: max(min(int(usage.get(name) or 0), MAX_TOKENS), (self.usage or {}).get(name, 0))
            for name in ("prompt_tokens", "completion_tokens")
        }
        if total := sum(counts.values()):
            self.usage = {**counts, "total_tokens": total}

    def _read_carried(self, part: dict[str, Any]) -> None:
        for name in CARRIED_FIELDS:
            value = part.get(name)
            if not value:
                continue
            if name == "reasoning_details":
                for detail in value:
                    _merge_detail(self.carried.setdefault(name, []), detail)
            elif name.startswith("reasoning") and isinstance(value, str):
                self.carried[name] = self.carried.get(name, "") + value
            else:
                self.carried[name] = value


def _merge_detail(details: list[dict[str, Any]], piece: dict[str, Any]) -> None:
    """A signature covers a whole block of reasoning, so its streamed pieces are joined again."""
    last = details[-1] if details else {}
    field = {"reasoning.text": "text", "reasoning.summary": "summary"}.get(piece.get("type", ""))
    if field and (last.get("type"), last.get("index")) == (piece["type"], piece.get("index")):
        joined = (last.get(field) or "") + (piece.get(field) or "")
        last.update({key: value for key, value in piece.items() if value}, **{field: joined})
    else:
        details.append(dict(piece))
