"""A question set: a CSV with a question in each row, and what a right run of it looks like."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

from pydantic_core import from_json

from toolcall_lab.course.evaluation.errors import EvaluationError
from toolcall_lab.paths import DATA
from toolcall_lab.text import LANGUAGES, Language
from toolcall_lab.trace.events import MAX_QUESTION_CHARACTERS
from tools.catalog import OFFLINE_TOOLS

SHIPPED_CASES = DATA / "eval" / "questions.csv"
COLUMNS = ("id", "language", "question", "tools", "arguments", "answer_contains")
MAX_MEGABYTES = 1
MAX_CASES = 500
MAX_EXPECTED_CALLS = 8
MAX_ROWS_ABOVE_HEADER = 20
MAX_ECHO = 60
# What a spreadsheet makes of a cell that held 2026-03-19. No tool writes a date so.
REWRITTEN_DATE = re.compile(
    r"\d{1,4}([/.]) ?\d{1,2}\1 ?\d{1,4}\.?|\d{1,2}[ -](?:[^\W\d]{3,9}|\d\d)[ -]\d{2,4}"
)
DATE_SERIAL = re.compile(r"4\d{4}")


@dataclass(frozen=True)
class ExpectedCall:
    name: str
    arguments: dict[str, Any]  # Only those that have one right value.


@dataclass(frozen=True)
class Case:
    id: str
    language: Language
    question: str
    calls: tuple[ExpectedCall, ...]
    facts: tuple[str, ...]


@cache
def shipped_cases() -> tuple[Case, ...]:
    return read_cases(SHIPPED_CASES.read_bytes(), "en")


def read_cases(content: bytes, language: Language) -> tuple[Case, ...]:
    """`language` is for rows that name none."""
    if len(content) > MAX_MEGABYTES * 2**20:
        raise EvaluationError("too_large", megabytes=MAX_MEGABYTES)
    try:
        text = unicodedata.normalize("NFC", content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise EvaluationError("not_utf8") from None
    cases: dict[str, Case] = {}
    for line, cells in _records(text):
        case = _case(cells, line, language)
        if cases.setdefault(case.id, case) is not case:
            raise EvaluationError("same_id", line=line, value=case.id[:MAX_ECHO])
        if len(cases) > MAX_CASES:
            raise EvaluationError("too_many", cases=MAX_CASES)
    if not cases:
        raise EvaluationError("no_cases")
    return tuple(cases.values())


def _records(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    separator, header, header_line = _find_header(text)
    if twice := [name for name in COLUMNS if header.count(name) > 1]:
        raise EvaluationError("same_column", value=twice[0])
    width = max(at for at, name in enumerate(header, start=1) if name)
    for line, row in _rows(text, separator, after=header_line, strict=True):
        if not any(row) or _names(row) == header:
            continue
        if any(row[width:]):
            raise EvaluationError("extra_cells", line=line)
        yield line, dict(zip(header, row, strict=False))


def _find_header(text: str) -> tuple[str, list[str], int]:
    """The header also settles the separator: only the right one splits it into the known names."""
    for separator in ",;\t":
        for line, row in islice(_rows(text, separator), MAX_ROWS_ABOVE_HEADER + 1):
            if {"question", "tools"} <= set(_names(row)):
                return separator, _names(row), line
    raise EvaluationError("no_header", columns=", ".join(COLUMNS))


def _rows(text: str, separator: str, after: int = 0, strict: bool = False) -> Iterator[tuple[int, list[str]]]:
    lines = islice(io.StringIO(text, newline=""), after, None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = after + 1
    try:
        for row in reader:
            yield line, [cell.strip() for cell in row]
            line = after + reader.line_num + 1
    except csv.Error as error:
        raise EvaluationError("not_csv", line=line, detail=error) from None


def _names(row: list[str]) -> list[str]:
    return [re.sub(r"[\s-]+", "_", cell.casefold()) for cell in row]


def _case(cells: Mapping[str, str], line: int, default_language: Language) -> Case:
    question = cells.get("question", "")
    if not 0 < len(question) <= MAX_QUESTION_CHARACTERS:
        raise EvaluationError("bad_question", line=line, limit=MAX_QUESTION_CHARACTERS)
    language = cells.get("language", "").casefold() or default_language
    if language not in LANGUAGES:
        raise EvaluationError("bad_language", line=line, value=language[:MAX_ECHO])
    calls = _expected_calls(_parts(cells.get("tools", "").casefold()), cells.get("arguments", ""), line)
    written = cells.get("answer_contains", "")
    expects_date = any(call.name == "calculate_due_date" for call in calls)
    if REWRITTEN_DATE.fullmatch(written) or (expects_date and DATE_SERIAL.fullmatch(written)):
        raise EvaluationError("rewritten_date", line=line, value=written)
    facts = _parts(written)
    return Case(cells.get("id") or f"line-{line}", language, question, calls, facts)


def _expected_calls(names: tuple[str, ...], written: str, line: int) -> tuple[ExpectedCall, ...]:
    if len(names) > MAX_EXPECTED_CALLS:
        raise EvaluationError("too_many_calls", line=line, limit=MAX_EXPECTED_CALLS)
    if unknown := [name for name in names if name not in OFFLINE_TOOLS]:
        known = ", ".join(OFFLINE_TOOLS)
        raise EvaluationError("unknown_tool", line=line, value=unknown[0][:MAX_ECHO], known=known)
    try:
        given = from_json(written, allow_inf_nan=False) if written else [{} for _ in names]
    except ValueError:
        given = None
    objects: list[Any] = given if isinstance(given, list) else [given]
    if len(objects) != len(names) or not all(isinstance(each, dict) for each in objects):
        raise EvaluationError("bad_arguments", line=line, value=written[:MAX_ECHO])
    calls = tuple(map(ExpectedCall, names, objects))
    for call in calls:
        if strange := [name for name in call.arguments if name not in OFFLINE_TOOLS[call.name].args]:
            raise EvaluationError("unknown_argument", line=line, tool=call.name, value=strange[0][:MAX_ECHO])
    return calls


def _parts(cell: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in cell.split("|") if part.strip())
