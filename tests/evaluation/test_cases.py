"""Reading a question set as people save it."""

import csv
import io

import pytest

from toolcall_lab.course.evaluation.cases import (
    MAX_CASES,
    SHIPPED_CASES,
    ExpectedCall,
    read_cases,
    shipped_cases,
)
from toolcall_lab.course.evaluation.errors import EvaluationError
from toolcall_lab.text import LANGUAGES

TEXT = SHIPPED_CASES.read_text(encoding="utf-8")
HEADER, *ROWS = csv.reader(io.StringIO(TEXT))


def saved(rows, **dialect):
    sheet = io.StringIO()
    csv.writer(sheet, **dialect).writerows(rows)
    return sheet.getvalue()


FORMS = {
    "bom-and-crlf": "\ufeff" + saved([HEADER, *ROWS]),
    "semicolons": saved([HEADER, *ROWS], delimiter=";"),
    "tabs": saved([HEADER, *ROWS], delimiter="\t"),
    "separator-hint": "sep=;\n" + saved([HEADER, *ROWS], delimiter=";"),
    "title-and-empty-rows": saved([["Questions, March"], [], HEADER, [""] * 6, *ROWS, []]),
    "typed-headings": saved([[f" {name.replace('_', ' ').title()} " for name in HEADER], *ROWS]),
    "other-columns": saved([["", "notes", *HEADER[::-1], ""], *(["", "-", *row[::-1], ""] for row in ROWS)]),
    "two-files-joined": saved([HEADER, *ROWS[:9], HEADER, *ROWS[9:]]),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_saved_form_reads_like_the_clean_file(form):
    assert read_cases(FORMS[form].encode(), "en") == shipped_cases()


def test_two_columns_are_enough():
    first, second = read_cases("question,tools\n안녕,\n날씨, Get_Weather | get_weather\n".encode(), "ko")
    assert (first.id, first.language, first.calls, first.facts) == ("line-2", "ko", (), ())
    assert second.calls == (ExpectedCall("get_weather", {}),) * 2


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("question,tools\n안녕,".encode("cp949"), "CSV UTF-8"),
        (b"", "headings question and tools"),
        (b"question,tools\n", "no question"),
        (b"question,tools,Tools\nHi,,", "Two columns are called tools"),
        (b"question,tools\nHi,\nWell, then,get_weather", "Line 3 has more cells"),
        (b'question,tools\n"Hi,\nNext,', "Line 2 cannot be read"),
        (b"question,tools\n,get_weather", "Line 2 needs a question"),
        (b"question,tools\nHi,search_web", "names the tool search_web"),
        (b"question,tools,language\nHi,,fr", "language fr"),
        (b"id,question,tools\n1,Hi,\n1,Ho,", "Line 3 repeats the id 1"),
        (b"question,tools,arguments\nHi,get_weather,town=Buan", "arguments town=Buan"),
        (b"question,tools,arguments\nHi,get_weather," + b"[" * 50_000, "Write a JSON list"),
        (b'question,tools,arguments\nHi,get_weather,{"city": "Buan"}', "no argument called city"),
        (b"question,tools\nHi," + b"get_weather|" * 9, "more than 8 calls"),
        (b"question,tools\n" + b"Hi,\n" * (MAX_CASES + 1), "more than 500 questions"),
        (b"question,tools\n" + b" " * 2**20, "larger than 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(content, words):
    with pytest.raises(EvaluationError) as refusal:
        read_cases(content, "en")
    english, korean = map(refusal.value.message, LANGUAGES)
    assert words in english
    assert korean != english


@pytest.mark.parametrize(
    "date", ["3/19/2026", "19.03.2026", "2026/03/19", "2026. 3. 19", "19-Mar-26", "46100"]
)
def test_a_date_that_a_spreadsheet_rewrote_is_refused_unless_it_is_meant(date):
    sheet = f"question,tools,answer_contains\nWhen?,calculate_due_date,{date}"
    with pytest.raises(EvaluationError, match="rewritten_date"):
        read_cases(sheet.encode(), "en")
    assert read_cases(f"{sheet}|".encode(), "en")[0].facts == (date,)
