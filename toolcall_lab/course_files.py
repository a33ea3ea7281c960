"""Reading a course's files as their author meant them, and saying where a fault is.

YAML would turn `no` into false and `12:30` into 750. Here a value stays as written, until a model types it.
"""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from toolcall_lab.text import Language, WordedError, shortened

MAX_FILE_BYTES = 1_000_000
MAX_VALUES = 100_000  # With its aliases written out.
MAX_DEPTH = 50
UNTYPED = "arguments", "blocks", "decisions", "fault", "part"  # No model says which of these are numbers.
ODD_SPACE = re.compile(r"[ -]*(\w+:)?[\t\xa0\u3000]")  # In the indentation, or after a key.
JSON_VALUE = re.compile(r"true|false|True|False|TRUE|FALSE|-?(0|[1-9][0-9]{0,99})(\.[0-9]+)?")


class CourseError(WordedError):
    phrases = "course."

    def __init__(self, where: object, reason: str, /, **values: object) -> None:
        """`where` is a file, with its line if the fault has one."""
        super().__init__(reason, **values)
        self.where = str(where)

    def message(self, language: Language) -> str:
        return f"{self.where}: {super().message(language)}"


@dataclass(frozen=True)
class Spot:
    """A value in a YAML file. Its line is looked up only for a message."""

    file: Path
    steps: tuple[int | str, ...] = ()

    def at(self, *steps: int | str) -> "Spot":
        return Spot(self.file, (*self.steps, *steps))

    def __str__(self) -> str:
        node, line = yaml.compose(read_text(self.file), yaml.CSafeLoader), 0
        for step in self.steps:
            for at, child in enumerate(node.value if isinstance(node, yaml.CollectionNode) else ()):
                key, value = child if isinstance(child, tuple) else (child, child)
                if step in (at, key.value):
                    node, line = value, key.start_mark.line
                    break
        return f"{self.file}:{line + 1}"


def closest(word: object, known: Iterable[str]) -> str:
    return next(iter(get_close_matches(str(word).lower(), list(known), 1, cutoff=0.65)), "")


def read_text(file: Path) -> str:
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise CourseError(file, "too_large")
        return file.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        raise CourseError(file, "no_file") from None
    except OSError as error:
        raise CourseError(file, "unreadable", detail=error.strerror) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise CourseError(f"{file}:{line}", "not_utf8") from None


def read_values(file: Path) -> Any:
    """Raises CourseError."""
    text = read_text(file)
    try:
        _check_events(file, text)
        root = yaml.compose(text, yaml.CSafeLoader)
    except yaml.MarkedYAMLError as error:
        # A quote, a bracket or a key that is left open is noticed only further down.
        is_open = re.search("flow|quoted|simple key", error.context or "")
        mark: Any = error.context_mark if is_open else error.problem_mark
        lines = text.splitlines()[: mark.line + 1]
        for line in (len(lines), len(lines) - 1):
            if line and ODD_SPACE.match(lines[line - 1]):
                raise CourseError(f"{file}:{line}", "odd_space") from None
        raise CourseError(f"{file}:{len(lines)}", "not_yaml", detail=error.problem) from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise CourseError(f"{file}:{line}", "control_character") from None
    return (root and _Reader(file, text).value(root)) or {}


def _check_events(file: Path, text: str) -> None:
    """Before composing, which recurses in C, and forgets a first word that begins with ! or &."""
    depth = 0
    for event in yaml.parse(text, yaml.CSafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise CourseError(_where(file, event.start_mark), "too_large")
        if (tag := getattr(event, "tag", None)) and tag.startswith("!"):
            raise CourseError(_where(file, event.start_mark), "needs_quotes", text=tag)
        if isinstance(event, yaml.ScalarEvent) and event.anchor and f"*{event.anchor}" not in text:
            raise CourseError(_where(file, event.start_mark), "needs_quotes", text=f"&{event.anchor}")


def _where(file: Path, mark: Any) -> str:
    return f"{file}:{mark.line + 1}"


class _Reader:
    def __init__(self, file: Path, text: str) -> None:
        self._file, self._text, self._values = file, text.removeprefix("\ufeff"), count()

    def value(self, node: yaml.Node, untyped: bool = False, depth: int = 0) -> Any:
        if next(self._values) > MAX_VALUES or depth > MAX_DEPTH:
            raise self._error(node, "too_large")
        if isinstance(node, yaml.SequenceNode):
            return [self.value(each, untyped, depth + 1) for each in node.value]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, untyped, depth + 1)
        assert isinstance(node, yaml.ScalarNode)
        if node.style:
            return node.value
        if JSON_VALUE.fullmatch(node.value):
            return json.loads(node.value.lower()) if untyped else node.value
        if cut := re.compile(r"[ \t]+#[^\s#].*").match(self._text, node.end_mark.index):
            raise self._error(node, "cut_at_hash", text=shortened(node.value + cut[0], 200))
        return None if node.tag.endswith(":null") else node.value

    def _mapping(self, node: yaml.MappingNode, untyped: bool, depth: int) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key, child in node.value:
            is_text = isinstance(key, yaml.ScalarNode)
            if not is_text or (node.flow_style and child.start_mark.index == child.end_mark.index):
                written = shortened(self._text[key.start_mark.index : key.end_mark.index], 200)
                raise self._error(key, "cut_at_comma" if own and is_text else "needs_quotes", text=written)
            if ODD_SPACE.match(key.value):
                raise self._error(key, "odd_space")
            if key.value in own:
                raise self._error(key, "repeated_key", name=key.value)
            value = self.value(child, untyped or key.value in UNTYPED, depth)
            parts = value if isinstance(value, list) else [value]
            if key.tag.endswith(":merge") and all(isinstance(part, dict) for part in parts):
                merged = {name: each for part in reversed(parts) for name, each in part.items()}
            else:
                own[key.value] = value
        return merged | own

    def _error(self, node: yaml.Node, reason: str, **values: object) -> CourseError:
        return CourseError(_where(self._file, node.start_mark), reason, **values)
