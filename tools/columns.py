"""A sheet's column as text, numbers or dates. Nothing is guessed."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta

from tools.sheets import Sheet, SheetError

DECORATION = re.compile(r"[\s$€£₩원'’]")
POINT_NUMBER = re.compile(r"[-+]?(\d{1,3}(,\d{3})+|\d{1,15})(\.\d+)?")
COMMA_NUMBER = re.compile(r"[-+]?(\d{1,3}(\.\d{3})+|\d{1,15})(,\d+)?")
TIME_OF_DAY = re.compile(r"[ T]+(오[전후] )?\d\d?:\d\d.*")
DAY_NUMBER = re.compile(r"[3-6]\d{4}(\.\d+)?")  # Days since 1899-12-30.
CLEAR_DATES = [
    *("%Y %m %d", "%Y%m%d"),
    *("%d %b %y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"),
]
DATE_FORMS = {
    "month first": ["%m %d %Y", "%m %d %y"],
    "day first": ["%d %m %Y", "%d %m %y"],
    "year first": ["%y %m %d"],
}


def cell_error(
    sheet: Sheet, line: int, name: str, *, en: str, ko: str
) -> SheetError:
    cell = sheet.rows[line].get(name, "")[:60]
    return SheetError(
        sheet.file,
        line,
        en=f'{name} is "{cell}". {en}',
        ko=f'{name} 값이 "{cell}"입니다. {ko}',
    )


def optional_texts(sheet: Sheet, name: str) -> list[str]:
    return [" ".join(row.get(name, "").split()) for row in sheet.rows.values()]


def texts(sheet: Sheet, name: str) -> list[str]:
    for line, row in sheet.rows.items():
        if not row.get(name):
            raise cell_error(
                sheet,
                line,
                name,
                en="Fill it in, or delete the row.",
                ko="값을 채우거나 행을 지우세요.",
            )
    return optional_texts(sheet, name)


def keys(sheet: Sheet, name: str) -> list[str]:
    column, first_lines = texts(sheet, name), dict[str, int]()
    for line, key in zip(sheet.rows, column, strict=True):
        if (first := first_lines.setdefault(key.casefold(), line)) != line:
            raise cell_error(
                sheet,
                line,
                name,
                en=f"So it is on line {first}. Keep one of the rows.",
                ko=f"{first}행과 겹칩니다. 하나만 남기세요.",
            )
    return column


def numbers(sheet: Sheet, name: str, decimals: int = 9) -> list[float]:
    column = []
    for line, cell in zip(sheet.rows, texts(sheet, name), strict=True):
        written = DECORATION.sub("", cell).replace("−", "-")
        readings = number_readings(written, sheet.separator)
        # As a price or a count, 29.000 may be 29 or 29000.
        unclear = decimals < 3 and re.fullmatch(r"\d{1,3}\.\d{3}", written)
        number = min(readings, default=0.0)
        if len(readings) != 1 or unclear or round(number, decimals) != number:
            example = f"{1234.5:.{min(decimals, 2)}f}"
            raise cell_error(
                sheet,
                line,
                name,
                en=f"Write a plain number, such as {example}.",
                ko=f"{example} 같은 형식의 숫자로 쓰세요.",
            )
        column.append(int(number) if number.is_integer() else number)
    return column


def amounts(sheet: Sheet, name: str) -> list[float]:
    return numbers(sheet, name, decimals=2)


def counts(sheet: Sheet, name: str) -> list[float]:
    return numbers(sheet, name, decimals=0)


def number_readings(cell: str, separator: str) -> set[float]:
    readings = set()
    if POINT_NUMBER.fullmatch(cell):
        readings.add(float(cell.replace(",", "")))
    # A spreadsheet that writes decimal commas separates cells by semicolons.
    if COMMA_NUMBER.fullmatch(cell) and (separator == ";" or not readings):
        readings.add(float(cell.replace(".", "").replace(",", ".")))
    return readings


def dates(sheet: Sheet, name: str) -> list[str]:
    """As YYYY-MM-DD. One 2/23/2026 settles what 3/2/2026 means."""
    column = texts(sheet, name)
    readings = {cell: date_readings(cell) for cell in set(column)}
    orders = set(DATE_FORMS)
    for line, cell in zip(sheet.rows, column, strict=True):
        orders &= readings[cell].keys()
        if not orders:
            raise cell_error(
                sheet,
                line,
                name,
                en="Write every date as YYYY-MM-DD.",
                ko="모든 날짜를 YYYY-MM-DD 형식으로 쓰세요.",
            )
    for line, cell in zip(sheet.rows, column, strict=True):
        if len({readings[cell][order] for order in orders}) > 1:
            raise cell_error(
                sheet,
                line,
                name,
                en="Which is the month? Write every date as YYYY-MM-DD.",
                ko="월과 일을 구분할 수 없습니다. YYYY-MM-DD 형식으로 쓰세요.",
            )
    return [readings[cell][min(orders)].isoformat() for cell in column]


def date_readings(cell: str) -> dict[str, date]:
    """The date under each order of day, month and year that can be right."""
    parts = " ".join(re.findall(r"[0-9A-Za-z]+", TIME_OF_DAY.sub("", cell)))
    if DAY_NUMBER.fullmatch(cell):
        parts = f"{date(1899, 12, 30) + timedelta(float(cell)):%Y %m %d}"
    readings = {}
    for order, forms in DATE_FORMS.items():
        for form in (*CLEAR_DATES, *forms):
            with suppress(ValueError):
                readings[order] = datetime.strptime(parts, form).date()
                break
    return readings
