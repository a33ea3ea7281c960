"""Loading a lesson's folder. `docs/extending.md` describes the files."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

from markdown_it import MarkdownIt
from pydantic import Field, FiniteFloat, ValidateAs

from toolcall_lab.classroom.records import EXERCISE, Demands
from toolcall_lab.course_files import CourseError, read_text, read_values
from toolcall_lab.exercises.loading import Exercise, load_exercise
from toolcall_lab.file_models import KEYS_GIVEN, FileModel, Name, OwnKey, Text, in_order
from toolcall_lab.paths import lesson_folders, source_file
from toolcall_lab.text import LANGUAGES, Language, catalog, localise, say

DIRECTIVE = re.compile(r"\s*(?::{3,}|::(?= ))\s*(?P<kind>\S*)(?P<rest>.*)")
WORD = re.compile(r"""(?P<option>[^\s=]+)=(?:["“](?P<quoted>[^"“”]*)["”](?!\S)|(?P<value>\S*))|\S+""")
MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("inline")
OTHER_PAGES = "home", "compare", "playground", "evaluate", "watch", "glossary", "model", "class"


class Choice(FileModel):
    id: OwnKey
    text: Text
    why: Text
    right: bool = False


Choices = Annotated[dict[Name, Choice], Field(min_length=2), KEYS_GIVEN]


class Question(FileModel):
    id: OwnKey
    ask: Text
    choices: Annotated[tuple[Choice, ...], ValidateAs(Choices, in_order)]


class TypedNumber(FileModel):
    label: Text
    value: Annotated[FiniteFloat, Field(ge=0)]


class Table(FileModel):
    rows: Name  # A function in `tables.py`. It is given each of the runs in turn, and the inputs.
    runs: list[Name]
    columns: list[Text]
    note: str = ""
    inputs: dict[Name, TypedNumber] = {}


@dataclass(frozen=True)
class Block:
    """A stretch of Markdown (`kind` is "text"), or a line such as `::: run order-status view=wire`."""

    kind: str
    text: str = ""
    names: tuple[str, ...] = ()
    options: dict[str, str] = field(default_factory=dict)
    inside: tuple["Block", ...] = ()
    line: int = 0

    @property
    def task(self) -> str | None:
        """What doing it adds towards completion, as `Progress.missing` names that."""
        if self.kind in ("predict", "check"):
            return self.names[0]
        return EXERCISE if self.kind in ("exercise", "project") else None


class LessonFile(FileModel):
    title: Text
    summary: str = ""
    part_given: Annotated[int | Text, Field(alias="part")] = 4  # A title, or one of the lab's own parts.
    order: FiniteFloat = 1000
    minutes: int = 10
    questions: Annotated[dict[Name, Question], KEYS_GIVEN] = {}
    tables: dict[Name, Table] = {}


class Lesson(LessonFile):
    slug: str
    language: Language

    @cached_property
    def number(self) -> int:
        return list(load_lessons(self.language)).index(self.slug) + 1

    @property
    def part(self) -> str:
        """Its title."""
        if isinstance(part := self.part_given, str):
            return part
        phrase = f"app.part_{part}" if f"part_{part}" in catalog("app") else "app.part"
        return say(phrase, self.language, number=part)

    @property
    def blocks(self) -> tuple[Block, ...]:
        return _blocks(self.slug, self.language)

    @property
    def sections(self) -> list[tuple[int, int]]:
        """For each heading: the position of its block, and where in that block's text it starts."""
        texts = [(at, block.text) for at, block in enumerate(self.blocks) if block.kind == "text"]
        return [(at, found.start()) for at, text in texts for found in re.finditer("(?m)^## ", text)]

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
def _entries() -> dict[str, dict[str, Any]]:
    return {slug: read_values(folder / "lesson.yaml") for slug, folder in lesson_folders().items()}


@cache
def load_lessons(language: Language) -> dict[str, Lesson]:
    """Every lesson by its URL path, in the order of the course."""
    lessons = [
        Lesson(**localise(entry, language), slug=slug, language=language)
        for slug, entry in _entries().items()
    ]
    lessons.sort(key=lambda lesson: lesson.order)
    # Numbered parts come first. Those with a title follow, in the order of their first lessons.
    parts = [lesson.part_given for lesson in lessons]
    parts.sort(key=lambda part: part if isinstance(part, int) else float("inf"))
    lessons.sort(key=lambda lesson: parts.index(lesson.part_given))
    return {lesson.slug: lesson for lesson in lessons}


@cache
def syllabus() -> dict[str, Demands]:
    """A project is complete once its drill has passed, whatever the answers."""
    return {
        slug: Demands([], has_exercise=True)
        if any(block.kind == "project" for block in lesson.blocks)
        else Demands(list(lesson.questions), source_file(f"lessons/{slug}/exercise").is_dir())
        for slug, lesson in load_lessons("en").items()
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
    return read_blocks(text_file(slug, language))


def read_blocks(file: Path) -> tuple[Block, ...]:
    """Every line of the file is in a block, or else this raises CourseError."""
    blocks: list[Block] = []
    aside: int | None = None  # The position of the one that is open.
    for block in _flat_blocks(file):
        where = f"{file}:{block.line}"
        if block.kind == "end":
            if aside is None:
                raise CourseError(where, "stray_end")
            blocks[aside:], aside = [replace(blocks[aside], inside=tuple(blocks[aside + 1 :]))], None
            continue
        if aside is not None and block.kind not in ("text", "code", "paste", "call", "scores"):
            raise CourseError(where, "inside_aside", kind=block.kind, line=blocks[aside].line)
        if block.kind == "aside":
            aside = len(blocks)
        blocks.append(block)
    if aside is not None:
        raise CourseError(f"{file}:{blocks[aside].line}", "open_aside")
    return tuple(blocks)


def _flat_blocks(file: Path) -> Iterator[Block]:
    lines = read_text(file).split("\n")
    code = _lines_of_code(file, lines)
    found = {at: line for at, text in enumerate(lines) if at not in code and (line := DIRECTIVE.match(text))}
    for before, at in pairwise([-1, *found, len(lines)]):
        if text := "\n".join(lines[before + 1 : at]).strip():
            yield Block("text", text, line=before + 2)
        if at in found:
            yield _directive(file, at + 1, (found[at]["kind"] or "end").lower(), found[at]["rest"].strip())


def _lines_of_code(file: Path, lines: list[str]) -> set[int]:
    """Between fences, `:::` is only shown."""
    code: set[int] = set()
    for fence in MARKDOWN.parse("\n".join([*lines, ""])):
        if fence.type == "fence" and fence.map:
            inside = range(*fence.map)
            is_open = len(inside) < fence.content.count("\n") + 2
            if is_open and any(DIRECTIVE.match(lines[at]) for at in inside):
                raise CourseError(f"{file}:{inside.start + 1}", "open_fence", fence=fence.markup)
            code.update(inside)
    return code


def _directive(file: Path, line: int, kind: str, rest: str) -> Block:
    where = f"{file}:{line}"
    if kind == "text" or (kind == "end" and rest not in ("", "aside")):
        raise CourseError(where, "prose_in_block")
    if kind == "aside":
        if not rest:
            raise CourseError(where, "no_title")
        return Block(kind, " ".join(rest.split()), line=line)
    names, options = [], {}
    for word in WORD.finditer(rest):
        if not (option := word["option"]):
            names.append(word[0].removesuffix(","))
        elif option in options:
            raise CourseError(where, "repeated_key", name=option)
        else:
            options[option] = word["quoted"] or word["value"] or ""
    return Block(kind, names=tuple(names), options=options, line=line)
