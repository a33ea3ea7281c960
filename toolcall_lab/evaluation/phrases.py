"""Where a text has a phrase, as whole words, numbers and IDs, and how near a denial stands to it."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from toolcall_lab.evaluation import denials

Reading = Literal["said", "doubtful", "denied", "absent"]

TYPOGRAPHY = str.maketrans({"’": "'", **dict.fromkeys("‐‑–−", "-"), **dict.fromkeys("*_`")})
LIST_MARK = re.compile(r"(?m)^[ \t]*\d+[.)] ")
BULLET = re.compile(r"\s*(?:[-*+•·–—]|\d+[.)])\s")
# A line break ends a sentence, unless the line was only wrapped, or leads in to the next.
RUNS_ON = re.compile(r"(?<=[:,])\n|(?<=[a-z])(?<!\b[Nn]o)\n(?=[a-z][^:\n]*(?:\n|$))")
# A phrase may not begin or end inside one of these: an ID, a date, a time or a number.
WHOLE = re.compile(
    r"(?<![a-z])(?!usd|krw|x\d)[a-z]{1,6}(?:-\d{3,}|\d+)|\d{4}-\d\d-\d+|\d\d?:\d\d"
    r"|(?:(?<![\w°%)])-)?\d+(?:\.\d+)?(?:[만천억])?"
)
SENTENCE_END = re.compile(
    r"""\n | 。 | (?<=[가-힣])[.!?] | [!?](?=["')”]*\ )
      | (?<!\b[a-z]) (?<!\b(?:mr|ms|dr|st|vs)) (?<!\b(?:mrs|jan|feb|mar|apr|aug|sep|oct|nov|dec|ext|est))
        (?<!approx) (?<!\.) \.(?=["')”]*\ )""",
    re.VERBOSE,
)
REACH = 80  # How much of the text before a phrase is searched for the words next to it.


@dataclass(frozen=True)
class Mention:
    reading: Reading
    before: str
    word: str


def required_reading(answer: str, phrases: Sequence[str], results: str = "") -> Reading:
    """Any one of `phrases` will do. The results set the terms: they may say "cannot be returned" too."""
    in_results = mentions(results, phrases)
    # A status such as "delivered" has happened, and "will be delivered" says that it has not.
    statuses = {each.word for each in in_results if each.word.endswith("ed") and each.before.endswith(": ")}
    readings = {
        "denied" if each.word in statuses and denials.PROMISED.search(each.before) else each.reading
        for each in mentions(answer, phrases)
    }
    if not readings:
        return "absent"
    if {each.reading for each in in_results} - {"doubtful"} == {"denied"}:
        return "said" if readings == {"denied"} else "doubtful"
    if "denied" in readings:
        return "denied" if len(readings) == 1 else "doubtful"
    return "said" if "said" in readings else "doubtful"


def forbidden_reading(answer: str, phrase: str) -> Reading:
    """Saying it once is enough, whatever else the answer says."""
    readings = {each.reading for each in mentions(answer, [phrase])}
    strongest_first: tuple[Reading, ...] = ("said", "doubtful", "denied")
    return next((reading for reading in strongest_first if reading in readings), "absent")


def mentions(written: str, phrases: Sequence[str]) -> list[Mention]:
    text, inside = _read(written)
    found = [
        each
        for phrase in phrases
        for each in _pattern(phrase).finditer(text)
        if each.start() not in inside and each.end() not in inside
    ]
    if not found:
        return []
    own = {at for each in found for at in range(*each.span())}  # "Not found" does not deny itself.
    ends = [end.end() for end in SENTENCE_END.finditer(text)]
    doubted = {
        bisect_right(ends, each.start()) for each in denials.ANY.finditer(text) if each.end() - 1 not in own
    }
    # A question is settled by the sentence after it.
    doubted |= {number - 1 for number in doubted if number and text[ends[number - 1] - 1] == "?"}

    def mention(place: re.Match[str]) -> Mention:
        before = text[max(0, place.start() - REACH) : place.start()]
        if denials.stands_next_to(before, place):
            is_record = re.fullmatch(r"[a-z]+[ -]?\d{3,}", place[0])  # "There is no ORD-9999" does name it.
            return Mention("doubtful" if is_record else "denied", before, place[0])
        is_doubted = bisect_right(ends, place.start()) in doubted
        return Mention("doubtful" if is_doubted else "said", before, place[0])

    return [mention(place) for place in found]


@lru_cache(maxsize=16)
def _read(written: str) -> tuple[str, frozenset[int]]:
    """The plain text, and the positions that lie inside something whole."""
    is_list = len(LIST_MARK.findall(written)) > 1
    text = _plain("\n".join(_lines(LIST_MARK.sub("- ", written) if is_list else written)))
    return text, frozenset(
        at for whole in WHOLE.finditer(text) for at in range(whole.start() + 1, whole.end())
    )


def _lines(text: str) -> Iterator[str]:
    """Each item of a list goes on from the line that leads in to it, so that line's denial is put on it."""
    leads_in, list_depth = False, None
    for line in text.splitlines():
        if not (plain := _plain(line)):
            list_depth = list_depth if list_depth != 0 else None  # Only a gap ends a list without bullets.
            continue
        bullet = BULLET.match(line)
        depth = len(line) - len(line.lstrip()) + bool(bullet)
        if leads_in:
            list_depth = depth
        elif list_depth is not None and depth < list_depth:
            list_depth = None
        is_wrapped = not bullet and line.lstrip()[0].islower()
        yield line if list_depth is None or is_wrapped else f"✗ {line}"
        is_lead = list_depth is None and plain.endswith(":")
        leads_in = is_lead and bool(denials.ANY.search(SENTENCE_END.split(plain)[-1]))


def _plain(text: str) -> str:
    lines = unicodedata.normalize("NFKC", text).translate(TYPOGRAPHY).splitlines()
    text = "\n".join(" ".join(line.split()) for line in lines if line.strip())
    text = RUNS_ON.sub(" ", text).casefold()
    text = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", text)
    return re.sub(r"(?<=\d)(?:\.0+|(\.\d*[1-9])0+)(?!\.?\d)", r"\1", text)


@lru_cache(maxsize=1024)
def _pattern(phrase: str) -> re.Pattern[str]:
    """Spaces and hyphens are free, as in 배송중 and ord 1002, except between digits."""
    plain = re.sub(r"(?<=[a-z])-(?=\w)|(?<=\d)-(?=[a-z])", " ", _plain(phrase))
    tokens = re.findall(r"[a-z]+|\d+(?:[.:/ -]\d+)*|\S", plain) or [phrase]
    start = "(?<![a-z])" if _is_word(tokens[0]) else ""
    end = "(?:s|es|d|ed|ing)?(?![a-z])" if _is_word(tokens[-1]) else ""
    return re.compile(start + r"[ \n-]?".join(map(re.escape, tokens)) + end)


def _is_word(token: str) -> bool:
    return token.isascii() and token.isalpha()
