"""A request's body, field by field, for a reader who wants to see its shape."""

import json
from contextlib import suppress
from dataclasses import dataclass

from toolcall_lab.formats.errors import MISSHAPEN
from toolcall_lab.formats.protocol import Format, Json
from toolcall_lab.formats.registry import FORMATS
from toolcall_lab.text import shortened
from toolcall_lab.trace.events import Message, Request
from toolcall_lab.trace.sharing import pieces_of

PREVIEW_CHARACTERS = 70
FIRST_ENTRIES, LAST_ENTRIES = 4, 40  # Of a history that came in pieces, no more are read.
LEFT_OUT = object()
BEFORE_THE_HISTORY = "system", "instructions", "systemInstruction"
AFTER_THE_HISTORY = "tools", "tool_choice", "toolConfig"


@dataclass(frozen=True)
class Field:
    name: str
    preview: str
    value: object


def outline(request: Request) -> list[Field]:
    """The history, the tools, and then the options together. Empty if a trace's body has been spoilt."""
    with suppress(*MISSHAPEN):
        text, skipped = _without_the_middle(pieces_of(request))
        return _fields(json.loads(text), FORMATS[request.format], skipped)
    return []


def _without_the_middle(pieces: tuple[str, ...]) -> tuple[str, int]:
    """Each entry of the history is a piece, and so are the brackets around it."""
    start = next((at + 1 for at, piece in enumerate(pieces) if piece.rstrip().endswith("[")), 0)
    stop = next((at for at in reversed(range(len(pieces))) if pieces[at].lstrip()[:1] == "]"), 0)
    start, skipped = start + FIRST_ENTRIES, max(0, stop - start - FIRST_ENTRIES - LAST_ENTRIES)
    return "".join(pieces[:start] + pieces[start + skipped :]), skipped


def _fields(body: Json, form: Format, skipped: int) -> list[Field]:
    fields = [Field(name, _start(body[name]), body.pop(name)) for name in BEFORE_THE_HISTORY if name in body]
    history = body.pop(form.history_field)
    if isinstance(history, str):
        history = {"role": "user", "content": history}
    for at, item in enumerate(history if isinstance(history, list) else [history]):
        if skipped and at == FIRST_ENTRIES:
            fields.append(Field(f"{form.history_field}[{at}:{at + skipped}]", "…", LEFT_OUT))
        place = at + skipped * (at >= FIRST_ENTRIES)
        said = " | ".join(_preview(message, form) for message in form.messages_in(item))
        # The item's own label, since a result is a "user" message in one format and has no role in another.
        label = item.get("role") or item.get("type") or "user"
        fields.append(Field(f"{form.history_field}[{place}]", f"{label} · {said}".rstrip(" ·"), item))
    fields += [Field(name, _start(body[name]), body.pop(name)) for name in AFTER_THE_HISTORY if name in body]
    return [*fields, Field("…", ", ".join(body), body)]


def _preview(message: Message, form: Format) -> str:
    marks = [form.call_field] * bool(message.calls) + [f"{form.result_field}={message.call_id}"] * (
        bool(message.call_id)
    )
    return " · ".join(filter(None, [*marks, shortened(message.text, PREVIEW_CHARACTERS)]))


def _start(value: object) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return shortened(text, PREVIEW_CHARACTERS)
