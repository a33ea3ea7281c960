"""Korean for what code says in English: the guards, the lessons' examples, and the validators."""

import re
from functools import cache

from toolcall_lab.paths import DATA
from toolcall_lab.text import catalog, read_yaml

MAX_PROBLEM_CHARACTERS = 2_000  # A validator may quote a whole argument.


def translate(sentence: str, language: str) -> str:
    """What has no translation, such as a tool author's own message, stays as it is."""
    if language != "ko":
        return sentence
    if known := _sentences().get(sentence):
        return known
    for pattern, korean in _problems() if len(sentence) <= MAX_PROBLEM_CHARACTERS else ():
        if found := pattern.fullmatch(sentence):
            return korean.format(*found.groups())
    return sentence


@cache
def _sentences() -> dict[str, str]:
    return {pair["en"]: pair["ko"] for pair in catalog("guards").values()}


@cache
def _problems() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(english), korean) for english, korean in read_yaml(DATA / "validators.yaml").items()]
