"""The words of the interface, in English and Korean, from `data/text/`."""

from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args

import yaml

from toolcall_lab.paths import DATA

Language = Literal["en", "ko"]
LANGUAGES: tuple[Language, ...] = get_args(Language)


def read_yaml(path: Path) -> Any:
    return yaml.load(path.read_text(encoding="utf-8-sig"), Loader=yaml.CSafeLoader)


@cache
def catalog(area: str) -> dict[str, dict[Language, str]]:
    phrases: dict[str, dict[Language, str]] = read_yaml(DATA / "text" / f"{area}.yaml")
    return phrases


def say(key: str, language: Language, /, **values: object) -> str:
    """Look up `area.name` in `data/text/<area>.yaml` and fill in its `{placeholders}`."""
    area, name = key.split(".", 1)
    return catalog(area)[name][language].format(**values)


class WordedError(Exception):
    """An error that can be told in either language. Show its message as plain text."""

    phrases = ""  # What stands before `reason` in the phrase's key, such as "settings."

    def __init__(self, reason: str, /, **values: object) -> None:
        super().__init__(reason)
        self.reason, self.values = reason, values

    def message(self, language: Language) -> str:
        return say(self.phrases + self.reason, language, **self.values)

    def __str__(self) -> str:
        return self.message("en")


def localise(value: Any, language: Language) -> Any:
    """Content files hold both languages side by side, as `{en: ..., ko: ...}`. One may stand for both."""
    if isinstance(value, list):
        return [localise(item, language) for item in value]
    if not isinstance(value, dict):
        return value
    if value and value.keys() <= set(LANGUAGES):
        return localise(value.get(language, next(iter(value.values()))), language)
    return {key: localise(item, language) for key, item in value.items()}


def whole_characters(text: str) -> tuple[str, str]:
    """A fragment can end in half of a surrogate pair. That half is set apart, to go before the next one."""
    half = text[-1:] if "\ud800" <= text[-1:] <= "\udbff" else ""
    return well_formed(text.removesuffix(half)), half


def shortened(text: str, start: int, *, end: int = 0, mark: str = "…") -> str:
    """Keeps so many characters of each end. The mark shows the cut, and may name its `{count}`."""
    count = len(text) - start - end
    return text if count <= 0 else text[:start] + mark.format(count=count) + text[len(text) - end :]


def well_formed(text: str) -> str:
    """Join the halves of surrogate pairs, and replace a lone half, which UTF-8 cannot encode."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
