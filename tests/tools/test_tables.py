"""The sample tables, as a spreadsheet leaves them."""

import csv
import io
import shutil
from datetime import date

import pytest

from toolcall_lab.course.claims import finish
from toolcall_lab.course.scenarios import load_scenario
from tools.context import DATA_DIR
from tools.sheets import SheetError
from tools.tables import read_table

TABLES = ["en/orders.csv", "ko/orders.csv", "ko/faq.csv", "ko/products.csv", "towns.csv"]


def rows_of(name):
    return list(csv.reader(io.StringIO((DATA_DIR / name).read_text(encoding="utf-8"))))


def with_cells(rows, heading, change):
    at = rows[0].index(heading)
    return [rows[0], *([*row[:at], change(row[at]), *row[at + 1 :]] for row in rows[1:])]


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Replace a table in a copy of the data folder."""
    for name in [*TABLES, "en/faq.csv", "search-words.csv"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(DATA_DIR / name, tmp_path / name)
    monkeypatch.setattr("tools.tables.DATA_DIR", tmp_path)

    def write(name, rows, encoding="utf-8", **dialect):
        with (tmp_path / name).open("w", encoding=encoding, newline="") as file:
            file.write(rows) if isinstance(rows, str) else csv.writer(file, **dialect).writerows(rows)

    return write


FORMS = {
    "cp949": lambda rows: (rows, {"encoding": "cp949"}),
    "utf-16-tabs": lambda rows: (rows, {"encoding": "utf-16", "delimiter": "\t"}),
    "bom-semicolons": lambda rows: (rows, {"encoding": "utf-8-sig", "delimiter": ";"}),
    "title-and-empty-rows": lambda rows: ([["March"], [], rows[0], [""] * 8, *rows[1:], [""] * 8], {}),
    "typed-headings": lambda rows: ([[f" {c.replace('_', ' ').title()}" for c in rows[0]], *rows[1:]], {}),
    "margin-and-notes": lambda rows: ([["", *row[::-1], "notes", ""] for row in rows], {}),
    "old-mac-lines": lambda rows: (rows, {"lineterminator": "\r"}),
}


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("form", FORMS)
def test_a_saved_form_reads_like_the_clean_table(save, name, form):
    clean = read_table(name)
    rows, options = FORMS[form](rows_of(name))
    save(name, rows, **options)
    assert read_table(name) == clean


def test_an_empty_row_leaves_the_totals_numbers(save, call):
    save("en/orders.csv", [*rows_of("en/orders.csv"), [""] * 8])
    assert call("run_pandas", {"expression": "orders.total.max()"}) == "2145"


@pytest.mark.parametrize(
    "form",
    [
        "{0.month}/{0.day}/{0.year}",
        "{:%m/%d/%y}",
        "{:%d/%m/%Y}",
        "{:%d.%m.%Y}",
        "{:%d-%b-%y}",
        "{:%B %d, %Y}",
        "{0.year}. {0.month}. {0.day}.",
        "{0.year}년 {0.month}월 {0.day}일",
        "{} 00:00:00",
        "{1}",
    ],
)
def test_rewritten_dates_are_the_same_days(save, form):
    def rewrite(cell):
        return form.format(day := date.fromisoformat(cell), (day - date(1899, 12, 30)).days)

    clean = read_table("en/orders.csv")
    save("en/orders.csv", with_cells(rows_of("en/orders.csv"), "ordered_on", rewrite))
    assert read_table("en/orders.csv") == clean


@pytest.mark.parametrize(
    ("form", "separator"), [("{:,}", ","), ("₩{:,}", ","), ("{}.00", ","), ("{},00", ";")]
)
def test_formatted_numbers_are_the_same_numbers(save, form, separator):
    clean = read_table("ko/products.csv")
    rows = with_cells(rows_of("ko/products.csv"), "price", lambda cell: form.format(int(cell)))
    save("ko/products.csv", rows, delimiter=separator)
    assert read_table("ko/products.csv") == clean


ORDERS = "order_id,ordered_on,city,product,category,quantity,total,status\n"
ORDER = "ORD-1,2026-03-02,Seoul,Lamp,furniture,1,29,delivered\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ORDERS + ORDER.replace("2026-03-02", "3/2/2026"), 'line 2: ordered_on is "3/2/2026". Which is the'),
        (ORDERS + ORDER.replace("2026-03-02", "soon"), 'line 2: ordered_on is "soon"'),
        (ORDERS + ORDER.replace("29", "2.145"), 'line 2: total is "2.145"'),
        ((ORDERS + ORDER).replace(",", ";").replace("29", "2,145"), 'line 2: total is "2,145"'),
        (ORDERS + ORDER.replace(",1,", ",1.5,"), 'line 2: quantity is "1.5"'),
        (ORDERS + ORDER.replace("Seoul", "Seoul, Korea"), "line 2: A cell has no heading"),
        (ORDERS + ORDER + "\n" + ORDER, 'line 4: order_id is "ORD-1". So it is on line 2'),
        (ORDERS + ORDER + "Total,,,,,,29,\n", 'line 3: ordered_on is ""'),
        (ORDERS.replace("total", "sum") + ORDER, "line 1: These headings are missing: total."),
        (ORDERS + '"' + ORDER, "line 2: This is not CSV"),
    ],
)
def test_an_unclear_table_is_refused_with_file_line_and_cause(save, text, message):
    save("en/orders.csv", text)
    with pytest.raises(SheetError) as refusal:
        read_table("en/orders.csv")
    assert str(refusal.value).startswith(f"en/orders.csv, {message}")


def test_the_message_reaches_the_panel_as_a_failure(save):
    save("en/orders.csv", ORDERS + ORDER + ORDER)
    [call] = finish(load_scenario("order-status", "en"))[1].calls
    assert (call.outcome, call.result_text[:21]) == ("failed", "en/orders.csv, line 3")


def test_one_language_can_be_sorted_and_added_to(save, call):
    heading, *products = rows_of("ko/products.csv")
    save("ko/products.csv", [heading, *sorted(products)])
    save("en/faq.csv", [*rows_of("en/faq.csv"), ["Dress code", "clothes", "Casual."]])
    for name in ("키보드", "keyboard"):
        assert call("get_product_info", {"product_name": name}, language="ko").startswith(
            "기계식 키보드: 89,"
        )
    assert call("search_company_faq", {"query": "clothes"}) == "Dress code: Casual."
