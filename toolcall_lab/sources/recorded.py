"""A saved run standing in as the model: its replies are served again while the graph and tools really run."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any
from weakref import WeakKeyDictionary

import httpx2

from toolcall_lab.formats.arguments import parse_arguments
from toolcall_lab.formats.errors import ModelError
from toolcall_lab.formats.protocol import PlainReply
from toolcall_lab.loops.stops import stop_kind
from toolcall_lab.settings.endpoint import FORMAT_NAMES
from toolcall_lab.settings.secrets import known_secrets
from toolcall_lab.sources.scripted import paced, served
from toolcall_lab.sources.source import RequestContext, Source
from toolcall_lab.text import catalog
from toolcall_lab.trace.events import Request, Response, SentCall
from toolcall_lab.trace.transcript import ModelCall, Transcript


def recorded_source(recordings: Iterable[Transcript], pace: float = 0) -> Source:
    """It speaks the format of the recording's first request, if the lab has a client for that."""
    runs = list(recordings)
    calls = [call for run in runs for call in run.model_calls]
    sources = [source for run in runs for source in run.sources]
    # A saved script is still a script, and must not pass for a model.
    real = all(kind in ("live", "recorded") for kind, _ in sources)
    return Source(
        "recorded" if real else "scripted",
        ", ".join(dict.fromkeys(model for _, model in sources)),
        RecordedServer(calls, pace),
        stream=all(call.request.stream for call in calls),
        format=next((name for name in FORMAT_NAMES if calls and name == calls[0].request.format), "chat"),
        guard_language=calls[0].run.guard_language if calls else None,
    )


class RecordedServer:
    def __init__(self, calls: Iterable[ModelCall], pace: float) -> None:
        self._pace = pace
        self._calls: dict[str, list[tuple[ModelCall, Response]]] = {}
        for call in calls:
            if call.response:
                self._calls.setdefault(_what_the_model_saw(call.request), []).append((call, call.response))
        # A question that was asked twice got two replies, and each run hears them in that order.
        self._served: WeakKeyDictionary[RequestContext, Counter[str]] = WeakKeyDictionary()

    def send(self, request: Request, context: RequestContext) -> httpx2.Response:
        seen, times = _what_the_model_saw(request), self._served.setdefault(context, Counter())
        if seen not in self._calls:  # A recording holds masks where the model saw secrets.
            seen = _what_the_model_saw(known_secrets().hide_in(request))
        if seen not in self._calls:
            raise ModelError("off_recording")
        call, response = self._calls[seen][: times[seen] + 1][-1]
        times[seen] += 1
        if call.request.format != request.format and call.complete:
            return served(_reworded(call, response), request, self._pace, context)
        parts = [part + b"\n\n" for part in response.raw.encode().split(b"\n\n")]
        parts[-1] = parts[-1].removesuffix(b"\n\n")
        # Real models send a chunk for each token, where a script sends one for a few.
        return httpx2.Response(response.status, content=paced(parts, self._pace / 2, context))


def _reworded(call: ModelCall, response: Response) -> PlainReply:
    """The model's own words and calls, for another format's envelope."""
    calls = [
        SentCall(
            each.id,
            each.name,
            each.written
            if each.arguments is None or parse_arguments(each.written)
            else json.dumps(each.arguments),
        )
        for each in call.calls
    ]
    stop = "content_filter" if response.refusal == "" else None
    if response.cut_off:
        stop = response.finish_reason if stop_kind(response.finish_reason or "") == "unfinished" else "length"
    usage = (response.input_tokens or 0, response.output_tokens or 0) if call.tokens else None
    stop = stop or ("tool_calls" if calls else "stop")
    return PlainReply(call.text, calls, stop, response.refusal or "", usage, in_pieces=True)


def _what_the_model_saw(request: Request) -> str:
    """Its earlier replies came from this recording, so only their calls, which can be edited, count."""
    messages = [
        [[call.id, parse_arguments(call.written)] for call in message.calls]
        if message.role == "assistant"
        else [message.role, _without_problems(message.text), message.call_id]
        for message in request.messages
    ]
    tools = [[tool.name, _unwrapped(tool.description), _unwrapped(tool.parameters)] for tool in request.tools]
    return json.dumps([messages, tools, request.tool_choice], sort_keys=True)


def _without_problems(text: str) -> str:
    """They follow from the call and its schema, and older Korean runs hold them in English."""
    opening = catalog("guards")["invalid"]["ko"].partition("{")[0]
    return opening if text.startswith(opening) else text


def _unwrapped(schema: Any) -> Any:
    """Python 3.13 and later strip a docstring's indentation, and a recording must replay on any version."""
    if isinstance(schema, dict):
        return {name: _unwrapped(value) for name, value in schema.items()}
    return " ".join(schema.split()) if isinstance(schema, str) else schema
