"""Reading through backslash escapes. Arguments are JSON inside JSON, so one text has several readings."""

import re
from ast import literal_eval
from bisect import bisect_left
from functools import lru_cache

from toolcall_lab.text import well_formed

MAX_DEPTH = 5
HEX = "[0-9a-fA-F]"
# JSON's escapes, and those of Python's `repr`. Each stands for one character.
ESCAPE = re.compile(
    rf"""(\\(?:u[dD][89abAB]{HEX}{{2}}\\u[dD][c-fC-F]{HEX}{{2}}|u{HEX}{{4}}|x{HEX}{{2}}|[\\"'/bfnrt]))"""
)
UNFINISHED = re.compile(rf"(?:\\(?:u{HEX}{{0,3}}|x{HEX}?)?|[\ud800-\udbff])\Z")

Span = tuple[int, int]


def readings(text: str) -> list[str]:
    """The text as it is written, and then with one more layer of escapes undone each time."""
    found = [text]
    while "\\" in found[-1] and len(found) <= MAX_DEPTH and len(parts := ESCAPE.split(found[-1])) > 1:
        parts[1::2] = map(_character, parts[1::2])
        found.append("".join(parts))
    return found


def as_written(spans: list[Span], written: str) -> list[Span]:
    """Where spans of the next reading lie in `written`. They never begin or end inside an escape."""
    places, extra = [], [0]
    for escape in ESCAPE.finditer(written):
        places.append(escape.start() - extra[-1])
        extra.append(extra[-1] + len(escape[0]) - 1)
    return [(a + extra[bisect_left(places, a)], b + extra[bisect_left(places, b)]) for a, b in spans]


def ends_inside_an_escape(text: str) -> bool:
    return UNFINISHED.search(text[-5:]) is not None


@lru_cache(maxsize=4096)
def _character(escape: str) -> str:
    if escape == "\\/":
        return "/"
    halves: str = literal_eval(f'"{escape}"')
    return well_formed(halves) if halves[1:] else halves
