"""An exercise is the plain files in `lessons/<slug>/exercise/`."""

from functools import cache
from typing import Annotated

from pydantic import BeforeValidator, ValidateAs

from toolcall_lab.course_files import read_values
from toolcall_lab.file_models import KEYS_GIVEN, NOT_EMPTY, FileModel, OwnKey, Text, in_order
from toolcall_lab.paths import source_file
from toolcall_lab.text import LANGUAGES, Language, localise

IN_EACH_LANGUAGE = BeforeValidator(lambda given: {each: localise(given, each) for each in LANGUAGES})
Words = Annotated[dict[Language, Text], IN_EACH_LANGUAGE]


class Case(FileModel):
    name: OwnKey
    title: Words
    run: Text
    expect: Text
    advice: Annotated[dict[Language, str], IN_EACH_LANGUAGE]


CasesFile = Annotated[dict[str, Case], NOT_EMPTY, KEYS_GIVEN]


class ExerciseFile(FileModel):
    title: Words
    task: Words
    hints: Annotated[list[Words], NOT_EMPTY]
    checks_schema: bool = False


class Exercise(ExerciseFile):
    slug: str
    starter: str
    solution: str
    fixtures: str
    cases: Annotated[tuple[Case, ...], ValidateAs(CasesFile, in_order)]


@cache
def load_exercise(lesson_slug: str) -> Exercise | None:
    folder = source_file(f"lessons/{lesson_slug}/exercise")
    if not folder.is_dir():
        return None

    def code(name: str) -> str:
        return (folder / name).read_text(encoding="utf-8-sig")

    return Exercise(
        **read_values(folder / "exercise.yaml"),
        slug=lesson_slug,
        starter=code("starter.py"),
        solution=code("solution.py"),
        fixtures=code("fixtures.py") if (folder / "fixtures.py").exists() else "",
        cases=read_values(folder / "cases.yaml"),
    )
