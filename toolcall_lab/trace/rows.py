"""Events as the rows of a trace file.

A watched request is written as steps from the one before it. In `body` and `messages`, `[start, stop]`
stands for those items of that request, and anything else is new. `tools` is null if they are the same.
"""

import json
from dataclasses import fields
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Any

from pydantic_core import from_json, to_jsonable_python

from toolcall_lab.text import well_formed
from toolcall_lab.trace.events import Event, Message, Request
from toolcall_lab.trace.sharing import (
    MAX_ITEMS,
    NOTHING_SENT,
    SHARED,
    Item,
    SharedRequest,
    followed,
    items_counted,
    news,
    steps,
)

if TYPE_CHECKING:
    from pydantic import TypeAdapter


class RowError(Exception):
    def __init__(self, reason: str, place: str) -> None:
        self.reason, self.place = reason, place


class RowWriter:
    def __init__(self) -> None:
        self._before = NOTHING_SENT

    def line(self, event: Event) -> bytes:
        return _line(self._as_steps(event) if isinstance(event, SharedRequest) else event)

    def _as_steps(self, request: SharedRequest) -> dict[str, Any]:
        before, self._before = self._before, request
        row = {each.name: getattr(request, each.name) for each in fields(request) if each.name not in SHARED}
        return row | {
            "tools": None if request.tools == before.tools else request.tools,
            "body": _written(before.pieces.items(), request.pieces.items()),
            "messages": _written(before.messages, request.messages),
        }


def check_shape(request: Request, checked: Request) -> None:
    """Raises ValueError or TypeError if something that `checked` lacks would keep a trace from opening."""
    texts: list[object] = [request.tool_choice]
    for message in news(checked.messages, request.messages):
        texts += [message.role, message.text, message.call_id]
        texts += [text for call in message.calls for text in (call.id, call.name, call.written)]
    if request.tools != checked.tools:
        from_json(b"[[[[%s]]]]" % _line(request.tools))  # Too deep a schema fails here.
        texts += [text for tool in request.tools for text in (tool.name, tool.description)]
        if not all(isinstance(tool.parameters, dict) for tool in request.tools):
            raise TypeError("A tool's schema is no object.")
    if not all(isinstance(text, str) for text in texts):
        raise TypeError("A text is of another type.")


def events_in(rows: list[Any]) -> list[Event]:
    """Raises RowError, or pydantic's ValidationError."""
    made: dict[int, tuple[list[Any], list[Any], bool]] = {}
    plain, sizes, total = list(rows), [len(NOTHING_SENT.pieces.items()), 0], 0
    for index, row in enumerate(rows):  # All sizes are known before anything is put together.
        match row:
            case {"type": "request", "body": list(body), "messages": list(said)}:
                body, said = (
                    _read(*each, f"events.{index}") for each in zip((body, said), sizes, strict=True)
                )
                sizes = [sum(len(s) if isinstance(s, range) else 1 for s in each) for each in (body, said)]
                if (total := total + items_counted(body) + items_counted(said)) > MAX_ITEMS:
                    raise RowError("too_repetitive", f"events.{index}")
                if not all(isinstance(step, str | range) for step in body):
                    raise RowError("damaged", f"events.{index}.body")
                made[index] = body, said, row.get("tools") is None
                new = [step for step in said if not isinstance(step, range)]
                plain[index] = row | {"body": "", "messages": new, "tools": row.get("tools") or ()}
    events, before = _adapter().validate_python(plain), NOTHING_SENT
    for index, (body, said, has_same_tools) in made.items():
        read = events[index]
        assert isinstance(read, Request)
        fresh = iter(read.messages)
        pieces = followed(before.pieces.items(), body)
        messages: list[Message] = followed(
            before.messages, (step if isinstance(step, range) else next(fresh) for step in said)
        )
        request = SharedRequest.of(read, pieces, messages, before)
        events[index] = before = request.changed(tools=before.tools) if has_same_tools else request
    return events


def _read(made: list[Any], size_before: int, place: str) -> list[Any]:
    """No item may be taken twice, so no request can be larger than the file."""
    ranges = [step for step in made if isinstance(step, list)]
    if not all(len(step) == 2 and type(step[0]) is type(step[1]) is int for step in ranges):
        raise RowError("damaged", place)
    if any(a > b for a, b in pairwise([0, *(end for step in sorted(ranges) for end in step), size_before])):
        raise RowError("damaged", place)
    return [range(*step) if isinstance(step, list) else step for step in made]


def _written(before: tuple[Item, ...], now: tuple[Item, ...]) -> list[object]:
    return [[step.start, step.stop] if isinstance(step, range) else step for step in steps(before, now)]


def _line(value: object) -> bytes:
    return well_formed(
        json.dumps(to_jsonable_python(value, inf_nan_mode="null"), ensure_ascii=False)
    ).encode()


@cache
def _adapter() -> "TypeAdapter[list[Event]]":
    from pydantic import Field, TypeAdapter  # A command that only writes starts without it.

    return TypeAdapter(list[Annotated[Event, Field(discriminator="type")]])
