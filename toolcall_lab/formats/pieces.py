"""Reading a request's JSON, without parsing again what an earlier request held.

A body is cut before each field and each entry of its history, so no cut ever falls inside a text.
"""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar
from weakref import WeakValueDictionary

SPACE = r"[ \t\n\r]*"
NAME = rf'{SPACE}("(?:[^"\\]|\\.)*+"){SPACE}:{SPACE}'
FIRST_FIELD, NEXT_FIELD = re.compile(rf"{SPACE}\{{{NAME}"), re.compile(f"{SPACE},{NAME}")
FIRST_ENTRY, NEXT_ENTRY = re.compile(rf"\[{SPACE}(?=\{{)"), re.compile(f"{SPACE},{SPACE}")
END_OF_LIST, END_OF_BODY = re.compile(rf"{SPACE}\]"), re.compile(rf"{SPACE}\}}{SPACE}\Z")
AFTER_A_VALUE = frozenset(",]} \t\n\r")

Reading = TypeVar("Reading")
_parse = json.JSONDecoder().raw_decode


class Entry(dict[str, Any]):
    """One entry of a history, which remembers what was read in it."""

    __slots__ = ("readings",)
    readings: dict[object, Any]


def once(read: Callable[[Any], Iterable[Reading]], item: Any) -> Iterable[Reading]:
    if type(item) is not Entry:
        return read(item)
    if (found := item.readings.get(read)) is None:
        found = item.readings[read] = tuple(read(item))
    return found


@dataclass(eq=False, slots=True, weakref_slot=True)
class Piece:
    text: str  # With the comma or the name before it.
    value: Any
    next: "Piece | None" = None  # What came after it last time, which is tried first.


class PieceReader:
    """It knows a piece for as long as somebody holds it."""

    def __init__(self) -> None:
        self._known: WeakValueDictionary[str, Piece] = WeakValueDictionary()
        self._start = Piece("", None)

    def read(self, text: str, history_field: str) -> tuple[dict[str, Any], list[Piece]]:
        """What `json.loads` gives, and pieces that add up to `text`. Raises ValueError."""
        body, pieces, at = {}, [self._start], 0
        while field := (NEXT_FIELD if at else FIRST_FIELD).match(text, at):
            name = json.loads(field[1])
            if name == history_field and (first := FIRST_ENTRY.match(text, field.end())):
                at = self._add_marks(text[at : first.end()], pieces, at)
                body[name], at = self._read_history(text, at, pieces)
            else:
                at = self._add_value(text, at, field.end(), pieces)
                body[name] = pieces[-1].value
        if not (at and END_OF_BODY.match(text, at)):
            raise ValueError(f"No JSON object with fields, at character {at}")
        self._add_marks(text[at:], pieces, at)
        return body, pieces[1:]

    def _read_history(self, text: str, at: int, pieces: list[Piece]) -> tuple[list[Any], int]:
        first, at = len(pieces), self._add_value(text, at, at, pieces)
        while comma := NEXT_ENTRY.match(text, at):
            at = _add_repeated(text, self._add_value(text, at, comma.end(), pieces), pieces)
        if not (end := END_OF_LIST.match(text, at)):
            raise ValueError(f"The history does not end, at character {at}")
        return [piece.value for piece in pieces[first:]], self._add_marks(end[0], pieces, at)

    def _add_value(self, text: str, at: int, value_at: int, pieces: list[Piece]) -> int:
        guess = pieces[-1].next
        if guess and text.startswith(guess.text, at):
            end = at + len(guess.text)
            # A number may have grown a digit, and marks have no value.
            if guess.value is not ... and text[end : end + 1] in AFTER_A_VALUE:
                pieces.append(guess)
                return end
        value, end = _parse(text, value_at)
        if type(value) is dict:
            value = Entry(value)
            value.readings = {}
        self._add(text[at:end], value, pieces)
        return end

    def _add_marks(self, marks: str, pieces: list[Piece], at: int) -> int:
        self._add(marks, ..., pieces)
        return at + len(marks)

    def _add(self, text: str, value: Any, pieces: list[Piece]) -> None:
        pieces[-1].next = piece = self._known.setdefault(text, Piece(text, value))
        pieces.append(piece)


def _add_repeated(text: str, at: int, pieces: list[Piece]) -> int:
    """Entries that follow each other as they did before. Most of a long request passes through here."""
    guess = pieces[-1].next
    while guess and type(guess.value) is Entry and text.startswith(guess.text, at):
        pieces.append(guess)
        at, guess = at + len(guess.text), guess.next
    return at
