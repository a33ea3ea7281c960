"""Text that is safe to keep: it can be encoded, and it does not hold the key."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from itertools import accumulate, pairwise

from toolcall_lab.text import well_formed

# Shorter keys are placeholders such as "ollama", which a reply may hold for good reasons.
MIN_SECRET_LENGTH = 12
JSON_FIELD = re.compile(r'"index": ?(?P<index>\d+)|"(?P<name>\w+)": ?(?P<value>"(?:[^"\\]++|\\.)*+")')
SECRET_NAME = re.compile(r"(?i)(?:key|token|secret|password)$")

key_in_use = ContextVar("key_in_use", default="")  # Of the run that this thread works for.


def strikable(key: str) -> str:
    return key if len(key) >= MIN_SECRET_LENGTH else ""


def cleaned(text: str, secret: str) -> str:
    text = _without_key(text, secret)
    tail = _start_of_overlap(text, secret) if secret else len(text)
    return f"{text[:tail]}[key]" if len(text) - tail >= MIN_SECRET_LENGTH else text  # It was cut off.


def without_any_key(text: str) -> str:
    """For an exception from a user's own code, which may quote a key of theirs that we never use."""
    for key in (key_in_use.get(), *(os.environ[name] for name in os.environ if SECRET_NAME.search(name))):
        text = cleaned(text, strikable(key))
    return text


def _without_key(text: str, secret: str) -> str:
    text = well_formed(text)
    for spelling in _spellings(secret):
        text = text.replace(spelling, "[key]")
    return text


def without_pieces(raw: str, secret: str) -> str:
    """Strike a key that a stream spreads over its events. Only the strings that hold part of it change."""
    if not secret:
        return raw
    # Parallel calls take turns, so the same field under another index is another text.
    texts: dict[tuple[str, str], list[re.Match[str]]] = {}
    index = ""
    for field in JSON_FIELD.finditer(raw):
        if field["index"]:
            index = field["index"]
        else:
            texts.setdefault((field["name"], ""), []).append(field)
            texts.setdefault((field["name"], f"#{index}"), []).append(field)
    edits: dict[tuple[int, int], str] = {}
    for fields in texts.values():
        pieces = [_decoded(field["value"]) for field in fields]
        for at, piece in _struck(pieces, secret).items():
            edits[fields[at].span("value")] = json.dumps(piece, ensure_ascii=False)
    parts, done = [], 0
    for (start, end), literal in sorted(edits.items()):
        parts += [raw[done:start], well_formed(literal)]
        done = end
    return "".join([*parts, raw[done:]])


def _decoded(literal: str) -> str:
    try:
        return str(json.loads(literal)) if "\\" in literal else literal[1:-1]
    except ValueError:
        return literal[1:-1]


def _struck(pieces: list[str], secret: str) -> dict[int, str]:
    """The pieces that change, by position."""
    whole = "".join(pieces)
    spans = [found.span() for key in _spellings(secret) for found in re.finditer(re.escape(key), whole)]
    if len(whole) - (tail := _start_of_overlap(whole, secret)) >= MIN_SECRET_LENGTH:
        spans.append((tail, len(whole)))  # The reply was cut off inside the key.
    if not spans:
        return {}
    letters = list(whole)
    for start, end in spans:
        letters[start:end] = ["[key]", *[""] * (end - start - 1)]
    bounds = pairwise(accumulate(map(len, pieces), initial=0))
    rewritten = ("".join(letters[start:end]) for start, end in bounds)
    return {at: piece for at, piece in enumerate(rewritten) if piece != pieces[at]}


class StreamCleaner:
    """Cleans text that comes in pieces, holding back an end that the next piece may complete."""

    def __init__(self, secret: str) -> None:
        self._secret = secret
        self._held = ""

    def feed(self, piece: str) -> str:
        text = self._held + piece
        half = text[-1:] if "\ud800" <= text[-1:] <= "\udbff" else ""
        text = _without_key(text.removesuffix(half), self._secret)
        cut = min((_start_of_overlap(text, key) for key in _spellings(self._secret)), default=len(text))
        self._held = text[cut:] + half
        return text[:cut]

    def flush(self) -> str:
        held, self._held = self._held, ""
        return cleaned(held, self._secret)

    def through(self, pieces: Iterable[str]) -> Iterator[str]:
        yield from map(self.feed, pieces)
        yield self.flush()


def _spellings(secret: str) -> set[str]:
    # Some JSON encoders escape the slash.
    return {secret, secret.replace("/", "\\/")} if secret else set()


def _start_of_overlap(text: str, key: str) -> int:
    starts = range(max(0, len(text) - len(key)), len(text))
    return next((at for at in starts if text[at] == key[0] and key.startswith(text[at:])), len(text))
