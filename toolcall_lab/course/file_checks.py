"""Is each of a lesson's files, taken alone, one that its model takes? If not, say where and why."""

import ast
import builtins
import re
import traceback
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import fields
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any, cast

from pydantic import TypeAdapter, ValidationError

from toolcall_lab.course.lessons import Choice, LessonFile, Question, read_blocks
from toolcall_lab.course.scenarios import Claims, ScenarioEntry
from toolcall_lab.course_files import CourseError, Spot, closest, read_text, read_values
from toolcall_lab.exercises.loading import Case, CasesFile, ExerciseFile
from toolcall_lab.file_models import OWN_KEY, Name
from toolcall_lab.loops.limits import Budget
from toolcall_lab.sources.script import ScriptedCall, ScriptedReply
from toolcall_lab.text import LANGUAGES, localise, shortened

UNKNOWN_KEY = "extra_forbidden", "unexpected_keyword_argument"
# By how pydantic's name for the error begins. Its own messages speak of Python, and give no remedy.
REMEDIES: dict[str | tuple[str, ...], str] = {
    "missing": "missing_key",
    "string_type": "wants_text",
    "string_pattern": "wants_name",
    ("list_type", "tuple_type"): "wants_list",
    ("dict_type", "model_type", "dataclass_type"): "wants_keys",
    ("int_", "float_", "finite_"): "wants_number",
    "bool_": "wants_true_or_false",
    "too_short": "wants_more",
}
FILES = "lesson.yaml", "scenarios.yaml", "en.md", "ko.md", "example.py", "exercise.yaml", "cases.yaml"
MISSPELT_FILES = {"scenario.yaml": "scenarios.yaml", "kr.md": "ko.md"}
MODELS = LessonFile, Question, Choice, ScenarioEntry, Claims, ExerciseFile, Case
KEY_SETS = [
    [field.alias or name for name, field in model.model_fields.items() if field.validation_alias != OWN_KEY]
    for model in MODELS
]
KEY_SETS += [[field.name for field in fields(shape)] for shape in (ScriptedReply, ScriptedCall)]
KNOWN_KEYS = [key for keys in KEY_SETS for key in keys]


def check_files(folder: Path) -> list[str]:
    """Returns the names of its scenarios. Raises CourseError."""
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,59}", folder.name):
        raise CourseError(folder, "bad_slug")
    _check_file_names(folder)
    about = read_values((spot := Spot(folder / "lesson.yaml")).file)
    for language in LANGUAGES:
        for name, question in _fitted(spot, LessonFile, localise(about, language)).questions.items():
            if sum(choice.right for choice in question.choices) != 1:
                raise CourseError(spot.at("questions", name), "one_right", name=name)
    texts = [path for language in LANGUAGES if (path := folder / f"{language}.md").exists()]
    for path in texts or [folder / "en.md"]:
        if not read_blocks(path):
            raise CourseError(f"{path}:1", "no_text")
    if (folder / "exercise").is_dir():
        _check_exercise(folder / "exercise")
    if not (spot := Spot(folder / "scenarios.yaml")).file.exists():
        return []
    scenarios = _fitted(spot, dict[Name, Any], read_values(spot.file))
    for language in LANGUAGES:
        localised = {name: localise(entry, language) for name, entry in scenarios.items()}
        for name, entry in _fitted(spot, dict[str, ScenarioEntry], localised).items():
            _check_scenario(spot.at(name), entry)
    return list(scenarios)


def _check_file_names(folder: Path) -> None:
    """A file that is almost rightly named would be passed over without a word."""
    for file in [*folder.iterdir(), *folder.glob("exercise/*")]:
        name = file.name.lower().removesuffix(".txt").replace(".yml", ".yaml")
        meant = file.parent / MISSPELT_FILES.get(name, name)
        if meant.name in FILES and not meant.exists():
            raise CourseError(meant, "misnamed", name=file.name)


def _check_scenario(spot: Spot, entry: ScenarioEntry) -> None:
    for at, turn in enumerate(entry.turns):
        if not turn.replies:  # Only the lab's own scenarios have recordings or staged faults instead.
            raise CourseError(spot.at("then", at - 1) if at else spot, "no_replies")
    for key in entry.budget:
        check_name(spot.at("budget", key), key, [field.name for field in fields(Budget)])


def _check_exercise(folder: Path) -> None:
    _fitted(Spot(file := folder / "exercise.yaml"), ExerciseFile, read_values(file))
    read_text(folder / "starter.py")
    named = {*dir(builtins), "schema"}
    for path in [folder / "solution.py", *folder.glob("fixtures.py")]:
        with naming_errors(path):
            named |= _names_in(ast.parse(read_text(path), path))
    spot = Spot(folder / "cases.yaml")
    for name, case in _fitted(spot, CasesFile, read_values(spot.file)).items():
        try:
            ast.parse(ast.unparse((run := ast.parse(case.run)).body[-1]), mode="eval")
        except (SyntaxError, IndexError):
            raise CourseError(spot.at(name, "run"), "run_not_python") from None
        if not _is_python(expect := case.expect.strip(), named | _names_in(run)):
            raise CourseError(spot.at(name, "expect"), "expect_not_python", text=shortened(expect, 200))


def _is_python(expect: str, named: set[str]) -> bool:
    """Bare words, such as `lamp` or `ORD-1002`, parse as names that nothing defines."""
    try:
        tree = ast.parse(expect, mode="eval")
    except SyntaxError:
        return False
    return bool(re.search(r"[(\[{]", expect)) or _names_in(tree) <= named


def _names_in(tree: ast.AST) -> set[str]:
    parts = "id", "name", "asname"
    return {name for node in ast.walk(tree) for part in parts if (name := getattr(node, part, None))}


def check_name(where: object, name: str, known: Collection[str], reason: str = "unknown_name") -> None:
    if name not in known:
        if close := closest(name, known):
            raise CourseError(where, "mistyped", name=shortened(name, 80), close=close)
        raise CourseError(where, reason, name=shortened(name, 80), known=", ".join(known) or "-")


@contextmanager
def naming_errors(where: object) -> Iterator[None]:
    """Around work on the author's own files, which may raise anything."""
    try:
        yield
    except CourseError:
        raise
    except (Exception, SystemExit) as error:
        places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            places.append((str(error.filename), error.lineno))
        where = next((f"{file}:{line}" for file, line in reversed(places) if file == str(where)), where)
        raise CourseError(
            where, "raised", detail=shortened(f"{type(error).__name__}: {error}", 400)
        ) from None


def _fitted(spot: Spot, shape: Any, value: object) -> Any:
    try:
        return TypeAdapter(shape).validate_python(value)
    except ValidationError as invalid:
        # A misspelt key also leaves the right one missing, and explains more.
        error = min(invalid.errors(), key=lambda each: each["type"] not in UNKNOWN_KEY)
    kind, steps = error["type"], list(_as_written(value, error["loc"]))
    spot, place = spot.at(*steps), ".".join(map(str, steps)) or spot.file.name
    if kind in UNKNOWN_KEY:
        key = str(error["loc"][-1])
        if (close := closest(key, KNOWN_KEYS)) not in ("", key):
            raise CourseError(spot, "mistyped", name=key, close=close)
        beside = set(reduce(getitem, steps[:-1], cast(Any, value))).intersection(KNOWN_KEYS) - {key}
        fitting = [keys for keys in KEY_SETS if beside <= set(keys)]
        if len(fitting) == 1:
            raise CourseError(spot, "other_keys", place=place, keys=", ".join(fitting[0]))
        raise CourseError(spot, "unknown_key", place=place)
    remedy = next((each for start, each in REMEDIES.items() if kind.startswith(start)), "bad_value")
    raise CourseError(
        spot,
        "no_value" if error["input"] in (None, "") else remedy,
        place=place,
        name=(error["loc"] or [""])[-1],
        least=error.get("ctx", {}).get("min_length"),
        detail=error["msg"].removeprefix("Value error, "),
    )


def _as_written(value: Any, steps: tuple[int | str, ...]) -> Iterator[int | str]:
    """The steps that the file has. Pydantic adds others, such as the name of a union's member."""
    for step in steps:
        if (isinstance(value, dict) and step in value) or (isinstance(value, list) and isinstance(step, int)):
            yield step
            value = value[step]  # type: ignore[index]
