"""Bytes become the text that was saved."""

import unicodedata

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from toolcall_lab.evaluation.cases import read_cases
from tools.sheets import SheetError, decode

ROW = "Where is order ORD-1002?,get_order_status\n"
# Line ends, no-break spaces and the byte order mark are tidied on purpose. NUL is a sign of UTF-16.
TEXTS = st.text(st.characters(codec="utf-8", exclude_characters="\0\r\xa0\ufeff"))


@settings(derandomize=True, deadline=None, max_examples=500, database=None)
@given(st.sampled_from([0, 1, 60, 8000]), TEXTS, st.sampled_from(["utf-8", "utf-8-sig"]))
@example(0, "€15", "utf-8")
@example(0, "A page\fbreak", "utf-8")
@example(0, "<meta charset=cp1252>€15", "utf-8")
def test_valid_utf_8_reads_as_itself(rows, ending, encoding):
    text = unicodedata.normalize("NFC", ROW * rows + ending)
    assert decode(text.encode(encoding), "q.csv") == text


@pytest.mark.parametrize("rows", [0, 60, 8000])
@pytest.mark.parametrize(
    ("last", "encoding"),
    [
        ("환불은 어떻게 받나요?", "cp949"),
        ("환불은 어떻게 받나요?", "utf-16"),
        ("환불은 어떻게 받나요?", "utf-16-le"),
        ("Is the café’s fee €15?", "cp1252"),
    ],
)
def test_one_row_at_the_end_of_an_english_table_is_read_right(rows, last, encoding):
    text = f"question,tools\n{ROW * rows}{last},\n"
    assert decode(text.encode(encoding), "q.csv") == text


def test_a_price_in_a_question_file_stays_a_price():
    (case,) = read_cases("question,tools\nIs it €15?,\n".encode(), "q.csv", "en")
    assert case.question == "Is it €15?"


def test_a_workbook_is_refused():
    with pytest.raises(SheetError, match="not a text file"):
        decode(b"PK\x03\x04" + bytes(range(256)), "q.xlsx")
