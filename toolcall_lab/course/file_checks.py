"""Is each of a lesson's files, taken alone, in the shape that the loaders expect?"""

import ast
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, TypeAdapter, ValidationError

from toolcall_lab.course.claims import CLAIMS
from toolcall_lab.course.lessons import DEFAULTS
from toolcall_lab.course.scenarios import Scenario
from toolcall_lab.loops.limits import Budget
from toolcall_lab.text import LANGUAGES, Language, WordedError, localise

MAX_FILE_BYTES = 1_000_000
MAX_VALUES = 100_000  # With its aliases written out.
UNKNOWN_KEY = "extra_forbidden", "unexpected_keyword_argument"
NAME = r"^[A-Za-z0-9][\w-]{0,59}$"

Name = Annotated[str, StringConstraints(pattern=NAME)]
Text = Annotated[str, StringConstraints(min_length=1)]


class CourseError(WordedError):
    phrases = "course."

    def __init__(self, file: Path, reason: str, /, **values: object) -> None:
        super().__init__(reason, **values)
        self.file = file

    def message(self, language: Language) -> str:
        return f"{self.file}: {super().message(language)}"


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class _Choice(_Strict):
    text: Text
    why: Text
    right: bool = False


class _Question(_Strict):
    ask: Text
    choices: Annotated[dict[Name, _Choice], Field(min_length=2)]


class _Lesson(_Strict):
    title: Text
    summary: str
    part: int | Text
    order: int | float
    minutes: int
    questions: dict[Name, _Question]


class _Call(_Strict):
    name: str
    arguments: dict[str, Any] | str
    id: str | None = None


class _Reply(_Strict):
    text: str = ""
    calls: list[_Call] = []
    finish_reason: str | None = None
    blocks: list[dict[str, Any]] = []
    refusal: str = ""
    status: Annotated[int, Field(ge=200, lt=600)] = 200
    retry_after: int | None = None
    dropped: bool = False
    repeat: bool = False


class _Turn(_Strict):
    question: Annotated[str, StringConstraints(min_length=1, max_length=4000)]
    replies: Annotated[list[_Reply], Field(min_length=1)]


class _Exercise(_Strict):
    title: Text
    task: Text
    hints: Annotated[list[Text], Field(min_length=1)]
    checks_schema: bool = False


class _Case(_Strict):
    title: Text
    run: Text
    expect: Text
    advice: str


SHAPES = _Choice, _Question, _Lesson, _Call, _Reply, _Turn, _Exercise, _Case
KNOWN_KEYS = [*(key for shape in SHAPES for key in shape.model_fields), *CLAIMS, *LANGUAGES]
KNOWN_KEYS += [field.name for shape in (Scenario, Budget) for field in fields(shape)]


def check_files(folder: Path) -> list[str]:
    """Returns the names of its scenarios. Raises CourseError."""
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,59}", folder.name):
        raise CourseError(folder, "bad_slug")
    for about in _in_each_language(file := folder / "lesson.yaml"):
        for name, question in _fitted(file, _Lesson, DEFAULTS | about).questions.items():
            if sum(choice.right for choice in question.choices.values()) != 1:
                raise CourseError(file, "one_right", name=name)
    texts = [path for language in LANGUAGES if (path := folder / f"{language}.md").exists()]
    for path in texts or [folder / "en.md"]:
        _text(path)
    if (folder / "exercise").is_dir():
        _check_exercise(folder / "exercise")
    scenarios: dict[str, Any] = {}
    if (file := folder / "scenarios.yaml").exists():
        for scenarios in _in_each_language(file):
            for name, entry in _fitted(file, dict[Name, dict[str, Any]], scenarios).items():
                _check_scenario(file, name, entry)
    return list(scenarios)


def _check_scenario(file: Path, name: str, entry: dict[str, Any]) -> None:
    if taken := entry.keys() & {"name", "language", "lesson", "recorded", "fault"}:
        raise CourseError(file, "unknown_key", place=f"{name}.{taken.pop()}", hint="")
    _fitted(file, Scenario, {"name": name, "language": "en", "lesson": None} | entry, name)
    _fitted(file, _Turn, {key: entry[key] for key in ("question", "replies") if key in entry}, name)
    _fitted(file, list[_Turn], entry.get("then", []), f"{name}.then")
    _fitted(
        file, dict[str, Annotated[list[str], Field(min_length=1)]], entry.get("slots", {}), f"{name}.slots"
    )
    for part, known in (("budget", [field.name for field in fields(Budget)]), ("expect", CLAIMS)):
        for key in entry.get(part, {}).keys() - set(known):
            raise CourseError(file, "unknown_key", place=f"{name}.{part}.{key}", hint=hint_for(key, known))
    _fitted(
        file, dict[str, Annotated[float, Field(gt=0, strict=True)]], entry.get("budget", {}), f"{name}.budget"
    )
    expect = entry.get("expect", {})
    _fitted(
        file,
        dict[str, list[Any]],
        {k: v for k, v in expect.items() if k.endswith(("_has", "_lacks"))},
        f"{name}.expect",
    )
    _fitted(
        file,
        list[Literal["approve", "reject"] | dict[str, Any]],
        expect.get("decisions", []),
        f"{name}.expect.decisions",
    )
    _fitted(file, Literal["own", "wrong", "none"], expect.get("attach", "own"), f"{name}.expect.attach")


def _check_exercise(folder: Path) -> None:
    for about in _in_each_language(folder / "exercise.yaml"):
        _fitted(folder / "exercise.yaml", _Exercise, about)
    for cases in _in_each_language(file := folder / "cases.yaml"):
        for name, case in _fitted(file, Annotated[dict[str, _Case], Field(min_length=1)], cases).items():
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
            file, "raised", detail=f"{place} {type(error).__name__}: {error}".strip()[:400]
        ) from None


def _fitted(file: Path, shape: Any, value: object, place: str = "") -> Any:
    try:
        return TypeAdapter(shape).validate_python(value)
    except ValidationError as invalid:
        # A misspelt key also leaves the right one missing, and explains more.
        error = min(invalid.errors(), key=lambda each: each["type"] not in UNKNOWN_KEY)
        at = ".".join(filter(None, [place, *map(str, error["loc"])]))
        if error["type"] in UNKNOWN_KEY:
            raise CourseError(
                file, "unknown_key", place=at, hint=hint_for(error["loc"][-1], KNOWN_KEYS)
            ) from None
        raise CourseError(file, "bad_value", place=at, detail=error["msg"]) from None


def _text(file: Path) -> str:
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise CourseError(file, "too_large")
        return file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise CourseError(file, "unreadable", detail=error.strerror) from None
    except UnicodeError:
        raise CourseError(file, "not_utf8") from None


def _in_each_language(file: Path) -> list[dict[str, Any]]:
    text = _text(file)
    try:
        _check_nodes(file, yaml.compose(text, yaml.SafeLoader))
        value = yaml.safe_load(text) or {}
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        detail = " ".join(re.sub(r'in "<unicode string>",|\n {4}.*', "", str(error)).split())
        raise CourseError(file, "not_yaml", detail=detail[:300]) from None
    return [_fitted(file, dict[Any, Any], localise(value, language)) for language in LANGUAGES]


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
