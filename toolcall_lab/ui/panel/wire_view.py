"""The exact request and raw reply of each model call."""

from collections.abc import Iterator

import htpy as h

from toolcall_lab.text import Language, say, shortened
from toolcall_lab.trace.transcript import ModelCall, Transcript
from toolcall_lab.ui.markup import compact_json, details
from toolcall_lab.ui.panel.cards import Row, call_label, chip

MAX_FRAGMENTS = 40
# A page cannot take a trace of any size. The saved trace holds everything.
MAX_EXCHANGES = 20
MAX_CHARACTERS = 60_000
MAX_MESSAGE_CHARACTERS = 3_000


def wire_rows(run: Transcript, language: Language) -> Iterator[Row]:
    older = len(run.model_calls) - MAX_EXCHANGES
    if older > 0:
        yield (0, 0, 0), h.p(".note")[say("panel.older_exchanges", language, count=older)]
    for model_call in run.model_calls[-MAX_EXCHANGES:]:
        yield (model_call.number, 0, 0), _request(model_call, language)
        if model_call.response:
            yield (model_call.number, 1, 0), _response(model_call, language)


def _request(model_call: ModelCall, language: Language) -> h.Renderable:
    from toolcall_lab.formats.outline import LEFT_OUT, outline

    request, body = model_call.request, model_call.request.body
    title = h.b[f"→ {say('panel.request', language, number=model_call.number)}"]
    head = h.div(".card-head")[title, chip(say(f"format.title_{request.format}", language)), _size(body)]
    fields = outline(request)
    limit = max(MAX_MESSAGE_CHARACTERS, MAX_CHARACTERS // max(len(fields), 1))
    rows = [
        _field("tools", say("panel.tool_count", language, count=len(request.tools)), field.value)
        if field.name == "tools"
        else h.div(".note")[say("panel.entries_left_out", language, entries=field.name)]
        if field.value is LEFT_OUT
        else _field(field.name, field.preview, field.value, limit)
        for field in fields
    ]
    if not any(field.name == "tools" for field in fields):
        rows.insert(-1, h.div(".note")[say("panel.no_tools_field", language)])
    return h.div(".card.wire.request")[head, *rows, _exact(body, language)]


def _response(model_call: ModelCall, language: Language) -> h.Renderable:
    response = model_call.response
    assert response
    title = h.b[f"← {say('panel.response', language, number=model_call.number)}"]
    status = chip(f"HTTP {response.status}", "good" if response.status == 200 else "bad")
    fragments = [
        h.div(".call")[
            call_label(call.number), *(h.code(".fragment")[p] for p in call.fragments[:MAX_FRAGMENTS])
        ]
        for call in model_call.calls
        if call.fragments
    ]
    return h.div(".card.wire.response")[
        h.div(".card-head")[title, status, _size(response.raw)],
        h.div(".note")[say("panel.fragments", language)] if fragments else None,
        *fragments,
        _exact(response.raw, language),
    ]


def _field(name: str, preview: str, value: object, limit: int = MAX_CHARACTERS) -> h.Renderable:
    summary = h.span[h.code(".field-name")[name], " ", preview]
    return details(summary, h.pre[_both_ends(compact_json(value), limit)], classes="field")


def _exact(text: str, language: Language) -> h.Renderable:
    return details(
        say("panel.exact_bytes", language),
        h.pre(".raw")[_both_ends(text, MAX_CHARACTERS)],
        classes="note",
    )


def _both_ends(text: str, limit: int) -> str:
    return shortened(text, limit // 2, end=limit // 2, mark="\n\n[… {count:,} …]\n\n")


def _size(text: str) -> h.Renderable:
    return chip(f"{len(text if text.isascii() else text.encode(errors='replace')):,} B")
