"""Is each of a lesson's files, taken alone, one that its model takes? If not, say where and why."""

import ast
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml
from pydantic import TypeAdapter, ValidationError

from toolcall_lab.course.lessons import Choice, LessonFile, Question
from toolcall_lab.course.scenarios import Claims, ScenarioEntry
from toolcall_lab.exercises.loading import Case, CasesFile, ExerciseFile
from toolcall_lab.file_models import Name
from toolcall_lab.loops.limits import Budget
from toolcall_lab.sources.script import ScriptedCall, ScriptedReply
from toolcall_lab.text import LANGUAGES, Language, WordedError, localise, shortened

MAX_FILE_BYTES = 1_000_000
MAX_VALUES = 100_000  # With its aliases written out.
UNKNOWN_KEY = "extra_forbidden", "unexpected_keyword_argument"
NOT_A_MAPPING = "model_type", "dataclass_type"
MODELS = LessonFile, Question, Choice, ScenarioEntry, Claims, ExerciseFile, Case
KNOWN_KEYS = [field.alias or name for model in MODELS for name, field in model.model_fields.items()]
KNOWN_KEYS += [
    *LANGUAGES,
    *(field.name for shape in (ScriptedReply, ScriptedCall) for field in fields(shape)),
]


class CourseError(WordedError):
    phrases = "course."

    def __init__(self, file: Path, reason: str, /, **values: object) -> None:
        super().__init__(reason, **values)
        self.file = file

    def message(self, language: Language) -> str:
        return f"{self.file}: {super().message(language)}"


def check_files(folder: Path) -> list[str]:
    """Returns the names of its scenarios. Raises CourseError."""
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,59}", folder.name):
        raise CourseError(folder, "bad_slug")
    for about in _in_each_language(file := folder / "lesson.yaml"):
        for name, question in _fitted(file, LessonFile, about).questions.items():
            if sum(choice.right for choice in question.choices) != 1:
                raise CourseError(file, "one_right", name=name)
    texts = [path for language in LANGUAGES if (path := folder / f"{language}.md").exists()]
    for path in texts or [folder / "en.md"]:
        _text(path)
    if (folder / "exercise").is_dir():
        _check_exercise(folder / "exercise")
    scenarios: dict[str, Any] = {}
    if (file := folder / "scenarios.yaml").exists():
        for scenarios in _in_each_language(file):
            for name, entry in _fitted(file, dict[Name, ScenarioEntry], scenarios).items():
                _check_scenario(file, name, entry)
    return list(scenarios)


def _check_scenario(file: Path, name: str, entry: ScenarioEntry) -> None:
    for at, turn in enumerate(entry.turns):
        if not turn.replies:  # Only the lab's own scenarios have recordings or staged faults instead.
            raise CourseError(file, "no_replies", place=f"{name}.then.{at - 1}" if at else name)
    known = [field.name for field in fields(Budget)]
    for key in entry.budget.keys() - set(known):
        raise CourseError(file, "unknown_key", place=f"{name}.budget.{key}", hint=hint_for(key, known))


def _check_exercise(folder: Path) -> None:
    _fitted(file := folder / "exercise.yaml", ExerciseFile, _read(file))
    for name, case in _fitted(file := folder / "cases.yaml", CasesFile, _read(file)).items():
        with naming_errors(file, name):
            ast.parse(case.expect.strip(), mode="eval")
            ast.parse(ast.unparse(ast.parse(case.run).body[-1]), mode="eval")
    _text(folder / "starter.py")
    for path in [folder / "solution.py", *folder.glob("fixtures.py")]:
        with naming_errors(path):
            ast.parse(_text(path), path)


def hint_for(word: object, known: Any) -> str:
    return "".join(f" ({close}?)" for close in get_close_matches(str(word), list(known), 1))


@contextmanager
def naming_errors(file: Path, place: str = "") -> Iterator[None]:
    """Around work on the author's own code, which may raise anything."""
    try:
        yield
    except CourseError:
        raise
    except (Exception, SystemExit) as error:
        raise CourseError(
            file, "raised", detail=shortened(f"{place} {type(error).__name__}: {error}".strip(), 400)
        ) from None


def _fitted(file: Path, shape: Any, value: object) -> Any:
    try:
        return TypeAdapter(shape).validate_python(value)
    except ValidationError as invalid:
        # A misspelt key also leaves the right one missing, and explains more.
        error = min(invalid.errors(), key=lambda each: each["type"] not in UNKNOWN_KEY)
    place = list(_as_written(value, error["loc"]))
    if error["type"] in UNKNOWN_KEY:
        raise CourseError(file, "unknown_key", place=".".join(place), hint=hint_for(place[-1], KNOWN_KEYS))
    if error["type"] == "missing":
        place.append(str(error["loc"][-1]))
    # Pydantic names our classes and Python's types, which the author never wrote.
    detail = "Input should be a valid dictionary" if error["type"] in NOT_A_MAPPING else error["msg"]
    detail = detail.removeprefix("Value error, ").replace("valid tuple", "valid list")
    raise CourseError(file, "bad_value", place=".".join(place) or file.name, detail=detail)


def _as_written(value: Any, steps: tuple[int | str, ...]) -> Iterator[str]:
    """The steps that the file has. Pydantic adds others, such as the name of a union's member."""
    for step in steps:
        if (isinstance(value, dict) and step in value) or (isinstance(value, list) and isinstance(step, int)):
            yield str(step)
            value = value[step]  # type: ignore[index]


def _text(file: Path) -> str:
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise CourseError(file, "too_large")
        return file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise CourseError(file, "unreadable", detail=error.strerror) from None
    except UnicodeError:
        raise CourseError(file, "not_utf8") from None


def _in_each_language(file: Path) -> list[Any]:
    value = _read(file)
    return [localise(value, language) for language in LANGUAGES]


def _read(file: Path) -> Any:
    text = _text(file)
    try:
        _check_nodes(file, yaml.compose(text, yaml.SafeLoader))
        return yaml.safe_load(text) or {}
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        detail = " ".join(re.sub(r'in "<unicode string>",|\n {4}.*', "", str(error)).split())
        raise CourseError(file, "not_yaml", detail=shortened(detail, 300)) from None


def _check_nodes(file: Path, root: yaml.Node | None) -> None:
    """YAML itself lets the second of two equal keys replace the first."""
    waiting, count = [root], 0
    while waiting:
        node, count = waiting.pop(), count + 1
        if count > MAX_VALUES:
            raise CourseError(file, "too_large")
        if isinstance(node, yaml.SequenceNode):
            waiting += node.value
        elif isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                if str(key.value) in seen:
                    raise CourseError(file, "repeated_key", name=key.value, line=key.start_mark.line + 1)
                seen.add(str(key.value))
                waiting.append(value)
