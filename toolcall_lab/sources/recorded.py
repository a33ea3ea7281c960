"""A saved run standing in as the model: its replies are served again while the graph and tools really run."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any
from weakref import WeakKeyDictionary

import httpx2

from toolcall_lab.formats.errors import ModelError
from toolcall_lab.formats.reply_reader import CARRIED_FIELDS
from toolcall_lab.sources.scripted import paced
from toolcall_lab.sources.source import RequestContext, Source
from toolcall_lab.trace.events import Response
from toolcall_lab.trace.transcript import Transcript


def recorded_source(recordings: Iterable[Transcript], pace: float = 0) -> Source:
    runs = list(recordings)
    replies: dict[str, list[Response]] = {}
    for call in (call for run in runs for call in run.model_calls):
        if call.response:
            replies.setdefault(_what_the_model_saw(call.request.body), []).append(call.response)
    sources = [source for run in runs for source in run.sources]
    # A saved script is still a script, and must not pass for a model.
    real = all(kind in ("live", "recorded") for kind, _ in sources)
    models = ", ".join(dict.fromkeys(model for _, model in sources))
    streamed = all(json.loads(call.request.body).get("stream") for run in runs for call in run.model_calls)
    return Source("recorded" if real else "scripted", models, RecordedServer(replies, pace), streamed)


class RecordedServer:
    def __init__(self, replies: dict[str, list[Response]], pace: float) -> None:
        self.replies, self.pace = replies, pace
        # A question that was asked twice got two replies, and each run hears them in that order.
        self._served: WeakKeyDictionary[RequestContext, Counter[str]] = WeakKeyDictionary()

    def send(self, body: bytes, context: RequestContext) -> httpx2.Response:
        seen, served = _what_the_model_saw(body), self._served.setdefault(context, Counter())
        if seen not in self.replies:
            raise ModelError("off_recording")
        reply = self.replies[seen][: served[seen] + 1][-1]
        served[seen] += 1
        parts = [part + b"\n\n" for part in reply.raw.encode().split(b"\n\n")]
        parts[-1] = parts[-1].removesuffix(b"\n\n")
        # Real models send a chunk for each token, where a script sends one for a few.
        return httpx2.Response(reply.status, content=paced(parts, self.pace / 2, context))


def _what_the_model_saw(body: str | bytes) -> str:
    request = json.loads(body, object_hook=_comparable)
    return json.dumps([request.get(name) for name in ("messages", "tools", "tool_choice")], sort_keys=True)


def _comparable(fields: dict[str, Any]) -> dict[str, Any]:
    # Python 3.13 and later strip a docstring's indentation, and a recording must replay on any version.
    if isinstance(description := fields.get("description"), str):
        fields["description"] = " ".join(description.split())
    # Whether reasoning goes back is the server's habit, and no part of the conversation.
    return {name: value for name, value in fields.items() if name not in CARRIED_FIELDS}
