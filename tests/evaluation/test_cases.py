"""Reading a question set as people save it."""

import csv
import io

import pytest

from toolcall_lab.evaluation.cases import MAX_CASES, SHIPPED_CASES, read_cases, shipped_cases
from toolcall_lab.evaluation.errors import EvaluationError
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
    "title-and-empty-rows": saved([["Questions, March"], [], HEADER, [""] * 7, *ROWS, []]),
    "typed-headings": saved([[f" {name.replace('_', ' ').title()} " for name in HEADER], *ROWS]),
    "other-columns": saved([["", "notes", *HEADER[::-1], ""], *(["", "-", *row[::-1], ""] for row in ROWS)]),
    "two-files-joined": saved([HEADER, *ROWS[:9], HEADER, *ROWS[9:]]),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_saved_form_reads_like_the_clean_file(form):
    assert read_cases(FORMS[form].encode(), "q.csv", "en") == shipped_cases()


@pytest.mark.parametrize("encoding", ["cp949", "utf-16"])
def test_excels_own_encodings_read_like_utf_8(encoding):
    assert read_cases(TEXT.encode(encoding), "q.csv", "en") == shipped_cases()


@pytest.mark.parametrize("default", LANGUAGES)
@pytest.mark.parametrize(
    ("question", "language"),
    [
        ("남해 날씨는?", "ko"),
        ("USB-C hub 가격은?", "ko"),
        ("How warm is it in 남해?", "en"),
        ("Hello!", "en"),
    ],
)
def test_a_question_gets_the_data_of_its_own_language(question, language, default):
    assert read_cases(f"question,tools\n{question},".encode(), "q.csv", default)[0].language == language


def test_a_cell_lists_phrases_and_their_alternatives():
    sheet = "question,tools,answer_contains,answer_lacks\n"
    sheet += "Hi,,transit OR on its way|km/h|10월 31일,lost|late OR this or that"
    [case] = read_cases(sheet.encode(), "q.csv", "en")
    assert case.required == (("transit", "on its way"), ("km/h",), ("10월 31일",))
    assert case.forbidden == ("lost", "late", "this or that")


def test_two_columns_are_enough():
    first, second = read_cases(
        "question,tools\n안녕,\n날씨, Get_Weather | get_weather\n".encode(), "q.csv", "ko"
    )
    assert (first.id, first.language, first.calls, first.required) == ("line-2", "ko", (), ())
    assert [(call.name, call.arguments) for call in second.calls] == [("get_weather", {})] * 2


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "headings are missing: question, tools"),
        (
            b"question,tools,expected_answer\nHi,,Paris",
            "q.csv, line 1: the heading expected_answer is unknown",
        ),
        (b"question,tools,answer_contain\nHi,,Paris", "the heading answer_contain is"),
        (b"Title\nquestion,tools,args\nHi,,", "line 2: the heading args"),
        (b"question,tools,,id\nHi,,Paris,1", "line 2: A cell has no heading"),
        (b"question,tools\n", "no question"),
        (b"question,tools,Tools\nHi,,", "Two columns are called tools"),
        (b"question,tools\nHi,\nWell, then,get_weather", "line 3: A cell has no heading"),
        (b'question,tools\n"Hi,\nNext,', "line 2: This is not CSV"),
        (b"question,tools\n,get_weather", "q.csv, line 2 needs a question"),
        (b"question,tools\nHi,search_web", "names the tool search_web"),
        (b"question,tools,language\nHi,,fr", "language fr"),
        (b"id,question,tools\n1,Hi,\n1,Ho,", "q.csv, line 3 repeats the id 1"),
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
    def message(language):
        with pytest.raises(EvaluationError) as refusal:
            read_cases(content, "q.csv", language)
        return refusal.value.message(language)

    english, korean = map(message, LANGUAGES)
    assert words in english
    assert korean != english


@pytest.mark.parametrize(
    "date",
    [
        "3/19/2026",
        "19.03.2026",
        "2026/03/19",
        "2026. 3. 19",
        "19-Mar-26",
        "46100",
        "03월 19일",
        "19-Mar",
        "Mar-19",
        "3/19",
        "12월 25일",
        "2026년 3월 19일",
        "2026-03-19 00:00:00",
        "3/19/26 0:00",
    ],
)
def test_a_date_that_a_spreadsheet_rewrote_is_refused_unless_it_is_meant(date):
    sheet = f"question,tools,answer_contains\nWhen?,calculate_due_date,{date}"
    with pytest.raises(EvaluationError, match="a spreadsheet rewrote"):
        read_cases(sheet.encode(), "q.csv", "en")
    assert read_cases(f"{sheet}|".encode(), "q.csv", "en")[0].required == ((date,),)
