"""A CSV that a spreadsheet opens as it was written."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

FORMULA_START = re.compile(r'[\s"]*[=+\-@]')


def csv_file(rows: Iterable[Iterable[str]]) -> bytes:
    sheet = io.StringIO()
    csv.writer(sheet, quoting=csv.QUOTE_ALL).writerows(map(_as_text, row) for row in rows)
    # Without the BOM, Excel reads the file in the system's legacy encoding.
    return sheet.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """Put an apostrophe before anything that could start a formula.

    That includes text after a semicolon, where a spreadsheet in a decimal-comma locale splits the line.
    """
    return ";".join(
        f"'{part}" if FORMULA_START.match(unicodedata.normalize("NFKC", part)) else part
        for part in cell.split(";")
    )
