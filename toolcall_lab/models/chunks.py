"""The Chat Completions wire format."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import httpx2
from pydantic_core import from_json

from toolcall_lab.models.errors import ModelError

EVENT_STREAM = {"content-type": "text/event-stream"}
DONE = b"data: [DONE]\n\n"


def event(payload: object) -> bytes:
    return f"data: {json.dumps(payload, ensure_ascii=False)}\n\n".encode()


def chunk(delta: dict[str, Any], finish_reason: str | None = None, **fields: object) -> bytes:
    choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
    return event({"object": "chat.completion.chunk", "choices": [choice], **fields})


def completion(message: dict[str, Any], finish_reason: str | None, **fields: object) -> bytes:
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}
    return json.dumps(
        {"object": "chat.completion", "choices": [choice], **fields}, ensure_ascii=False
    ).encode()


class Payloads:
    """The JSON objects in a response body. Servers mislabel bodies, so the first byte decides its form."""

    def __init__(self, body: Iterable[bytes]) -> None:
        self._body = iter(body)
        self.streamed = True
        self.closed_properly = False

    def __iter__(self) -> Iterator[Any]:
        first = next((piece for piece in self._body if piece.strip()), b"")
        if first.lstrip().startswith((b"{", b"[")):
            self.streamed, self.closed_properly = False, True
            yield _parse(b"".join([first, *self._body]).decode(errors="replace"))
            return
        # The added blank line completes a last event that lacks one.
        content = chain([first], self._body, [b"\n\n"])
        stream = httpx2.Response(
            200, headers=EVENT_STREAM, content=content, request=httpx2.Request("POST", "/")
        )
        events = iter(httpx2.EventSource(stream, max_event_size=None))
        for sent in events:
            if sent.data.strip() == "[DONE]":
                self.closed_properly = True
                return
            if sent.event == "error":
                raise ModelError("stream_error", sent.data)
            if sent.data.strip():
                try:
                    payload = _parse(sent.data)
                except ModelError:
                    if next(events, None) is None:
                        raise ModelError("dropped") from None
                    raise
                yield payload


def _parse(text: str) -> Any:
    try:
        return from_json(text)
    except ValueError:
        raise ModelError("not_a_reply", text) from None
