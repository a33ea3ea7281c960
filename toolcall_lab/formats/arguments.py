"""Reading a call's arguments. Unlike LangChain's parser, nothing here completes what was cut off."""

import json
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from pydantic_core import from_json

MAX_NESTING = 32
MAX_REPEATS = 8


def parse_arguments(text: str) -> dict[str, Any] | None:
    """The object, or None."""
    try:
        value = from_json(text)
        json.dumps(value, allow_nan=False)
    except ValueError:
        return None
    return value if isinstance(value, dict) and _nesting(value) <= MAX_NESTING else None


def checked_arguments(edited: object) -> dict[str, Any]:
    """Hold what a person typed to the same limits as a model's call."""
    if (arguments := parse_arguments(json.dumps(edited, default=str))) is None:
        raise ValueError(f"The arguments must be a plain JSON object, at most {MAX_NESTING} levels deep.")
    return arguments


def restated_arguments(pieces: Sequence[str]) -> dict[str, Any] | None:
    """The object, if a server sent it more than once. Text that may be a cut-off object never qualifies."""
    text = "".join(pieces).strip()
    if not _has_syntax_error(text):
        return None
    if all(later.startswith(earlier) for earlier, later in pairwise(pieces)):
        return parse_arguments(pieces[-1])  # Each piece held everything so far.
    objects = _objects_in(text)
    filled = [each for each in objects if each != {}] or objects  # "{}" may stand before or after.
    return filled[0] if filled and all(each == filled[0] for each in filled) else None


def _has_syntax_error(text: str) -> bool:
    try:
        from_json(text)
    except ValueError as error:
        return not str(error).startswith("EOF")
    return False


def _objects_in(text: str) -> list[dict[str, Any] | None]:
    objects: list[dict[str, Any] | None] = []
    while text and len(objects) < MAX_REPEATS:
        try:
            _, end = json.JSONDecoder().raw_decode(text)
        except (ValueError, RecursionError):
            break
        objects.append(parse_arguments(text[:end]))
        text = text[end:].lstrip()
    return [] if text else objects


def _nesting(value: object) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + max(map(_nesting, value), default=0) if isinstance(value, list) else 0
