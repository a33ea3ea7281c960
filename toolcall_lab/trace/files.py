"""Saving a run as a versioned file, and opening it again."""

import codecs
import json
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import from_json

from toolcall_lab.text import WordedError, well_formed
from toolcall_lab.trace import version_1
from toolcall_lab.trace.events import (
    MAX_TRACE_MEGABYTES,
    CallDelta,
    Ended,
    Event,
    Paused,
    Reply,
    Request,
    Response,
    Result,
    Started,
)

FORMAT = "toolcall-lab-trace"
VERSION = 2
# A log ends its run before it could pass any of these, so whatever is written can be opened.
MAX_MEGABYTES = MAX_TRACE_MEGABYTES
MAX_EVENTS = 1_000_000
MAX_CALLS = 50_000  # Model calls and tool calls together.
MAX_FIGURE = 10**9  # Any count of seconds or tokens.


class TraceFileError(WordedError):
    phrases = "trace_file."


@cache
def _adapter() -> TypeAdapter[list[Event]]:
    return TypeAdapter(list[Annotated[Event, Field(discriminator="type")]])


def write_trace(events: Sequence[Event]) -> bytes:
    """One event a line, so that a trace reads and diffs well."""
    rows = _adapter().dump_python(list(events), mode="json")
    lines = ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    return well_formed(f'{{"format": "{FORMAT}", "version": {VERSION}, "events": [\n{lines}\n]}}\n').encode()


def check_shape(event: Event) -> None:
    """Raises ValueError if a field is of the wrong type, which would keep a saved trace from opening."""
    _adapter().validate_python(_adapter().dump_python([event], warnings=False))


def is_trace(path: Path) -> bool:
    with path.open("rb") as file:
        return re.search(rb'"format":\s*"%s"' % FORMAT.encode(), file.read(200)) is not None


def read_trace(content: bytes) -> list[Event]:
    if len(content) > MAX_MEGABYTES * 2**20:
        raise TraceFileError("too_large", megabytes=MAX_MEGABYTES)
    try:
        document = from_json(content.removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
    except ValueError as error:
        raise TraceFileError("not_json", detail=error) from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise TraceFileError("not_a_trace")
    version, rows = document.get("version"), document.get("events")
    if isinstance(version, int) and version > VERSION:
        raise TraceFileError("newer", version=version, known=VERSION)
    if version not in (1, VERSION) or not isinstance(rows, list):
        raise TraceFileError("damaged", place="version, events")
    if len(rows) > MAX_EVENTS:
        raise TraceFileError("too_long", events=MAX_EVENTS, calls=MAX_CALLS)
    try:
        events = _adapter().validate_python(list(map(version_1.upgraded, rows)) if version == 1 else rows)
    except ValidationError as error:
        raise TraceFileError(
            "damaged", place=".".join(map(str, ("events", *error.errors()[0]["loc"])))
        ) from None
    _check_whole(events)
    return events


def _check_whole(events: list[Event]) -> None:
    if not events or not isinstance(events[0], Started) or not isinstance(events[-1], Ended | Paused):
        raise TraceFileError("incomplete")
    calls = streaming = 0
    for index, event in enumerate(events):
        misplaced = isinstance(event, Ended) and index < len(events) - 1
        if misplaced or not all(0 <= figure <= MAX_FIGURE for figure in _figures(event)):
            raise TraceFileError("damaged", place=f"events.{index}")
        if isinstance(event, Request):
            calls, streaming = calls + 1, 0
        elif isinstance(event, CallDelta):
            if not 0 <= event.position <= streaming:
                raise TraceFileError("damaged", place=f"events.{index}.position")
            if event.position == streaming:
                calls, streaming = calls + 1, streaming + 1
        elif isinstance(event, Reply):
            calls += max(0, len(event.calls) - streaming)
    if calls > MAX_CALLS:
        raise TraceFileError("too_long", events=MAX_EVENTS, calls=MAX_CALLS)


def _figures(event: Event) -> list[float]:
    if isinstance(event, Response):
        return [event.at, event.input_tokens or 0, event.output_tokens or 0]
    return [event.at, event.seconds] if isinstance(event, Result) else [event.at]
