"""Reading a CSV file in any form that a spreadsheet saves it in."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice

import chardet

ENCODINGS = [
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "cp949",
    "cp1252",
]
# It reads alike in all of them, and would drown out a single Korean row.
LONG_ASCII = re.compile(rb"([\t-\r -~]{16})(?:[\t-\r -~]{16})++")
SEPARATORS = ",;\t|"
MAX_ROWS_ABOVE_HEADINGS = 20


class SheetError(Exception):
    """Names the file, the line and the cause. A tool passes it on as it is."""

    outcome = "failed"

    def __init__(self, file: str, line: int, *, en: str, ko: str) -> None:
        self.wording = {
            "en": f"{file}, line {line}: {en}" if line else f"{file}: {en}",
            "ko": f"{file} {line}행: {ko}" if line else f"{file}: {ko}",
        }
        super().__init__(self.wording["ko" if file[:3] == "ko/" else "en"])


@dataclass(frozen=True)
class Sheet:
    file: str
    separator: str
    headings: list[str]  # In lower case, with _ between words.
    heading_line: int
    rows: dict[int, dict[str, str]]  # By line. Empty rows are left out.


def decode(content: bytes, file: str) -> str:
    found = chardet.detect(
        LONG_ASCII.sub(rb"\1", content),
        include_encodings=ENCODINGS,
        max_bytes=len(content) + 1,
        no_match_encoding=None,
    )
    try:
        text = content.decode(found["encoding"] or "utf-8")
    except UnicodeError:
        raise SheetError(
            file,
            0,
            en='This is not a text file. Save it as "CSV UTF-8" or as text.',
            ko='텍스트 파일이 아닙니다. "CSV UTF-8"이나 텍스트로 저장하세요.',
        ) from None
    lines = io.StringIO(text, newline=None).read()
    return unicodedata.normalize("NFC", lines).replace("\xa0", " ")


def read_sheet(content: bytes, file: str, required: Collection[str]) -> Sheet:
    text = decode(content, file)
    separator, line, headings = find_headings(text, file, required)
    sheet = Sheet(file, separator, headings, line, {})
    if twice := [
        name for name in headings if name and headings.count(name) > 1
    ]:
        raise SheetError(
            file,
            line,
            en=f"Two columns are called {twice[0]}. Keep one.",
            ko=f"{twice[0]} 열이 두 개입니다. 하나만 남기세요.",
        )
    # Cells to the left of the first heading are a margin, or row numbers.
    first = next(at for at, name in enumerate(headings) if name)
    named = {at for at, name in enumerate(headings) if name or at < first}
    for line, row in split_rows(text, file, separator, sheet.heading_line):
        if not any(row[first:]) or as_headings(row) == headings:
            continue
        if any(cell for at, cell in enumerate(row) if at not in named):
            raise SheetError(
                file,
                line,
                en="A cell has no heading above it. Name its column, or put "
                "quotation marks around a text that holds the separator.",
                ko="열 이름이 없는 셀이 있습니다. 열 이름을 붙이거나, "
                "구분 기호가 들어간 글을 큰따옴표로 감싸세요.",
            )
        sheet.rows[line] = dict(zip(headings, row, strict=False))
    return sheet


def find_headings(
    text: str, file: str, required: Collection[str]
) -> tuple[str, int, list[str]]:
    """Only the right separator splits a line into the required names."""
    top = list(islice(io.StringIO(text), MAX_ROWS_ABOVE_HEADINGS + 1))
    readings = [
        (separator, line, as_headings(cells))
        for separator in SEPARATORS
        for line, written in enumerate(top, start=1)
        for cells in csv.reader(
            [written[:10_000]], delimiter=separator, skipinitialspace=True
        )
    ]
    separator, line, headings = max(
        readings or [(",", 0, [])],
        key=lambda reading: len(set(required) & set(reading[2])),
    )
    if missing := ", ".join(name for name in required if name not in headings):
        found = ", ".join(filter(None, headings))[:200] or "-"
        raise SheetError(
            file,
            line,
            en=f"These headings are missing: {missing}. Found: {found}.",
            ko=f"다음 열 이름이 없습니다: {missing}. 찾은 이름: {found}",
        )
    return separator, line, headings


def split_rows(
    text: str, file: str, separator: str, after: int
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        islice(io.StringIO(text), after, None),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
    )
    line = after + 1
    try:
        for row in reader:
            yield line, [cell.strip() for cell in row]
            line = after + reader.line_num + 1
    except csv.Error as error:
        raise SheetError(
            file,
            line,
            en=f"This is not CSV ({error}). Check its quotation marks.",
            ko=f"CSV로 읽을 수 없습니다({error}). 따옴표를 확인하세요.",
        ) from None


def as_headings(row: list[str]) -> list[str]:
    return [re.sub(r"[\s-]+", "_", cell.strip().casefold()) for cell in row]
