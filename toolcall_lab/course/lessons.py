"""Loading a lesson's folder. `docs/extending.md` describes the files."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from toolcall_lab.classroom.records import Demands
from toolcall_lab.exercises.loading import Exercise, load_exercise
from toolcall_lab.paths import lesson_folders, source_file
from toolcall_lab.text import LANGUAGES, Language, catalog, localise, read_yaml, say

DIRECTIVE = re.compile(r"^::: *(.+?) *$", re.MULTILINE)
OTHER_PAGES = "home", "compare", "playground", "evaluate", "watch", "glossary", "model", "class"
DEFAULTS = {"part": 4, "order": 1000, "minutes": 10, "summary": "", "questions": {}}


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
    part: str  # Its title.
    minutes: int
    title: str
    summary: str
    questions: dict[str, Question]

    @property
    def blocks(self) -> tuple[Block, ...]:
        return _blocks(self.slug, self.language)

    @property
    def exercise(self) -> Exercise | None:
        return load_exercise(self.slug)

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
    entries = [(slug, DEFAULTS | read_yaml(at / "lesson.yaml")) for slug, at in lesson_folders().items()]
    entries.sort(key=lambda entry: entry[1]["order"])
    # Numbered parts come first. Those with a title follow, in the order of their first lessons.
    parts = [entry["part"] for _, entry in entries]
    parts.sort(key=lambda part: part if isinstance(part, int) else float("inf"))
    return sorted(entries, key=lambda entry: parts.index(entry[1]["part"]))


def _part_title(part: int | str, language: Language) -> str:
    if isinstance(part, str):
        return part
    return say(f"app.part_{part}" if f"part_{part}" in catalog("app") else "app.part", language, number=part)


@cache
def load_lessons(language: Language) -> dict[str, Lesson]:
    """Every lesson by its URL path, in the order of the course."""
    lessons = {}
    for number, (slug, both) in enumerate(_entries(), start=1):
        entry = localise(both, language)
        questions = {
            name: Question(name, asked["ask"], tuple(Choice(key, **c) for key, c in asked["choices"].items()))
            for name, asked in entry["questions"].items()
        }
        lessons[slug] = Lesson(
            slug,
            language,
            number,
            _part_title(entry["part"], language),
            entry["minutes"],
            entry["title"],
            entry["summary"],
            questions,
        )
    return lessons


@cache
def syllabus() -> dict[str, Demands]:
    return {
        slug: Demands(list(entry["questions"]), source_file(f"lessons/{slug}/exercise").is_dir())
        for slug, entry in _entries()
    }


def text_file(slug: str, language: Language) -> Path:
    """A lesson in one language is shown in that one to everybody."""
    files = [source_file(f"lessons/{slug}/{each}.md") for each in (language, *LANGUAGES)]
    return next(filter(Path.is_file, files), files[0])


def forget_lessons() -> None:
    for cached in (_entries, load_lessons, syllabus, _blocks, load_exercise):
        cached.cache_clear()


def walk(blocks: tuple[Block, ...]) -> Iterator[Block]:
    for block in blocks:
        yield block
        yield from walk(block.inside)


@cache
def _blocks(slug: str, language: Language) -> tuple[Block, ...]:
    pieces = DIRECTIVE.split(text_file(slug, language).read_text(encoding="utf-8-sig"))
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
