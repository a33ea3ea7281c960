"""JSON on the wire: whole, as server-sent events, or one object to a line."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

import httpx2

from toolcall_lab.formats.errors import ModelError, stream_error

EVENT_STREAM = {"content-type": "text/event-stream"}
JSON = {"content-type": "application/json"}
JSON_LINES = {"content-type": "application/x-ndjson"}
DONE = b"data: [DONE]\n\n"


def encoded(payload: object) -> bytes:
    # A lone surrogate becomes its JSON escape, so that the other half can still join it.
    return json.dumps(payload, ensure_ascii=False).encode(errors="backslashreplace")


def event(payload: dict[str, Any]) -> bytes:
    """A payload with a `type` is sent under that name."""
    name = b"event: %s\n" % encoded(str(payload["type"]))[1:-1] if "type" in payload else b""
    return b"%sdata: %s\n\n" % (name, encoded(payload))


class Payloads:
    """The JSON objects in a response body. Servers mislabel bodies, so the first byte decides its form."""

    def __init__(self, body: Iterable[str], *, in_lines: bool = False) -> None:
        self._body, self._in_lines = iter(body), in_lines
        self.streamed = True
        self.closed_properly = False

    def __iter__(self) -> Iterator[Any]:
        starts = (piece.removeprefix("\ufeff").lstrip() for piece in self._body)
        first = next(filter(None, starts), "")
        if self._in_lines:
            yield from _lines(chain([first], self._body))
            return
        if first.startswith(("{", "[")):
            self.streamed, self.closed_properly = False, True
            yield _parse("".join([first, *self._body]))
            return
        # The added blank line completes a last event that lacks one.
        content = map(str.encode, chain([first], self._body, ["\n\n"]))
        stream = httpx2.Response(
            200, headers=EVENT_STREAM, content=content, request=httpx2.Request("POST", "/")
        )
        events = iter(httpx2.EventSource(stream, max_event_size=None))
        for sent in events:
            if sent.data.strip() == "[DONE]":
                self.closed_properly = True
                return
            if sent.event == "error":
                raise stream_error(sent.data)
            if sent.data.strip() and sent.event != "ping":
                try:
                    payload = _parse(sent.data)
                except ModelError:
                    if next(events, None) is None:
                        raise ModelError("dropped") from None
                    raise
                yield payload


def _lines(pieces: Iterable[str]) -> Iterator[Any]:
    """Only a line feed ends one: the other line breaks of Unicode may stand inside a string."""
    line: list[str] = []
    for piece in pieces:
        *ends, rest = piece.split("\n")
        for end in ends:
            if text := "".join([*line, end]).strip():
                yield _parse(text)
            line = []
        line.append(rest)
    with suppress(ModelError):  # A last line that was broken off leaves the reply unfinished.
        yield _parse("".join(line))


def _parse(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise ModelError("not_a_reply", text) from None
