"""A run as cards, one for each message."""

import json
from collections.abc import Iterator, Sequence
from weakref import WeakKeyDictionary

import htpy as h

from toolcall_lab.analysis.summary import explain, stop_text
from toolcall_lab.formats.arguments import parse_arguments
from toolcall_lab.text import Language, say, shortened
from toolcall_lab.trace import events as ev
from toolcall_lab.trace.transcript import CallRecord, ModelCall, Transcript
from toolcall_lab.ui.markup import details, rendered

CALL_COLOURS = 4
# A growing card is sent again for each batch of tokens. Showing only its end keeps the bytes linear.
STREAMING_CHARACTERS = 400
RESULT_CHARACTERS = 420

Row = tuple[tuple[int, int, int], h.Renderable]  # The position lines two runs up.


# The latest model calls of a watched run. While it goes on, all of them are sent again and again.
MAX_WHILE_GOING, MAX_AT_REST = 50, 500
# A live run is drawn for every few words, and only its latest entry can have changed.
_settled: WeakKeyDictionary[Transcript, dict[tuple[int, Language, int], list[Row]]] = WeakKeyDictionary()


def message_rows(run: Transcript, language: Language) -> Iterator[Row]:
    # A bare agent may still add a result to the reply before.
    changing = len(run.entries) if run.ending else 2 if run.started and run.started.bare else 1
    settled, turn = _settled.setdefault(run, {}), 0
    for place, listing in enumerate(run.listings):
        yield (0, 0, place), _relayed(listing, language)
    older = (len(run.model_calls) - (MAX_AT_REST if run.ending else MAX_WHILE_GOING)) * run.is_watched
    if older > 0:
        yield (0, 0, 0), h.p(".note")[say("panel.older_exchanges", language, count=older)]
    for place, entry in enumerate(run.entries):
        if older > 0 and turn < older:
            turn = entry.number if isinstance(entry, ModelCall) else turn
            continue
        if isinstance(entry, ev.Prompt):
            rows = _prompt_rows(entry, turn, place, language)
        else:
            turn, rows = entry.number, _reply_rows(entry, run, language)
        if place >= len(run.entries) - changing:
            yield from rows
            continue
        key = place, language, len(run.tools_seen)  # Once a function is found, its earlier calls say more.
        if key not in settled:
            settled[key] = [(position, rendered(row)) for position, row in rows]
        yield from settled[key]
    if ending := _ending(run, language):
        yield (10**6, 0, 0), ending


def _prompt_rows(prompt: ev.Prompt, turn: int, place: int, language: Language) -> Iterator[Row]:
    if prompt.dropped_last:
        yield (turn, 4, place), _divider(say("panel.dropped", language), "dropped")
    if prompt.forgot:
        yield (turn, 4, place), _divider(say("panel.forgot", language), "forgot")
    yield (turn, 5, place), _prompt(prompt)


def _reply_rows(entry: ModelCall, run: Transcript, language: Language) -> Iterator[Row]:
    # Whoever plays the model sees what a model would: no outcomes and no timings.
    turn, as_model = entry.number, bool(run.paused and run.paused.kind == "play")
    # The ending tells of the last reply's failure, but not of one that was tried again.
    if entry.text or entry.calls or not run.ended or entry.complete or entry is not run.model_calls[-1]:
        yield (turn, 0, 0), _reply(entry, run, language)
    if entry.complete and entry.calls:
        yield (turn, 1, 0), _divider(say("panel.handover", language), "handover")
    for position, exchange in enumerate(entry.relayed if not as_model else (), start=1):
        yield (turn, 1, position), _relayed(exchange, language)
    for position, call in enumerate(entry.calls):
        if call.result or call.executed:
            yield (turn, 2, position), _tool(call, run, language, as_model=as_model)
    for position, result in enumerate(entry.stray_results):
        head = [h.code(".call-id")[result.call_id], chip(say("panel.no_such_call", language), "bad")]
        yield (turn, 3, position), _card("tool", head, _folded(result.text, language))
    for position, notice in enumerate(entry.notices, start=len(entry.stray_results)):
        title = h.b[say(f"watch.{notice.kind}", language)]
        yield (turn, 3, position), h.div(".ending.stopped.notice")[title, h.div(".detail")[notice.quote]]


def chip(text: str, kind: str = "") -> h.Renderable:
    return h.span(class_=f"chip {kind}")[text]


def call_label(number: int) -> h.Renderable:
    return h.span(class_=f"call-label c{number % CALL_COLOURS}")[number]


def _card(
    role: str, head: Sequence[h.Renderable | None], *body: h.Renderable | None, classes: str = ""
) -> h.Renderable:
    return h.div(class_=f"card {role} {classes}")[h.div(".card-head")[h.span(".role")[role], *head], *body]


def _prompt(prompt: ev.Prompt) -> h.Renderable:
    line = h.fragment[h.span(".role")[prompt.role], h.span(".text")[prompt.text]]
    if prompt.role != "user":
        return details(line, classes="card system")
    return h.div(".card.user")[line]


def _reply(model_call: ModelCall, run: Transcript, language: Language) -> h.Renderable:
    response = model_call.response
    is_over = bool(run.ended) or model_call is not run.model_calls[-1]
    streaming = not (model_call.complete or response or is_over)
    failed = response and response.status >= 400
    if response and failed:
        status = chip(f"HTTP {response.status}", "bad")
    elif response and (model_call.complete or not run.is_watched):
        status = chip(stop_text(model_call), "reason bad" if response.cut_off else "reason")
    elif run.queue_place and streaming:
        status = chip(say("panel.queued", language, place=run.queue_place), "waiting")
    else:
        status = chip(
            say("panel.writing" if streaming else "panel.unfinished", language),
            "waiting" if streaming else "bad",
        )
    text = _latest(model_call.text) if streaming else model_call.text
    notes = [say(f"repair.{repair}", language) for repair in response.repairs] if response else []
    return _card(
        "assistant",
        [status],
        details(say("panel.reasoning", language), h.div(".text")[model_call.reasoning], classes="note")
        if model_call.reasoning
        else None,
        *(_provider_call(call, language) for call in model_call.provider_calls),
        h.div(".text")[text] if text else None,
        _folded(response.raw, language) if response and failed and response.raw else None,
        h.div(".text.refusal")[f"refusal: {response.refusal}"] if response and response.refusal else None,
        *(_call(call, language, streaming=streaming) for call in model_call.calls),
        *(h.div(".note.repair")[h.b[say("panel.repaired", language)], " ", note] for note in notes),
        classes="streaming" if streaming else "",
    )


def _relayed(exchange: ev.Relayed, language: Language) -> h.Renderable:
    title = h.fragment[h.span(".role")["MCP"], " ", h.code(".call-name")[exchange.method], " "]
    about = (
        h.code(".arguments")[exchange.sent]
        if exchange.method == "tools/call"
        else say("panel.listed", language)
    )
    return details([title, about], h.pre[exchange.received], classes="card relayed")


def _provider_call(call: ev.ProviderCall, language: Language) -> h.Renderable:
    summary = h.fragment[say("panel.provider_ran", language), ": ", h.code(".call-name")[call.name]]
    result = _folded(call.result, language) if call.result else None
    return details(summary, h.code(".arguments")[call.written], result, classes="note provided")


def _call(call: CallRecord, language: Language, *, streaming: bool) -> h.Renderable:
    written = (
        _latest(call.written)
        if streaming
        else call.written
        if call.arguments is None
        else _json(call.arguments)
    )
    edited = call.edit.arguments if call.edit else None
    is_broken = (
        not streaming
        and call.arguments is None
        and call.written.strip()
        and parse_arguments(call.written) is None
    )
    return h.div(".call")[
        call_label(call.number),
        h.code(".call-name")[call.name],
        h.code(".call-id")[call.id or say("panel.no_id", language)] if call.id or not streaming else None,
        h.code(class_="arguments" if edited is None else "arguments replaced")[written],
        chip(say("panel.not_json", language), "bad") if is_broken else None,
        None
        if edited is None
        else h.fragment[h.code(".arguments")[_json(edited)], chip(say("panel.edited", language))],
    ]


def _tool(call: CallRecord, run: Transcript, language: Language, *, as_model: bool) -> h.Renderable:
    head: list[h.Renderable | None] = [call_label(call.number), h.code(".call-id")[call.id]]
    classes = f"c{call.number % CALL_COLOURS}"
    if run.is_watched:
        return _watched_tool(call, run, language, head, classes)
    if not call.result:
        status = (
            chip(say("panel.no_result", language), "bad")
            if run.ended or (run.paused and run.paused.node == "model")
            else chip(say("panel.running", language), "waiting")
        )
        return _card("tool", [*head, status], classes=classes)
    if call.edit and call.edit.result is not None:
        head.append(chip(say("panel.edited", language)))
    elif not as_model:
        cost = f"{call.result.seconds * 1000:.0f} ms" if call.executed else say("panel.not_run", language)
        head.append(
            chip(f"{call.outcome} · {cost}", "outcome good" if call.outcome == "ok" else "outcome bad")
        )
    return _card("tool", head, _folded(call.result_text or "", language), classes=classes)


def _watched_tool(
    call: CallRecord, run: Transcript, language: Language, head: list[h.Renderable | None], classes: str
) -> h.Renderable:
    body = []
    for each in call.runs:
        took = "" if each.seconds is None else f" · {each.seconds * 1000:,.{int(each.seconds < 0.01)}f} ms"
        got = h.code(".arguments")[shortened(each.arguments, RESULT_CHARACTERS)]
        body.append(h.div(".call.ran")[chip(say("watch.ran", language) + took, "good"), got])
    if run.executed(call) is False:
        head.append(chip(say("panel.not_run", language), "bad"))
    if call.result:
        head.append(chip(say("watch.marked_error", language), "bad") if call.outcome else None)
        head.append(None if call.runs else chip(say("watch.returned", language)))
    result = _folded(call.result.text, language) if call.result else None
    return _card("tool", head, *body, result, classes=classes)


def _folded(text: str, language: Language) -> h.Renderable:
    if not text:
        return h.div(".note")[say("panel.empty_result", language)]
    if len(text) <= RESULT_CHARACTERS:
        return h.div(".text")[text]
    # The end stays in view, since that is where a result says it was cut.
    short = shortened(text, RESULT_CHARACTERS // 2, end=RESULT_CHARACTERS // 5, mark=" … ")
    whole = details(
        say("panel.whole_result", language, count=f"{len(text):,}"), h.div(".text")[text], classes="note"
    )
    return h.fragment[h.div(".text")[short], whole]


def _ending(run: Transcript, language: Language) -> h.Renderable | None:
    if paused := run.paused:
        name = paused.kind if paused.kind != "step" or paused.node not in ("model", "tools") else paused.node
        title = h.b[say("panel.paused_before", language, node=paused.node)]
        return h.div(".ending.paused", role="status")[title, " ", say(f"panel.pause_{name}", language)]
    if not (ended := run.ended):
        is_waiting = run.is_watched and run.model_calls and run.model_calls[-1].complete
        return h.div(".ending.paused", role="status")[say("watch.waiting", language)] if is_waiting else None
    mood = ended.ending if ended.ending in ("answered", "paused") else "stopped"
    title = h.b[f"{say('panel.ended', language)}: {ended.ending}"]
    detail = h.div(".detail")[ended.detail] if ended.detail else None
    return h.div(class_=f"ending {mood}", role="status")[
        title, " ", explain(ended, language, watched=run.is_watched), detail
    ]


def _divider(text: str, kind: str) -> h.Renderable:
    return h.div(class_=f"divider {kind}")[h.span[text]]


def _latest(text: str) -> str:
    return shortened(text, 0, end=STREAMING_CHARACTERS)


def _json(arguments: dict[str, object]) -> str:
    return json.dumps(arguments, ensure_ascii=False)
