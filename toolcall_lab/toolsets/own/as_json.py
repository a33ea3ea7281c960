"""What a Python tool returned, as the model should read it: text as it is, and any other data as JSON."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from langchain_core.messages.tool import ToolOutputMixin
from pydantic_core import to_jsonable_python

MAX_ITEMS = 100_000  # A generator may never end.
MEDIA_DATA = {"base64", "image_url", "source", "source_type", "file"}
MEDIA_FIELDS = MEDIA_DATA | {"type", "mime_type", "data", "url"}


def for_the_model(value: Any) -> Any:
    if isinstance(value, Iterator):
        value = _items(value)
    if isinstance(value, str | ToolOutputMixin) or _is_a_message(value):
        return value
    for bytes_mode in ("utf8", "base64"):
        with suppress(Exception):
            data = to_jsonable_python(value, bytes_mode=bytes_mode, inf_nan_mode="strings", fallback=_data)
            return data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)
    return str(value)  # It holds itself, say. The call has succeeded all the same.


def _items(values: Iterable[Any]) -> list[Any]:
    items = list(islice(values, MAX_ITEMS + 1))
    return items if len(items) <= MAX_ITEMS else [*items[:MAX_ITEMS], "…"]


def _is_a_message(value: Any) -> bool:
    """LangChain takes any row with a `type` for a content block, and drops its other fields."""
    if not (isinstance(value, list) and value):
        return False
    return all(isinstance(part, ToolOutputMixin) for part in value) or all(map(_is_a_block, value))


def _is_a_block(part: Any) -> bool:
    match part:
        case {"type": "text", "text": str(), **others}:
            return not others
        case {"type": "image" | "image_url" | "file"}:
            return part.keys() <= MEDIA_FIELDS and not MEDIA_DATA.isdisjoint(part)
    return False


def _data(value: Any) -> Any:
    if hasattr(value, "columns") and hasattr(value, "reset_index"):  # A pandas table.
        return value.reset_index(drop=type(value.index).__name__ == "RangeIndex").to_dict("records")
    for method in ("to_dict", "_asdict", "tolist"):
        if hasattr(value, method):
            return getattr(value, method)()
    if hasattr(value, "keys"):  # Such as a row of SQLite's.
        return dict(value)
    if isinstance(value, Iterable):
        return _items(value)
    if str(value) == object.__repr__(value):  # That would be only its address.
        names = getattr(value, "__dict__", None) or getattr(value, "__slots__", ())
        return {name: getattr(value, name) for name in names if not name.startswith("_")}
    return str(value)
