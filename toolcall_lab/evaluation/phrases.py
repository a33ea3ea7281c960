"""Whether a text says a phrase: whole words, numbers and IDs, and not only to deny them."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

TYPOGRAPHY = str.maketrans({"’": "'", **dict.fromkeys("‐‑–−", "-"), **dict.fromkeys("*_`")})
LIST_MARK = re.compile(r"(?m)^[ \t]*\d+[.)] ")
# A phrase may not begin or end inside one of these: an ID, a date, a time or a number.
WHOLE = re.compile(
    r"(?<![a-z])(?!usd|krw|x\d)[a-z]{1,6}(?:-\d{3,}|\d+)|\d{4}-\d\d-\d+|\d\d?:\d\d"
    r"|(?:(?<![\w°%)])-)?\d+(?:\.\d+)?(?:[만천억])?"
)
DENIED_BEFORE = re.compile(
    r"""(?: (?:\b(?:not|no|never|no\ longer|yet\ to|cannot|neither|nor)|n't)[ ]
            (?:(?:been|be|being|yet|in|on|at|a|an|the|got|have|marked|as
               |[a-z]+ed\ or|(?!only)[a-z]+ly|already)\ )* \$?
          | (?:not|n't|unable\ to)\ (?:know|confirm|tell|say|sure|verify|determine)\b[^.,;:]*
          | (?<![가-힣])[미불비] )$""",
    re.VERBOSE,
)
DENIED_AFTER = re.compile(
    r"[가-힣]{0,3}(?: ?[되하]지[는도]?)? ?(?:않|아[니닙닌님냐]|못 ?[하했합]|안 ?[되됐됨돼됩했])"
    r"|[가-힣]? 전[입이.]|[ a-z가-힣]{0,6}\? (?:no\b|아니|아뇨)"
)
PROMISED = re.compile(r"(?:will|'ll|going to|expected to|scheduled to)(?: [a-z]+)? be $")
REACH = 80  # How far before a phrase its denial is looked for.


def says(text: str, phrase: str) -> bool:
    return any(not is_denied for _, is_denied in _mentions(text, phrase))


def mentions(text: str, phrase: str) -> bool:
    return any(_mentions(text, phrase))


def reports(answer: str, phrase: str, results: str) -> bool:
    """As `says`, but the results set the terms: "cannot be returned" may be what they say themselves."""
    in_results = list(_mentions(results, phrase))
    if any(is_denied for _, is_denied in in_results) and not says(results, phrase):
        return mentions(answer, phrase)
    # A status such as "delivered" has happened, and "will be delivered" says that it has not.
    is_status = phrase.endswith("ed") and any(before.endswith(": ") for before, _ in in_results)
    return any(
        not (is_denied or (is_status and PROMISED.search(before)))
        for before, is_denied in _mentions(answer, phrase)
    )


def _mentions(written: str, phrase: str) -> Iterator[tuple[str, bool]]:
    """For each mention, the words before it and whether it is denied."""
    text, inside = _read(written)
    names_a_record = re.fullmatch(r"[A-Za-z]+-\d+", phrase)  # "There is no ORD-9999" is about ORD-9999.
    for found in _pattern(phrase).finditer(text):
        if found.start() not in inside and found.end() not in inside:
            before = text[max(0, found.start() - REACH) : found.start()]
            denial = DENIED_BEFORE.search(before) or DENIED_AFTER.match(text, found.end())
            yield before, bool(denial and not names_a_record)


@lru_cache(maxsize=16)
def _read(written: str) -> tuple[str, frozenset[int]]:
    """The plain text, and the positions that lie inside something whole."""
    is_list = len(LIST_MARK.findall(written)) > 1
    text = _plain(LIST_MARK.sub("", written) if is_list else written)
    return text, frozenset(
        at for whole in WHOLE.finditer(text) for at in range(whole.start() + 1, whole.end())
    )


def _plain(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().translate(TYPOGRAPHY).split())
    text = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", text)
    return re.sub(r"(?<=\d)(?:\.0+|(\.\d*[1-9])0+)(?!\.?\d)", r"\1", text)


@lru_cache(maxsize=1024)
def _pattern(phrase: str) -> re.Pattern[str]:
    """Spaces and hyphens are free, as in 배송중 and ord 1002, except between digits."""
    plain = re.sub(r"(?<=[a-z])-(?=\w)|(?<=\d)-(?=[a-z])", " ", _plain(phrase))
    tokens = re.findall(r"[a-z]+|\d+(?:[.:/ -]\d+)*|\S", plain) or [phrase]
    start = "(?<![a-z])" if _is_word(tokens[0]) else ""
    end = "(?:s|es|d|ed|ing)?(?![a-z])" if _is_word(tokens[-1]) else ""
    return re.compile(start + "[ -]?".join(map(re.escape, tokens)) + end)


def _is_word(token: str) -> bool:
    return token.isascii() and token.isalpha()
