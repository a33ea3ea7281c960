"""The course's terms, each with the lesson that teaches it."""

from dataclasses import dataclass
from functools import cache

from toolcall_lab.paths import DATA
from toolcall_lab.text import Language, localise, read_yaml


@dataclass(frozen=True)
class Entry:
    term: str
    means: str
    lesson: str


@cache
def load_glossary(language: Language) -> tuple[Entry, ...]:
    entries = (Entry(**entry) for entry in localise(read_yaml(DATA / "glossary.yaml"), language))
    return tuple(sorted(entries, key=lambda entry: entry.term.strip("`").casefold()))
