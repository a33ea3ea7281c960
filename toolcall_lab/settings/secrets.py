"""Which values are secret, and where a text holds one, however it is spelled."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import fields, is_dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain, repeat
from pathlib import Path
from typing import Any, TypeVar, cast
from urllib.parse import quote, quote_plus, unquote

from toolcall_lab.settings.environment import SettingsError, Values, load_settings
from toolcall_lab.settings.escapes import Span, as_written, ends_inside_an_escape, readings
from toolcall_lab.text import shortened

MASK = "[key]"
SECRET_NAME = re.compile(r"(?i)(?:key|token|secret|passw(?:or)?d|passphrase|_pass|_pwd|_pat)(?:_?\d+)?$")
URL_PASSWORD = re.compile(r"://[^\s:@/]*:([^\s/]+)@")
HEADER_VALUE = re.compile(r"[:=]([^\n,]+)")
# Such as SORT_KEY=customer_name.
NAMES_A_FIELD = re.compile(r"(?i:\w*(?<!api)(?<!secret)(?<!access)_key)=[a-z]{1,12}(?:[_.][a-z]{1,12})+")
# A value such as "ollama", "postgres" or "not-needed" is also an ordinary word, and is left alone.
MIN_LENGTH, MIN_MIXED_LENGTH = 12, 8
WORDS = re.compile(r"[A-Z]?(?:[a-z]{1,14}(?![a-z])[ _./:-]*)*")
# A secret that was cut short is known by its start. That start is too long to guess, or a visitor could
# read off the host's keys letter by letter, from what is masked.
MAX_START_LENGTH = 24
OPENING_LENGTH = 3
CUT_MARGIN = 20_000  # Room for the longest key, and its escapes.

Record = TypeVar("Record")


class Secrets:
    """With `however_short`, also the values that could be ordinary words."""

    def __init__(self, values: Iterable[str] = (), *, however_short: bool = False) -> None:
        self._values = frozenset(filter(None, values))
        self._however_short = however_short

    def __bool__(self) -> bool:
        return bool(self._values)

    def __or__(self, other: "Secrets") -> "Secrets":
        return self if other._values <= self._values else Secrets(self._values | other._values)

    def hide(self, text: str) -> str:
        spans = self.find(text)
        return rewritten(text, [(*span, MASK) for span in spans]) if spans else text

    def hide_in(self, record: Record) -> Record:
        """Through dataclasses, dictionaries and sequences, down to every text and number."""
        return cast(Record, self._hide_in(record)) if self else record

    def restore(self, edited: Any, real: Any) -> Any:
        """A person edits the masked copy. Where they leave a mask, they mean what it stood for."""
        if edited == self.hide_in(real):
            return real
        if isinstance(edited, dict) and isinstance(real, dict):
            return {name: self.restore(item, real.get(name)) for name, item in edited.items()}
        if isinstance(edited, list) and isinstance(real, list):
            return list(map(self.restore, edited, chain(real, repeat(None))))
        if isinstance(edited, str) and isinstance(real, str):
            hidden = {real[start:end] for start, end in self.find(real)}
            return edited.replace(MASK, hidden.pop()) if len(hidden) == 1 else edited
        return edited

    def find(self, text: str) -> list[Span]:
        spans: list[Span] = []
        if len(text) < MIN_MIXED_LENGTH and not self._however_short:
            return spans
        for reading in reversed(readings(text)):
            spans = spans and as_written(spans, reading)
            for start, spelling in self._spellings:
                if start in reading:
                    spans += _occurrences(reading, start, spelling)
        return spans

    def may_be_under_way(self, text: str) -> bool:
        """Whether more text could complete a secret. A stream waits on this, so it goes by openings alone."""
        return any(
            ends_inside_an_escape(reading)
            or any(
                reading.endswith((opening[:1], opening[:2])) or opening in reading[-length:]
                for opening, length in self._openings
            )
            for reading in readings(text)
        )

    @cached_property
    def _spellings(self) -> list[tuple[str, str]]:
        kept = self._values if self._however_short else filter(_stands_out, self._values)
        return [each for value in kept for each in _spellings_of(value)]

    @cached_property
    def _openings(self) -> set[tuple[str, int]]:
        return {(spelling[:OPENING_LENGTH], len(spelling)) for _, spelling in self._spellings}

    def _hide_in(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.hide(value)
        if isinstance(value, dict):
            return {self._hide_in(name): self._hide_in(item) for name, item in value.items()}
        if isinstance(value, list | tuple):
            return type(value)(map(self._hide_in, value))
        if isinstance(value, int) and abs(value) >= 10 ** (MIN_LENGTH - 1):
            return MASK if self.find(str(value)) else value
        if is_dataclass(value) and not isinstance(value, type):
            before = {field.name: getattr(value, field.name) for field in fields(value)}
            after = {name: self._hide_in(item) for name, item in before.items()}
            return value if after == before else replace(value, **after)
        return value


in_use: ContextVar[Secrets] = ContextVar("in_use")  # Of the run that this thread works for.
_remembered: set[str] = set()


def remember(secrets: Secrets) -> None:
    """For those that are in no variable of ours, such as an MCP server's headers."""
    _remembered.update(secrets._values)


def known_secrets() -> Secrets:
    """Those of the environment, of `.env` and of `remember`, and within a run the keys typed for it."""
    if (of_this_run := in_use.get(None)) is not None:
        return of_this_run
    secrets = secrets_in(os.environ) | Secrets(_remembered.copy())
    with suppress(OSError, SettingsError):  # A command that needs the file says what is wrong with it.
        folder = Path.cwd()
        file = (folder / ".env").stat()
        secrets |= _secrets_in_file(folder, file.st_mtime_ns, file.st_size)
    return secrets


def masked_and_shortened(text: str, limit: int) -> str:
    """Masked first, since a cut could leave too little of a secret to know it by."""
    return shortened(known_secrets().hide(text[: limit + CUT_MARGIN]), limit)


def secrets_in(variables: Values) -> Secrets:
    return Secrets(secret for name, value in variables.items() for secret in _secrets_of(name, value))


def rewritten(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """Each edit is a start, an end and a replacement. Edits that overlap count as one."""
    parts, done = [], 0
    for start, end, replacement in sorted(edits):
        if start >= done:
            parts += [text[done:start], replacement]
        done = max(done, end)
    return "".join([*parts, text[done:]])


@lru_cache(maxsize=1)
def _secrets_in_file(folder: Path, *version: int) -> Secrets:
    return secrets_in(load_settings(folder).file_values)


@lru_cache(maxsize=1024)
def _secrets_of(name: str, value: str) -> list[str]:
    value = value.strip()
    found = [each for written in URL_PASSWORD.findall(value) for each in (written, unquote(written))]
    is_a_path = value.startswith(("/", "~/", "./")) and os.path.exists(os.path.expanduser(value))  # noqa: PTH110, PTH111
    if SECRET_NAME.search(name) and not is_a_path and not NAMES_A_FIELD.fullmatch(f"{name}={value}"):
        found.append(value)
    if name.upper().endswith("_HEADERS"):  # A gateway's key may be under any header, and after "Bearer".
        found += [word for line in HEADER_VALUE.findall(value) for word in re.split(r"[\s;]+", line)]
    return list(filter(_stands_out, found))


def _stands_out(value: str) -> bool:
    is_mixed = re.search(r"[^\W\d]", value) and re.search(r"\d|[^\w .-]", value)
    return len(value) >= (MIN_MIXED_LENGTH if is_mixed else MIN_LENGTH)


def _spellings_of(value: str) -> Iterator[tuple[str, str]]:
    """As it is, as a URL, a CSV cell and printed bytes have it, each after the start by which it is known."""
    raw, in_cell = value.encode(errors="replace"), value.replace('"', '""')
    for spelling in {value, in_cell, quote(raw), quote(raw, safe=""), quote_plus(raw), repr(raw)[2:-1]}:
        words = WORDS.match(spelling)  # "administrator" is no part of a secret, though "administrator7!" is.
        length = max(MIN_LENGTH, min(MAX_START_LENGTH, len(spelling) // 2), words.end() + 4 if words else 0)
        yield spelling[:length], spelling


def _occurrences(text: str, start: str, spelling: str) -> Iterator[Span]:
    end = 0
    while (at := text.find(start, end)) >= 0:
        shared = os.path.commonprefix([spelling, text[at : at + len(spelling)]])  # noqa: RUF071
        # Where it was cut short, a last quote or backslash may be the surrounding JSON's.
        end = at + len(shared if shared == spelling else shared.rstrip('\\"') or shared)
        yield at, end
