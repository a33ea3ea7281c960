"""Putting tool calls together from fragments, however a server numbers and names them."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from toolcall_lab.formats.arguments import parse_arguments, restated_arguments
from toolcall_lab.formats.errors import ModelError
from toolcall_lab.text import well_formed, whole_characters
from toolcall_lab.trace.events import CallDelta, Repair

MAX_CALLS = 32
# What a server leaves around a name: functions.NAME, NAME<|channel|>commentary, NAME:0.
WRAPPED_NAME = re.compile(
    r"\s*(?:<[^<>]*>|\[\w+\]|(?:[\w-]+(?:\.|::?|/))+)?(?P<name>[^\W\d][\w-]*)\s*(?:[<\[].*|:\d+)?", re.DOTALL
)


@dataclass
class WireCall:
    index: object
    id: str = ""
    name: str = ""
    written: str = ""
    pieces: list[str] = field(default_factory=list)
    arguments: dict[str, Any] | None = None
    carried: dict[str, Any] = field(default_factory=dict)  # Fields that the server wants back.
    is_cut: bool = False
    is_free_text: bool = False  # A custom tool takes one text, in place of JSON.
    half: str = ""  # Of a character that the next fragment completes.

    @property
    def looks_whole(self) -> bool:
        return self.written.rstrip().endswith("}") and parse_arguments(self.written) is not None


class CallAssembler:
    def __init__(self, tool_names: Collection[str], repairs: set[Repair]) -> None:
        self.calls: list[WireCall] = []
        self._tool_names = tool_names
        self._repairs = repairs

    def add(self, index: object, given_id: object, given_name: object, text: object) -> CallDelta:
        call_id, name = "" if given_id is None else str(given_id), str(given_name or "")
        if not isinstance(text, str | None):
            self._repairs.add("arguments_object")
        text = text or "" if isinstance(text, str | None) else json.dumps(text, ensure_ascii=False)

        position = self._position(index, call_id, name, text)
        call = self.calls[position]
        if name and (call.name or call.written):
            self._repairs.add("call_name")
        if name and (not call.name or self._continues_name(call, name)):
            call.name += name
        call.id = call.id or call_id
        call.written += text
        call.pieces += [text] if text else []
        fragment, call.half = whole_characters(call.half + text)
        return CallDelta(position, well_formed(call.id), well_formed(call.name), fragment)

    def finish(self, *, cut_off: bool) -> list[WireCall]:
        calls: list[WireCall] = []
        for call in self.calls:
            call.id, call.name, call.written = map(well_formed, (call.id, call.name, call.written))
            # Some servers close the JSON of a cut-off call themselves, so it can look whole.
            call.is_cut |= cut_off and call is self.calls[-1]
            call.arguments = self._arguments_of(call, cut_off)
            if call.id and any(_same(call, earlier) for earlier in calls):
                self._repairs.add("repeated_call")
            else:
                calls.append(call)
        return calls

    def mend_labels(self, calls: list[WireCall], reply_number: int, used_ids: set[str]) -> None:
        taken = set(used_ids)
        for position, call in enumerate(calls, start=1):
            if not call.id.strip() or call.id in taken:
                self._repairs.add("call_id")
                call.id = _replacement_id(reply_number, position, taken | {other.id for other in calls})
            taken.add(call.id)
            wrapped = None if call.name in self._tool_names else WRAPPED_NAME.fullmatch(call.name[:300])
            if wrapped and wrapped["name"] in self._tool_names:
                self._repairs.add("name_markup")
                call.name = wrapped["name"]
            call.name = call.name or "unnamed"

    def _arguments_of(self, call: WireCall, cut_off: bool) -> dict[str, Any] | None:
        if call.is_cut:
            self._repairs.add("arguments_broken")
            return None
        if call.is_free_text:
            return {"input": call.written}
        if (arguments := parse_arguments(call.written)) is not None:
            return arguments
        if not cut_off and call.written.strip() in ("", "null"):
            self._repairs.add("arguments_blank")
            return {}
        if not cut_off:
            arguments = restated_arguments([well_formed(piece) for piece in call.pieces])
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
        self.calls.append(WireCall(index))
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
