"""An exercise is the plain files in `lessons/<slug>/exercise/`."""

from dataclasses import dataclass
from functools import cache

from toolcall_lab.paths import source_file
from toolcall_lab.text import LANGUAGES, Language, localise, read_yaml

Words = dict[Language, str]


@dataclass(frozen=True)
class Case:
    name: str
    title: Words
    run: str
    expect: str
    advice: Words


@dataclass(frozen=True)
class Exercise:
    slug: str
    title: Words
    task: Words
    hints: tuple[Words, ...]
    starter: str
    solution: str
    fixtures: str
    cases: tuple[Case, ...]
    checks_schema: bool


@cache
def load_exercise(lesson_slug: str) -> Exercise | None:
    folder = source_file(f"lessons/{lesson_slug}/exercise")
    if not folder.is_dir():
        return None

    def code(name: str) -> str:
        return (folder / name).read_text(encoding="utf-8-sig")

    about = read_yaml(folder / "exercise.yaml")
    return Exercise(
        slug=lesson_slug,
        title=_words(about["title"]),
        task=_words(about["task"]),
        hints=tuple(map(_words, about["hints"])),
        starter=code("starter.py"),
        solution=code("solution.py"),
        fixtures=code("fixtures.py") if (folder / "fixtures.py").exists() else "",
        cases=tuple(
            Case(name, _words(case["title"]), case["run"], case["expect"], _words(case["advice"]))
            for name, case in read_yaml(folder / "cases.yaml").items()
        ),
        checks_schema=about.get("checks_schema", False),
    )


def _words(given: object) -> Words:
    return {language: localise(given, language) for language in LANGUAGES}
