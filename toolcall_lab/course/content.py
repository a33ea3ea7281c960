"""Content files hold both languages side by side, as `{en: ..., ko: ...}`."""

from typing import Any

from toolcall_lab.text import LANGUAGES, Language


def localise(value: Any, language: Language) -> Any:
    if isinstance(value, list):
        return [localise(item, language) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() & set(LANGUAGES):
        return localise(value[language], language)
    return {key: localise(item, language) for key, item in value.items()}
