"""Reading the items of a Responses reply.

An item is told up to four times: as it is added, in deltas, when it is done, and in the finished response.
Servers leave out or empty any of these, so each field comes from the last telling that has it.
"""

import json
from collections import defaultdict, deque
from dataclasses import dataclass, field
from typing import Any

from toolcall_lab.formats.calls import WireCall
from toolcall_lab.formats.draft import Draft
from toolcall_lab.formats.errors import ModelError
from toolcall_lab.formats.protocol import Json, text_of
from toolcall_lab.trace.events import ProviderCall

RESULT_FIELDS = ("result", "results", "output", "outputs")
CLIENT_CALLS = {
    f"{kind}_call" for kind in ("function", "custom_tool", "local_shell", "apply_patch", "computer")
}
# The events that tell one field, and the type of item that it belongs to.
PARTS = {
    "output_text": ("message", "text"),
    "refusal": ("message", "refusal"),
    "function_call_arguments": ("function_call", "arguments"),
    "custom_tool_call_input": ("custom_tool_call", "input"),
}


def is_request(item: Json) -> bool:
    """Does it ask the client to run something? The provider runs its other calls itself."""
    kind = str(item.get("type"))
    if kind == "shell_call":
        return (item.get("environment") or {}).get("type") in (None, "local")
    return kind in CLIENT_CALLS or (kind.endswith("_call") and item.get("execution") == "client")


def name_of(item: Json) -> str:
    return str(
        item.get("name") or ("" if item["type"] == "function_call" else item["type"].removesuffix("_call"))
    )


def asked_in(item: Json) -> str:
    """The arguments of a call that is not a function's."""
    labels = ("type", "id", "call_id", "name", "status", *RESULT_FIELDS)
    return written({name: value for name, value in item.items() if name not in labels})


def written(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


@dataclass(eq=False)
class _Item:
    fields: Json
    # For each field, the pieces of each content part.
    parts: defaultdict[str, dict[object, list[str]]] = field(default_factory=lambda: defaultdict(dict))
    call: WireCall | None = None
    is_done: bool = False
    is_cut: bool = False

    def update(self, told: Json) -> None:
        for name, value in told.items():
            is_known = self.fields.get(name) or self.parts.get(name)
            if not (is_known and value in (None, "", [], "{}")):
                self.fields[name] = value
        self.is_done = True
        self.is_cut |= told.get("status") == "incomplete"

    def streamed(self, name: str) -> str:
        return "".join(piece for pieces in self.parts[name].values() for piece in pieces)

    def said(self, name: str) -> str:
        """A message's text, or its refusal."""
        content = self.fields.get("content") or ()
        if name == "text":
            return text_of(content) or self.streamed(name)
        return "".join(part.get(name) or "" for part in content if isinstance(part, dict)) or self.streamed(
            name
        )


class ItemReader:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._items: list[_Item] = []
        self._known: dict[tuple[str, object], _Item] = {}  # By type and name. With no name, the latest.
        draft.settle = self._settle

    def read(self, event: Json) -> None:
        kind = str(event.get("type")).removeprefix("response.")
        subject, _, stage = kind.partition(".")
        if subject in PARTS and stage in ("delta", "done"):
            self._read_part(event, *PARTS[subject], is_whole=stage == "done")
        elif kind == "output_item.added":
            self._begin({k: v for k, v in event["item"].items() if k != "status"}, _names(event))
        elif kind == "output_item.done":
            told, item = event["item"], self._find(event["item"]["type"], _names(event))
            if not item or (item.is_done and _labels(item.fields) != _labels(told)):
                item = self._begin(dict(told), _names(event))
            item.update(told)
        elif kind == "created" and self._items:
            self._items, self._known = [], {}
            self._draft.restart()
        elif kind in ("completed", "incomplete"):
            self._finish(event["response"], kind)
        elif "output" in event:
            self._finish(event, "completed")

    def _find(self, kind: str, names: list[object]) -> _Item | None:
        return next((self._known[kind, name] for name in names if (kind, name) in self._known), None)

    def _begin(self, fields: Json, names: list[object]) -> _Item:
        item = _Item(fields)
        self._items.append(item)
        self._known |= {(fields["type"], name): item for name in (*names, None)}
        if is_request(fields):
            number = len(self._draft.assembler.calls)
            item.call = self._draft.add_call(number, fields.get("call_id"), name_of(fields))
        return item

    def _read_part(self, event: Json, kind: str, name: str, *, is_whole: bool) -> None:
        item = self._find(kind, [*_names(event), None]) or self._begin({"type": kind}, _names(event))
        if not (text := event.get(name) if is_whole else event["delta"]):
            return
        pieces = item.parts[name].setdefault(event.get("content_index"), [])
        item.fields.pop(name if item.call else "content", None)  # It only held the place.
        if is_whole:
            pieces.clear()
        elif item.call:
            self._draft.add_call(item.call.index, text=text)
        elif name == "text":
            self._draft.add_text(text)
        pieces.append(written(text))

    def _finish(self, response: Json, status: str) -> None:
        status = response.get("status") or status
        if status in ("in_progress", "queued"):
            raise ModelError("dropped", f"status: {status}")
        self._take(response.get("output") or [])
        self._draft.stop((response.get("incomplete_details") or {}).get("reason"), status)
        self._draft.closed, self._draft.id = True, str(response.get("id") or "")

    def _take(self, output: list[Json]) -> None:
        """Pair the finished items with the streamed ones: by ID, or in order where a server changes IDs."""
        listed = {label for told in output for label in _labels(told)}
        waiting: defaultdict[object, deque[_Item]] = defaultdict(deque)
        for item in self._items:
            key = next((label for label in _labels(item.fields) if label in listed), item.fields["type"])
            waiting[key].append(item)
        streamed, finished = list(self._items), []
        for told in output:
            same = next((waiting[key] for key in (*_labels(told), told["type"]) if waiting[key]), None)
            finished.append(same.popleft() if same else self._begin(dict(told), []))
            finished[-1].update(told)
        if set(streamed) <= set(finished):
            self._items = finished

    def _settle(self) -> None:
        draft, items = self._draft, self._items
        for item in items:
            self._settle_item(item)
        draft.assembler.calls[:] = [item.call for item in items if item.call]
        messages = [item for item in items if item.fields["type"] == "message"]
        draft.refusal = "".join(item.said("refusal") for item in messages)
        commentary = [item.said("text") for item in messages if item.fields.get("phase") == "commentary"]
        text = "".join(item.said("text") for item in messages if item.fields.get("phase") != "commentary")
        # Commentary may introduce a call, but it is never the answer.
        if draft.assembler.calls and not text:
            text, commentary = "\n\n".join(commentary), []
        draft.set_text(text)
        draft.reasoning = ["\n\n".join(filter(None, ["".join(draft.reasoning), *commentary]))]
        if any(not _is_plain(item) for item in items):
            draft.carried = [_to_send_back(item) for item in items]

    def _settle_item(self, item: _Item) -> None:
        fields, draft = item.fields, self._draft
        if call := item.call:
            given = fields.get("arguments") or item.streamed("arguments")
            if fields["type"] == "custom_tool_call":
                given, call.is_free_text = fields.get("input") or item.streamed("input"), True
            elif fields["type"] != "function_call":
                given = asked_in(fields)
            if not call.written:
                draft.add_call(call.index, text=given)
            elif written(given) != call.written:
                call.written, call.pieces = written(given), [written(given)]
            call.id, call.name, call.is_cut = str(fields.get("call_id") or ""), name_of(fields), item.is_cut
        elif fields["type"] == "reasoning":
            draft.reasoning.append(text_of(fields.get("summary")) or text_of(fields.get("content")))
        elif fields["type"].endswith("_call"):
            result = next((fields[name] for name in RESULT_FIELDS if fields.get(name)), "")
            draft.provider_calls.append(ProviderCall(name_of(fields), asked_in(fields), written(result)))


def _names(event: Json) -> list[object]:
    """The surest first. Servers leave out one or another."""
    item = event.get("item") or {}
    names = (event.get("item_id") or item.get("id"), event.get("output_index"))
    return [name for name in names if name not in (None, "")] or [item.get("call_id")]


def _labels(item: Json) -> list[tuple[str, str]]:
    return [(item["type"], item[name]) for name in ("id", "call_id") if item.get(name)]


def _is_plain(item: _Item) -> bool:
    return bool(item.call) or (item.fields["type"] == "message" and not item.fields.get("phase"))


def _to_send_back(item: _Item) -> Json:
    if item.call and item.fields["type"] != "function_call":
        return {"type": "function_call"}  # The loop answers every call as a function's.
    if item.fields["type"] == "message" and not item.fields.get("content"):
        content = [{"type": "output_text", "text": item.said("text"), "annotations": []}]
        return {"role": "assistant", **item.fields, "content": content}
    return item.fields
