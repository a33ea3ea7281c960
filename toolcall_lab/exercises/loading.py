"""An exercise is the plain files in `lessons/<slug>/exercise/`."""

from dataclasses import dataclass
from functools import cache

from toolcall_lab.paths import LESSONS
from toolcall_lab.text import Language, read_yaml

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
    folder = LESSONS / lesson_slug / "exercise"
    if not folder.is_dir():
        return None
    about = read_yaml(folder / "exercise.yaml")
    return Exercise(
        slug=lesson_slug,
        title=about["title"],
        task=about["task"],
        hints=tuple(about["hints"]),
        starter=(folder / "starter.py").read_text(encoding="utf-8"),
        solution=(folder / "solution.py").read_text(encoding="utf-8"),
        fixtures=(folder / "fixtures.py").read_text(encoding="utf-8"),
        cases=tuple(Case(name, **case) for name, case in read_yaml(folder / "cases.yaml").items()),
        checks_schema=about.get("checks_schema", False),
    )
