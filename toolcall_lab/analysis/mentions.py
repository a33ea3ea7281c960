"""The IDs, dates, numbers and words in a text, in a form that lets two texts be compared."""

import re
from itertools import permutations

# Lookarounds stand in for \b, because a Korean particle attaches directly to a number.
IDENTIFIER = re.compile(r"(?<![A-Za-z0-9])[A-Za-z]{2,6}-\d{3,}")
DATE = re.compile(r"(?<!\d)\d{4}-\d\d-\d\d(?!\d)")
NUMBER = re.compile(r"\d+(?:,\d{3}(?!\d))*(?:\.\d+)?")
VALUE = re.compile(f"{IDENTIFIER.pattern}|{DATE.pattern}|{NUMBER.pattern}")
MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
_MONTH = rf"(?P<month>{'|'.join(MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b"
DAYS = [
    re.compile(pattern)
    for pattern in (
        r"(?<!\d)\d{4}[-/.] ?(?P<month>\d\d?)[-/.] ?(?P<day>\d\d?)(?!\d)",
        r"(?<!\d)(?P<month>\d\d?)/(?P<day>\d\d?)/\d{4}",
        r"(?<!\d)(?P<month>\d\d?)월 ?(?P<day>\d\d?)일",
        rf"\b{_MONTH}\.? (?P<day>\d\d?)(?!\d)",
        rf"(?<![\d-])(?P<day>\d\d?)(?:st|nd|rd|th)? (?:of )?{_MONTH}",
    )
]
LIST_MARK = re.compile(r"(?m)^[ \t]*\d+[.)] ")
WORD = re.compile(r"([a-z]{4,5})[a-z]*|([가-힣]{2})[가-힣]*")
FILLER = frozenset(
    {"about", "after", "been", "days", "from", "have", "that", "there", "this", "will", "with", "your"}
    | {"입니", "합니", "있습", "부터", "뒤는"}
)
MAX_OPERANDS = 6


def values(text: str) -> dict[str, str]:
    """Each ID, date and number, from its plain form to the way it was written."""
    return {_plain(written): written for written in VALUE.findall(LIST_MARK.sub("", text))}


def values_and_parts(text: str) -> set[str]:
    """2026-03-16 also vouches for the 16 in "March 16", and ORD-1002 for "order 1002"."""
    return {*values(text), *map(_plain, NUMBER.findall(text))}


def identifiers(text: str) -> set[str]:
    return set(map(_plain, IDENTIFIER.findall(text)))


def days(text: str) -> dict[tuple[int, int], str]:
    """Each date, from its month and day to the way it was written."""

    def month(written: str) -> int:
        return MONTHS.index(written) + 1 if written in MONTHS else int(written)

    found = (each for pattern in DAYS for each in pattern.finditer(text))
    return {(month(each["month"]), int(each["day"])): each[0] for each in found}


def terms(text: str) -> set[str]:
    """Values, and words cut to their start, which makes most forms of a word agree in both languages."""
    stems = {english or korean for english, korean in WORD.findall(text.casefold())}
    days = {_plain(date[-2:]) for date in DATE.findall(text)}
    return {*values(text), *days, *(stems - FILLER)}


def arithmetic(text: str) -> set[str]:
    """What one step of arithmetic makes of a text's first few numbers."""
    numbers = [float(value) for value in values(text) if NUMBER.fullmatch(value)][:MAX_OPERANDS]
    pairs = permutations(numbers, 2)
    return {_plain(f"{made:.2f}") for a, b in pairs for made in (a + b, a - b, a * b, a / b if b else 0)}


def _plain(written: str) -> str:
    if not NUMBER.fullmatch(written):
        return written.upper()
    whole, _, fraction = written.replace(",", "").partition(".")
    return f"{whole.lstrip('0') or 0}.{fraction}".rstrip("0").rstrip(".")
