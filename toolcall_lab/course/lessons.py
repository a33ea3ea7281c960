"""Loading a lesson's folder. `docs/extending.md` describes the files."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Any

from toolcall_lab.paths import LESSONS
from toolcall_lab.text import Language, localise, read_yaml

DIRECTIVE = re.compile(r"^::: *(.+?) *$", re.MULTILINE)


@dataclass(frozen=True)
class Choice:
    id: str
    text: str
    why: str
    right: bool = False


@dataclass(frozen=True)
class Question:
    id: str
    ask: str
    choices: tuple[Choice, ...]


@dataclass(frozen=True)
class Block:
    """A stretch of Markdown (`kind` is "text"), or a line such as `::: run order-status view=wire`."""

    kind: str
    text: str = ""
    names: tuple[str, ...] = ()
    options: dict[str, str] = field(default_factory=dict)
    inside: tuple["Block", ...] = ()


@dataclass(frozen=True)
class Lesson:
    slug: str
    language: Language
    number: int
    part: int
    minutes: int
    title: str
    summary: str
    questions: dict[str, Question]

    @property
    def blocks(self) -> tuple[Block, ...]:
        return _blocks(self.slug, self.language)

    @property
    def predicted_runs(self) -> dict[str, tuple[str, ...]]:
        """For each prediction, the scenarios of the run block that follows it."""
        steps = [block for block in self.blocks if block.kind in ("predict", "run")]
        return {one.names[0]: run.names for one, run in pairwise(steps) if one.kind == "predict"}

    @property
    def scenarios(self) -> list[str]:
        return [name for block in walk(self.blocks) if block.kind == "run" for name in block.names]


@cache
def _entries() -> list[tuple[str, dict[str, Any]]]:
    entries = [(path.parent.name, read_yaml(path)) for path in LESSONS.glob("*/lesson.yaml")]
    return sorted(entries, key=lambda entry: entry[1]["order"])


@cache
def load_lessons(language: Language) -> dict[str, Lesson]:
    """Every lesson by its URL path, in the order of the course."""
    lessons = {}
    for number, (slug, both) in enumerate(_entries(), start=1):
        entry = localise(both, language)
        questions = {
            name: Question(name, asked["ask"], tuple(Choice(key, **c) for key, c in asked["choices"].items()))
            for name, asked in entry.get("questions", {}).items()
        }
        lessons[slug] = Lesson(
            slug,
            language,
            number,
            entry["part"],
            entry["minutes"],
            entry["title"],
            entry["summary"],
            questions,
        )
    return lessons


@cache
def syllabus() -> dict[str, list[str]]:
    """What each lesson asks before it counts as complete."""
    return {slug: list(entry.get("questions", ())) for slug, entry in _entries()}


def walk(blocks: tuple[Block, ...]) -> Iterator[Block]:
    for block in blocks:
        yield block
        yield from walk(block.inside)


@cache
def _blocks(slug: str, language: Language) -> tuple[Block, ...]:
    pieces = DIRECTIVE.split((LESSONS / slug / f"{language}.md").read_text(encoding="utf-8-sig"))
    return tuple(_parse(enumerate(pieces)))


def _parse(pieces: Iterator[tuple[int, str]]) -> Iterator[Block]:
    """The pieces alternate: text, directive, text."""
    for position, piece in pieces:
        if position % 2 == 0:
            if piece.strip():
                yield Block("text", piece.strip())
            continue
        kind, *words = piece.split()
        if kind == "end":
            return
        if kind == "aside":
            yield Block(kind, " ".join(words), inside=tuple(_parse(pieces)))
        else:
            options = dict(word.split("=", 1) for word in words if "=" in word)
            yield Block(kind, names=tuple(word for word in words if "=" not in word), options=options)
