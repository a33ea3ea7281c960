"""The exact request and raw reply of each model call."""

import json
from collections.abc import Iterator
from functools import lru_cache

from toolcall_lab.text import Language, say
from toolcall_lab.trace.transcript import ModelCall, Transcript
from toolcall_lab.ui.panel.cards import Row, call_label, chip
from toolcall_lab.ui.widgets.markup import Html, compact_json, details, tag

MAX_FRAGMENTS = 40
PREVIEW_CHARACTERS = 70
# A page cannot take a trace of any size. The saved trace holds everything.
MAX_EXCHANGES = 20
MAX_CHARACTERS = 60_000
MAX_MESSAGE_CHARACTERS = 3_000


def wire_rows(run: Transcript, language: Language) -> Iterator[Row]:
    older = len(run.model_calls) - MAX_EXCHANGES
    if older > 0:
        yield (0, 0, 0), tag("p", "note", say("panel.older_exchanges", language, count=older))
    for model_call in run.model_calls[-MAX_EXCHANGES:]:
        yield (model_call.number, 0, 0), _request(model_call.number, model_call.request.body, language)
        if model_call.response:
            yield (model_call.number, 1, 0), _response(model_call, language)


@lru_cache(maxsize=64)
def _request(number: int, body: str, language: Language) -> Html:
    request = json.loads(body)
    messages, tools = request.pop("messages"), request.pop("tools", None)
    limit = max(MAX_MESSAGE_CHARACTERS, MAX_CHARACTERS // max(len(messages), 1))
    rows = [
        _field(f"messages[{at}]", _preview(message), message, limit) for at, message in enumerate(messages)
    ]
    if tools is None:
        rows.append(tag("div", "note", say("panel.no_tools_field", language)))
    else:
        rows.append(
            _field(
                "tools",
                say("panel.tool_count", language, count=len(tools) if isinstance(tools, list) else 1),
                tools,
            )
        )
    if "tool_choice" in request:
        choice = request.pop("tool_choice")
        rows.append(_field("tool_choice", json.dumps(choice), choice))
    rows.append(_field("…", ", ".join(request), request))
    head = tag(
        "div", "card-head", tag("b", "", f"→ {say('panel.request', language, number=number)}"), _size(body)
    )
    return tag("div", "card wire request", head, *rows, _exact(body, language))


def _response(model_call: ModelCall, language: Language) -> Html:
    response = model_call.response
    assert response
    title = tag("b", "", f"← {say('panel.response', language, number=model_call.number)}")
    status = chip(f"HTTP {response.status}", "good" if response.status == 200 else "bad")
    fragments = [
        tag(
            "div",
            "call",
            call_label(call.number),
            *(tag("code", "fragment", p) for p in call.fragments[:MAX_FRAGMENTS]),
        )
        for call in model_call.calls
        if call.fragments
    ]
    return tag(
        "div",
        "card wire response",
        tag("div", "card-head", title, status, _size(response.raw)),
        tag("div", "note", say("panel.fragments", language)) if fragments else None,
        *fragments,
        _exact(response.raw, language),
    )


def _preview(message: dict[str, object]) -> str:
    marks = [name for name in ("tool_calls",) if name in message]
    if "tool_call_id" in message:
        marks.append(f"tool_call_id={message['tool_call_id']}")
    return " · ".join(
        [str(message["role"]), *marks, str(message.get("content") or "")[:PREVIEW_CHARACTERS]]
    ).rstrip(" ·")


def _field(name: str, preview: str, value: object, limit: int = MAX_CHARACTERS) -> Html:
    summary = tag("span", "", tag("code", "field-name", name), " ", preview)
    return details(summary, tag("pre", "", _shortened(compact_json(value), limit)), classes="field")


def _exact(text: str, language: Language) -> Html:
    return details(
        say("panel.exact_bytes", language),
        tag("pre", "raw", _shortened(text, MAX_CHARACTERS)),
        classes="note",
    )


def _shortened(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    return f"{text[: limit // 2]}\n\n[… {len(text) - limit:,} …]\n\n{text[-limit // 2 :]}"


def _size(text: str) -> Html:
    return chip(f"{len(text.encode(errors='replace')):,} B")
