"""The words of the interface, in English and Korean, from `data/text/`."""

from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args

import yaml

from toolcall_lab.paths import DATA

Language = Literal["en", "ko"]
LANGUAGES: tuple[Language, ...] = get_args(Language)


def read_yaml(path: Path) -> Any:
    return yaml.load(path.read_text(encoding="utf-8"), Loader=yaml.CSafeLoader)


@cache
def catalog(area: str) -> dict[str, dict[Language, str]]:
    phrases: dict[str, dict[Language, str]] = read_yaml(DATA / "text" / f"{area}.yaml")
    return phrases


def say(key: str, language: Language, /, **values: object) -> str:
    """Look up `area.name` in `data/text/<area>.yaml` and fill in its `{placeholders}`."""
    area, name = key.split(".", 1)
    return catalog(area)[name][language].format(**values)
