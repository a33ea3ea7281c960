"""Limits on the text that goes into the store, the same on both databases."""

import re

from toolcall_lab.classroom.errors import Refused

MAX_NAME = 100

# PostgreSQL cannot hold NUL, and half of a surrogate pair has no UTF-8 form.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def check_text(text: str, limit: int) -> None:
    if len(text) > limit:
        raise Refused("too_long", limit=limit)
    if _UNSTORABLE.search(text):
        raise Refused("bad_text")


def check_names(*names: str) -> None:
    """For the IDs of lessons, questions, choices and pages."""
    for name in names:
        check_text(name, MAX_NAME)
        if not name:
            raise Refused("bad_text")
