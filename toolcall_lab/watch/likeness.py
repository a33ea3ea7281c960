"""Whether a function got the arguments that the model wrote, allowing for what frameworks do to them."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

CONVERTED = re.compile(r"<\w+(?: (.*))?>", re.DOTALL)  # How the probe shows what JSON has no form for.
TRUTHS = {True: ("true", "1", "yes", "on", "t", "y"), False: ("false", "0", "no", "off", "f", "n")}


def compared(asked: Any, got: Any) -> Iterator[bool]:
    """One verdict for each value that can be compared. Defaults and injected values are not among them."""
    if asked is None:  # A strict schema has the model write null for a default.
        return
    if isinstance(asked, dict) and isinstance(got, dict):
        for name in asked.keys() & got.keys():
            yield from compared(asked[name], got[name])
    elif isinstance(asked, list) and isinstance(got, list):
        yield len(asked) == len(got)
        for pair in zip(asked, got, strict=False):
            yield from compared(*pair)
    elif asked == got:
        yield True
    elif isinstance(got, str) and (converted := CONVERTED.fullmatch(got)):
        yield from _compared_with_an_object(str(asked), converted[1] or "")
    elif isinstance(got, bool):
        yield str(asked).lower() in TRUTHS[got]
    elif isinstance(asked, str) != isinstance(got, str):
        yield from _compared_across_types(asked, got)
    else:
        yield False


def _compared_with_an_object(asked: str, got: str) -> Iterator[bool]:
    """A path or an enum has many spellings, so only dates and numbers can be said to differ."""
    with suppress(ValueError):
        yield float(asked) == float(got)
        return
    with suppress(ValueError):
        one, other = datetime.fromisoformat(asked), datetime.fromisoformat(got)
        yield one == other or one.replace(tzinfo=None) == other.replace(tzinfo=None)
        return
    if asked.lower() == got.lower():
        yield True


def _compared_across_types(asked: Any, got: Any) -> Iterator[bool]:
    text, value = (asked, got) if isinstance(asked, str) else (got, asked)
    try:
        parsed = float(text) if isinstance(value, int | float) else json.loads(text)
    except (ValueError, RecursionError):
        yield value == [text]
    else:
        yield from compared(parsed, value) if parsed is not None else [value is None]
