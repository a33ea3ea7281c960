"""Saving a run as a versioned file, and opening it again."""

import codecs
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic_core import ValidationError, from_json

from toolcall_lab.text import WordedError
from toolcall_lab.trace import version_1
from toolcall_lab.trace.events import (
    MAX_TRACE_MEGABYTES,
    OWN_AGENT,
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
from toolcall_lab.trace.rows import RowError, RowWriter, events_in
from toolcall_lab.trace.sharing import SharedRequest

FORMAT = "toolcall-lab-trace"
VERSION = 3
END = b"\n]}\n"
GROWING, GROWN = b'"growing": true, ', b'"growing": false,'  # Of one length, so one can replace the other.
# A log ends its run before it could pass any of these, so whatever is written can be opened.
MAX_MEGABYTES = MAX_TRACE_MEGABYTES
MAX_EVENTS = 1_000_000
MAX_CALLS = 50_000  # Model calls and tool calls together.
MAX_FIGURE = 10**9  # Any count of seconds or tokens.


class TraceFileError(WordedError):
    phrases = "trace_file."


def opening(marks: bytes = b"") -> bytes:
    return b'{"format": "%s", "version": %d, %s"events": [\n' % (FORMAT.encode(), VERSION, marks)


def write_trace(events: Sequence[Event]) -> bytes:
    """One event a line, so that a trace reads and diffs well."""
    return opening() + b",\n".join(map(RowWriter().line, events)) + END


def is_trace(path: Path) -> bool:
    with path.open("rb") as file:
        return re.search(rb'"format":\s*"%s"' % FORMAT.encode(), file.read(200)) is not None


def read_trace(content: bytes) -> list[Event]:
    if len(content) > MAX_MEGABYTES * 2**20:
        raise TraceFileError("too_large", megabytes=MAX_MEGABYTES)
    document = _parsed(content.removeprefix(codecs.BOM_UTF8))
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise TraceFileError("not_a_trace")
    version, rows = document.get("version"), document.get("events")
    if isinstance(version, int) and version > VERSION:
        raise TraceFileError("newer", version=version, known=VERSION)
    if version not in (1, 2, VERSION) or not isinstance(rows, list):
        raise TraceFileError("damaged", place="version, events")
    if len(rows) > MAX_EVENTS:
        raise TraceFileError("too_long", events=MAX_EVENTS, calls=MAX_CALLS)
    try:
        events = events_in(list(map(version_1.upgraded, rows)) if version == 1 else rows)
    except ValidationError as error:
        raise TraceFileError(
            "damaged", place=".".join(map(str, ("events", *error.errors()[0]["loc"])))
        ) from None
    except RowError as error:
        raise TraceFileError(error.reason, place=error.place) from None
    _check_whole(events)
    return events


def _parsed(content: bytes) -> Any:
    try:
        return from_json(content, allow_inf_nan=False)
    except ValueError as error:
        head, _, rest = content.partition(b"\n")
        if GROWING not in head or rest.endswith(END) or b",\n" not in rest:
            raise TraceFileError("not_json", detail=error) from None
    # Its writer was killed in the middle of a line.
    whole = rest[: rest.rindex(b",\n")]
    document = _parsed(head.replace(GROWING, GROWN) + whole + END)
    match document:
        case {"events": [*_, {"at": at}] as rows}:
            document["events"] = [*rows, {"type": "ended", "ending": "cancelled", "at": at}]
    return document


def _check_whole(events: list[Event]) -> None:
    if not events or not isinstance(events[0], Started) or not isinstance(events[-1], Ended | Paused):
        raise TraceFileError("incomplete")
    calls = streaming = 0
    # Only a watched run shares. Any other can be replayed and compared, which reads every request whole.
    is_watched = all(event.loop == OWN_AGENT for event in events if isinstance(event, Started))
    for index, event in enumerate(events):
        misplaced = isinstance(event, Ended) and index < len(events) - 1
        misplaced |= isinstance(event, SharedRequest) and not is_watched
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
