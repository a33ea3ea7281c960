"""Putting tool calls together from fragments, however a server numbers and names them."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from toolcall_lab.formats.arguments import parse_arguments, restated_arguments
from toolcall_lab.formats.errors import ModelError
from toolcall_lab.settings.secrets import StreamCleaner
from toolcall_lab.trace.events import CallDelta, Repair

MAX_CALLS = 32


@dataclass
class WireCall:
    index: object
    cleaner: StreamCleaner
    id: str = ""
    name: str = ""
    written: str = ""
    pieces: list[str] = field(default_factory=list)
    arguments: dict[str, Any] | None = None
    carried: dict[str, Any] = field(default_factory=dict)

    @property
    def looks_whole(self) -> bool:
        return self.written.rstrip().endswith("}") and parse_arguments(self.written) is not None


class CallAssembler:
    def __init__(self, tool_names: Collection[str], repairs: set[Repair], secret: str) -> None:
        self.calls: list[WireCall] = []
        self._tool_names = tool_names
        self._repairs = repairs
        self._secret = secret

    def add(self, fragment: dict[str, Any]) -> CallDelta:
        function = fragment.get("function") or {}
        index, call_id = fragment.get("index"), fragment.get("id")
        call_id, name = "" if call_id is None else str(call_id), str(function.get("name") or "")
        text = function.get("arguments")
        if not isinstance(text, str | None):
            self._repairs.add("arguments_object")
            text = json.dumps(text, ensure_ascii=False)
        text = text or ""

        position = self._position(index, call_id, name, text)
        call = self.calls[position]
        if name and (call.name or call.written):
            self._repairs.add("call_name")
        if name and (not call.name or self._continues_name(call, name)):
            call.name += name
        call.id = call.id or call_id
        call.written += text
        call.pieces += [text] if text else []
        call.carried |= {
            key: fragment[key] for key in ("extra_content", "thought_signature") if fragment.get(key)
        }
        return CallDelta(position, self._cleaned(call.id), self._cleaned(call.name), call.cleaner.feed(text))

    def held_fragments(self) -> list[CallDelta]:
        """What was held back in case it was the start of the key."""
        return [
            CallDelta(position, self._cleaned(call.id), self._cleaned(call.name), rest)
            for position, call in enumerate(self.calls)
            if (rest := call.cleaner.flush())
        ]

    def finish(self, *, cut_off: bool, reply_number: int, used_ids: set[str]) -> list[WireCall]:
        calls: list[WireCall] = []
        for call in self.calls:
            call.id, call.name, call.written = map(self._cleaned, (call.id, call.name, call.written))
            call.arguments = self._arguments_of(call, cut_off)
            if call.id and any(_same(call, earlier) for earlier in calls):
                self._repairs.add("repeated_call")
            else:
                calls.append(call)
        taken = set(used_ids)
        for position, call in enumerate(calls, start=1):
            if not call.id.strip() or call.id in taken:
                self._repairs.add("call_id")
                call.id = _replacement_id(reply_number, position, taken | {other.id for other in calls})
            taken.add(call.id)
            call.name = call.name or "unnamed"
        return calls

    def _cleaned(self, text: str) -> str:
        return "".join(StreamCleaner(self._secret).through([text]))

    def _arguments_of(self, call: WireCall, cut_off: bool) -> dict[str, Any] | None:
        if (arguments := parse_arguments(call.written)) is not None:
            return arguments
        if not cut_off and call.written.strip() in ("", "null"):
            self._repairs.add("arguments_blank")
            return {}
        if not cut_off:
            arguments = restated_arguments([self._cleaned(piece) for piece in call.pieces])
        self._repairs.add("arguments_broken" if arguments is None else "arguments_repeated")
        return arguments

    def _position(self, index: object, call_id: str, name: str, text: str) -> int:
        same_index = [at for at, call in enumerate(self.calls) if index is None or call.index == index]
        same_id = [at for at in same_index if call_id and self.calls[at].id == call_id]
        candidates = same_id or same_index
        if candidates and not self._starts_another(self.calls[candidates[-1]], call_id, name, text):
            return candidates[-1]
        if len(self.calls) == MAX_CALLS:
            raise ModelError("too_large", f"More than {MAX_CALLS} calls in one reply.")
        if index != len(self.calls):
            self._repairs.add("call_index")
        self.calls.append(WireCall(index, StreamCleaner(self._secret)))
        return len(self.calls) - 1

    def _starts_another(self, call: WireCall, call_id: str, name: str, text: str) -> bool:
        if call_id and call.id and call_id != call.id:
            return bool(name) or call.looks_whole
        if not (name and call.name) or self._continues_name(call, name):
            return False
        if name != call.name:
            return True
        # The same name again: a new call only if nothing can be added to the last one.
        if not call.looks_whole or (call_id and call.written == "{}"):
            return False
        return bool(text.strip()) or not (call_id or call.id)

    def _continues_name(self, call: WireCall, piece: str) -> bool:
        if call.written:
            return False
        if any(name.startswith(call.name + piece) for name in self._tool_names):
            return True
        return piece != call.name and not any(name in self._tool_names for name in (call.name, piece))


def _same(call: WireCall, earlier: WireCall) -> bool:
    """Some servers end a stream by sending the whole call once more, perhaps spaced differently."""
    fields = ("index", "id", "name", "arguments")
    return all(getattr(call, name) == getattr(earlier, name) for name in fields)


def _replacement_id(reply_number: int, position: int, taken: set[str]) -> str:
    """Nine letters and digits, the one form that every server accepts, and the same in both loops."""
    while (candidate := f"call{reply_number % 1000:03}{position:02}") in taken:
        reply_number += 1
    return candidate
