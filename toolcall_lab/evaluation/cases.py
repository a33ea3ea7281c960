"""A question set: a CSV with a question in each row, and what a right run of it looks like."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Self

from langchain_core.tools import BaseTool
from pydantic_core import from_json

from toolcall_lab.evaluation.errors import EvaluationError
from toolcall_lab.paths import DATA
from toolcall_lab.text import LANGUAGES, Language, shortened
from toolcall_lab.trace.events import MAX_QUESTION_CHARACTERS
from tools.catalog import OFFLINE_TOOLS
from tools.sheets import Sheet, SheetError, decode, read_sheet
from tools.words import STOP_WORDS, words_of

SHIPPED_CASES = DATA / "eval" / "questions.csv"
COLUMNS = ("id", "language", "question", "tools", "arguments", "answer_contains", "answer_lacks")
REMARKS = re.compile(
    r"|#.*|(notes?|comments?|remarks?|메모|비고)(_.*)?"
)  # Headings of columns that are not read.
FENCE = re.compile(r"(?:`{3,}|~{3,}) ?\w*")  # Around a table that was copied from Markdown.
MAX_MEGABYTES = 1
MAX_CASES = 500
MAX_EXPECTED_CALLS = 8
MAX_PHRASES = 50
MAX_ECHO = 60
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mär|mrz|mai|okt|dez)[^\W\d]*\.?"
# What a spreadsheet makes of a cell that held 2026-03-19 or 10:00. No tool writes so.
REWRITTEN = re.compile(
    rf"""(\d{{1,4}}([/.])\ ?\d\d?\2\ ?\d{{1,4}}\.? | \d\d?[ -](?:{MONTH}|\d\d?)[ -]\d{{2,4}})(\ .*\d:\d\d.*)?
      | \d\d?-{MONTH} | {MONTH}-\d\d? | 0\d월\ ?\d\d일 | \d\d?월\ ?0\d일
      | \d{{4}}-\d\d-\d\d[ T]\d\d?:\d\d.* | \d\d?:\d\d:00(\ [AP]M)?""",
    re.VERBOSE | re.IGNORECASE,
)
# These could be meant, unless the date is one that a tool writes.
PERHAPS_REWRITTEN = re.compile(
    rf"""[45]\d{{4}} | \d\d?/\d\d? | \d{{4}}-(\d-\d\d?|\d\d-\d) | \d\d월\ ?\d\d일
      | \d{{4}}년\ ?\d\d?월\ ?\d\d?일.* | (\w+day,\ )?{MONTH}\ \d\d?,\ \d{{4}}""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class ExpectedCall:
    name: str
    arguments: dict[str, Any]  # Only those that have one right value.
    tool: BaseTool = field(compare=False, repr=False)

    @property
    def is_sample(self) -> bool:
        return OFFLINE_TOOLS.get(self.name) is self.tool


@dataclass(frozen=True)
class Case:
    id: str
    language: Language
    question: str
    calls: tuple[ExpectedCall, ...]
    required: tuple[tuple[str, ...], ...] = ()  # The answer must hold one phrase of each group.
    forbidden: tuple[str, ...] = ()


@dataclass(frozen=True)
class QuestionFile:
    """What a saved evaluation keeps of its questions, so that it can be opened without them."""

    name: str
    text: str
    language: Language = "en"
    only: Language | None = None

    @classmethod
    def read(cls, content: bytes, name: str, language: Language, only: Language | None = None) -> Self:
        if len(content) > MAX_MEGABYTES * 2**20:
            raise EvaluationError("too_large", megabytes=MAX_MEGABYTES)
        try:
            return cls(name, decode(content, name), language, only)
        except SheetError as error:
            raise EvaluationError("sheet", problem=error.wording[language]) from None

    @classmethod
    def shipped(cls, only: Language | None = None) -> Self:
        return cls(SHIPPED_CASES.name, SHIPPED_CASES.read_text(encoding="utf-8"), only=only)

    @property
    def is_shipped(self) -> bool:
        return self.text == self.shipped().text

    def cases(self, own_tools: Sequence[BaseTool] = ()) -> tuple[Case, ...]:
        cases = _parse(self.text.encode("utf-8-sig"), self.name, self.language, own_tools)
        if chosen := tuple(case for case in cases if self.only in (None, case.language)):
            return chosen
        raise EvaluationError("no_cases")


@cache
def shipped_cases() -> tuple[Case, ...]:
    return read_cases(SHIPPED_CASES.read_bytes(), SHIPPED_CASES.name, "en")


def read_cases(
    content: bytes, file: str, language: Language, own_tools: Sequence[BaseTool] = ()
) -> tuple[Case, ...]:
    """`language` is for rows that neither name one nor show it in their question."""
    return QuestionFile.read(content, file, language).cases(own_tools)


def _parse(content: bytes, file: str, language: Language, own_tools: Sequence[BaseTool]) -> tuple[Case, ...]:
    try:
        sheet = read_sheet(content, file, required=("question", "tools"))
    except SheetError as error:
        raise EvaluationError("sheet", problem=error.wording[language]) from None
    _check_headings(sheet)
    rows = {line: cells for line, cells in sheet.rows.items() if not FENCE.fullmatch("".join(cells.values()))}
    if len(rows) > MAX_CASES:
        raise EvaluationError("too_many", cases=MAX_CASES)
    tools = {tool.name.casefold(): tool for tool in own_tools} or OFFLINE_TOOLS
    cases: dict[str, Case] = {}
    for line, cells in rows.items():
        try:
            case = _case(cells, line, language, tools)
            if cases.setdefault(case.id, case) is not case:
                raise EvaluationError("same_id", value=shortened(case.id, MAX_ECHO))
        except EvaluationError as error:
            raise EvaluationError(error.reason, file=file, line=line, **error.values) from None
    return tuple(cases.values())


def _check_headings(sheet: Sheet) -> None:
    """A misspelt heading would switch its check off, and every row would pass."""
    for heading in sheet.headings:
        if heading not in COLUMNS and not REMARKS.fullmatch(heading):
            raise EvaluationError(
                "unknown_column",
                file=sheet.file,
                line=sheet.heading_line,
                value=shortened(heading, MAX_ECHO),
                columns=", ".join(COLUMNS),
            )


def _case(
    cells: Mapping[str, str], line: int, default_language: Language, tools: Mapping[str, BaseTool]
) -> Case:
    question = cells.get("question", "")
    if not 0 < len(question) <= MAX_QUESTION_CHARACTERS:
        raise EvaluationError("bad_question", limit=MAX_QUESTION_CHARACTERS)
    language = cells.get("language", "").casefold() or _language_of(question) or default_language
    if language not in LANGUAGES:
        raise EvaluationError("bad_language", value=shortened(language, MAX_ECHO))
    calls = _expected_calls(_parts(cells.get("tools", "").casefold()), cells.get("arguments", ""), tools)
    required, forbidden = (_phrases(cells.get(f"answer_{rule}", ""), calls) for rule in ("contains", "lacks"))
    return Case(cells.get("id") or f"line-{line}", language, question, calls, required, sum(forbidden, ()))


def _language_of(question: str) -> Language | None:
    """Names cross over, as in "USB-C hub 가격은?", so English is known by its small words."""
    words = words_of(question)
    korean = sum(not word.isascii() for word in words)
    if korean and korean >= sum(word.isascii() and word in STOP_WORDS and bool(word[1:]) for word in words):
        return "ko"
    return "en" if re.search("[a-z]{2}", question) else None


def _phrases(cell: str, calls: tuple[ExpectedCall, ...]) -> tuple[tuple[str, ...], ...]:
    expects_date = any(call.name == "calculate_due_date" for call in calls)
    if "|" not in cell and (
        REWRITTEN.fullmatch(cell) or (expects_date and PERHAPS_REWRITTEN.fullmatch(cell))
    ):
        raise EvaluationError("rewritten_date", value=shortened(cell, MAX_ECHO))
    groups = tuple(tuple(re.split(r" +OR +", " ".join(part.split()))) for part in _parts(cell))
    if sum(map(len, groups)) > MAX_PHRASES:
        raise EvaluationError("too_many_phrases", limit=MAX_PHRASES)
    return groups


def _expected_calls(
    names: tuple[str, ...], written: str, tools: Mapping[str, BaseTool]
) -> tuple[ExpectedCall, ...]:
    if len(names) > MAX_EXPECTED_CALLS:
        raise EvaluationError("too_many_calls", limit=MAX_EXPECTED_CALLS)
    if unknown := [name for name in names if name not in tools]:
        raise EvaluationError("unknown_tool", value=shortened(unknown[0], MAX_ECHO), known=", ".join(tools))
    try:
        given = from_json(written, allow_inf_nan=False) if written else [{} for _ in names]
    except ValueError:
        given = None
    objects: list[Any] = given if isinstance(given, list) else [given]
    if len(objects) != len(names) or not all(isinstance(each, dict) for each in objects):
        raise EvaluationError("bad_arguments", value=shortened(written, MAX_ECHO))
    calls = tuple(
        ExpectedCall(tools[name].name, each, tools[name]) for name, each in zip(names, objects, strict=True)
    )
    for call in calls:
        if strange := [name for name in call.arguments if name not in call.tool.args]:
            raise EvaluationError("unknown_argument", tool=call.name, value=shortened(strange[0], MAX_ECHO))
    return calls


def _parts(cell: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in cell.split("|") if part.strip())
