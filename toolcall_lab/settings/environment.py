"""Settings from the environment and `.env`, and the checks on their values."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from dotenv import dotenv_values

from toolcall_lab.text import WordedError

MAX_ENV_FILE_BYTES = 1_000_000
MAX_URL_LENGTH = 2000
OUR_PREFIXES = "TOOLCALL_LAB_", "OPENAI_", "ANTHROPIC_", "GEMINI_", "OPENROUTER_", "LANGSMITH_", "LANGCHAIN_"
MAX_KEY_LENGTH = 8000

Values = Mapping[str, str]


class SettingsError(WordedError, ValueError):
    """Names the setting at fault but never its value, which may be a key pasted in the wrong place."""

    phrases = "settings."


@dataclass(frozen=True)
class Settings:
    """`Settings()` holds nothing: use it for a visitor who must not spend the host's keys."""

    environment: Values = field(default_factory=dict, repr=False)
    file_values: Values = field(default_factory=dict, repr=False)
    env_file: Path | None = None

    @property
    def sources(self) -> dict[str, Values]:
        """Each source by name, the stronger first."""
        return {"environment": self.environment, ".env": self.file_values}

    def get(self, name: str) -> str | None:
        return self.environment.get(name) or self.file_values.get(name)

    def without_keys(self) -> "Settings":
        kept = [
            {n: v for n, v in values.items() if not n.endswith("KEY")} for values in self.sources.values()
        ]
        return Settings(kept[0], kept[1], self.env_file)

    def source(self, name: str) -> str | None:
        """Where `get` finds this setting: "environment", ".env" or nowhere."""
        return next((source for source, values in self.sources.items() if name in values), None)


def load_settings(folder: Path | None = None) -> Settings:
    """Read the environment and the current folder's `.env`, leaving `os.environ` as it is."""
    path = (folder or Path.cwd()) / ".env"
    if not path.is_file():
        return Settings(without_blanks(os.environ))
    if path.stat().st_size > MAX_ENV_FILE_BYTES:
        raise SettingsError("env_too_large", path=path)
    try:
        # With ${NAME} expanded, a downloaded .env could pair its own URL with the environment's key.
        values = dotenv_values(path, encoding="utf-8-sig", interpolate=False)
    except (OSError, UnicodeError):
        raise SettingsError("env_unreadable", path=path) from None
    in_capitals = {name.upper(): value for name, value in values.items()}
    return Settings(without_blanks(os.environ), without_blanks(in_capitals), path)


def without_blanks(values: Mapping[str, str | None]) -> Values:
    return {name: value.strip() for name, value in values.items() if value and value.strip()}


def clean_url(text: str, name: str) -> str:
    """One spelling per server, so that comparing two URLs compares two servers."""
    text = text.strip()
    try:
        parts = urlsplit(text)
        port = parts.port
    except ValueError:
        raise SettingsError("bad_url", name=name) from None
    well_formed = len(text) <= MAX_URL_LENGTH and re.fullmatch(r"[!-~]+", text) and "\\" not in text
    if not well_formed or parts.scheme not in ("http", "https") or not parts.hostname:
        raise SettingsError("bad_url", name=name)
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise SettingsError("url_extras", name=name)
    host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
    if port not in (None, 443 if parts.scheme == "https" else 80):
        host = f"{host}:{port}"
    return f"{parts.scheme}://{host}{parts.path.rstrip('/')}"


def clean_key(text: str, name: str) -> str:
    key = text.strip().removeprefix("Bearer ")
    if len(key) > MAX_KEY_LENGTH or not re.fullmatch(r"[!-~]*", key):
        raise SettingsError("bad_key", name=name)
    return key


def child_environment() -> dict[str, str]:
    """This process's environment, without our keys and settings under any name."""
    ours = {name: value for name, value in os.environ.items() if name.upper().startswith(OUR_PREFIXES)}
    keys = [value for name, value in ours.items() if name.upper().endswith("KEY") and len(value) >= 12]
    return {
        name: value
        for name, value in os.environ.items()
        if name not in ours and not any(key in value for key in keys)
    }
