"""Settings from the environment and `.env`, and the rule for which server a key may reach."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from dotenv import dotenv_values

from toolcall_lab.models.endpoint import Endpoint
from toolcall_lab.models.presets import PRESETS, Preset
from toolcall_lab.text import Language, say

MAX_ENV_FILE_BYTES = 1_000_000
MAX_URL_LENGTH = 2000
MAX_MODEL_LENGTH = 300
MAX_KEY_LENGTH = 8000
LANGSMITH_URL = "https://api.smith.langchain.com"
LANGSMITH_PROJECT = "toolcall-lab"

Values = Mapping[str, str]


class SettingsError(ValueError):
    """Names the setting at fault but never its value, which may be a key pasted in the wrong place."""

    def __init__(self, kind: str, **values: object) -> None:
        self.kind, self.values = kind, values
        super().__init__(self.message("en"))

    def message(self, language: Language) -> str:
        return say(f"settings.{self.kind}", language, **self.values)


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

    def source(self, name: str) -> str | None:
        """Where `get` finds this setting: "environment", ".env" or nowhere."""
        return next((source for source, values in self.sources.items() if name in values), None)


@dataclass(frozen=True)
class FoundKey:
    """A key in the settings, and the one server it was given for ("" if there is none)."""

    variable: str
    source: str
    base_url: str


@dataclass(frozen=True)
class LangSmithExport:
    """Consent to send one run to LangSmith, and where to."""

    api_key: str = field(repr=False)
    api_url: str = LANGSMITH_URL
    project: str = LANGSMITH_PROJECT
    mask: bool = True
    workspace_id: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "api_key", _clean_key(self.api_key, "LANGSMITH_API_KEY"))
        object.__setattr__(self, "api_url", _clean_url(self.api_url, "LANGSMITH_ENDPOINT"))
        if not self.api_key:
            raise SettingsError("no_langsmith_key")

    @classmethod
    def from_settings(cls, settings: Settings, *, mask: bool = True) -> Self:
        def read(source: Settings | Values, name: str) -> str:
            return source.get(f"LANGSMITH_{name}") or source.get(f"LANGCHAIN_{name}") or ""

        beside_key = next((values for values in settings.sources.values() if read(values, "API_KEY")), None)
        if beside_key is None:
            raise SettingsError("no_langsmith_key")
        # Neither guess is safe here: one misdirects the key, the other the trace.
        if read(settings, "ENDPOINT") and not read(beside_key, "ENDPOINT"):
            raise SettingsError("langsmith_apart")
        return cls(
            api_key=read(beside_key, "API_KEY"),
            api_url=read(beside_key, "ENDPOINT") or LANGSMITH_URL,
            project=read(settings, "PROJECT") or LANGSMITH_PROJECT,
            mask=mask,
            workspace_id=read(beside_key, "WORKSPACE_ID"),
        )


def load_settings() -> Settings:
    """Read the environment and the current folder's `.env`, leaving `os.environ` as it is."""
    path = Path.cwd() / ".env"
    if not path.is_file():
        return Settings(_without_blanks(os.environ))
    if path.stat().st_size > MAX_ENV_FILE_BYTES:
        raise SettingsError("env_too_large", path=path)
    try:
        # With ${NAME} expanded, a downloaded .env could pair its own URL with the environment's key.
        values = dotenv_values(path, encoding="utf-8-sig", interpolate=False)
    except (OSError, UnicodeError):
        raise SettingsError("env_unreadable", path=path) from None
    in_capitals = {name.upper(): value for name, value in values.items()}
    return Settings(_without_blanks(os.environ), _without_blanks(in_capitals), path)


def resolve_endpoint(
    settings: Settings,
    *,
    preset: str | None = None,
    base_url: str | None = None,
    model: str | None = None,
    api_key: str | None = None,
    stream: bool = True,
) -> Endpoint | None:
    """The live model that the arguments, or else the settings, name. None means the scripted default."""
    model = (model or "").strip() or settings.get("TOOLCALL_LAB_MODEL")
    if not model:
        if _named_server(preset, base_url, "Base URL") or _configured_server(settings):
            raise SettingsError("no_model")
        return None
    if len(model) > MAX_MODEL_LENGTH or not model.isprintable():
        raise SettingsError("bad_model", limit=MAX_MODEL_LENGTH)
    server = resolve_server(settings, preset=preset, base_url=base_url, api_key=api_key)
    return Endpoint(server.base_url, model, server.api_key, server.headers, stream=stream)


def resolve_server(
    settings: Settings, *, preset: str | None = None, base_url: str | None = None, api_key: str | None = None
) -> Endpoint:
    """A server and its key with no model chosen yet, which is enough to list its models."""
    url = _named_server(preset, base_url, "Base URL") or _configured_server(settings)
    if not url and not preset:
        url = _openai_server(settings)
    if not url:
        raise SettingsError("no_server")
    if typed_key := _clean_key(api_key or "", "API key"):
        return Endpoint(url, "", typed_key)
    if found := next((key for key in found_keys(settings) if key.base_url == url), None):
        values = settings.sources[found.source]
        headers = _openai_headers(values) if found.variable == "OPENAI_API_KEY" else {}
        return Endpoint(url, "", _clean_key(values[found.variable], found.variable), headers)
    for known in PRESETS.values():
        if known.needs_key and known.base_url == url:
            if withheld := withheld_key(settings, url):
                raise withheld
            raise SettingsError("no_key", title=known.title, variable=known.key_variable, url=known.key_url)
    return Endpoint(url, "")


def withheld_key(settings: Settings, url: str) -> SettingsError | None:
    """Why a key that looks meant for this server does not go to it."""
    keys = list(found_keys(settings))
    if any(key.base_url == url for key in keys):
        return None
    is_openais = url in map(_openai_url_in, settings.sources.values())
    for key in keys:
        if key.variable == "TOOLCALL_LAB_API_KEY" or (key.variable == "OPENAI_API_KEY" and is_openais):
            kind = "withheld_from_file" if key.source == ".env" else "withheld_from_environment"
            beside = key.variable.replace("API_KEY", "BASE_URL")
            return SettingsError(kind, variable=key.variable, beside=beside, url=url)
    return None


def found_keys(settings: Settings) -> Iterator[FoundKey]:
    """Every model key in the settings, in order of preference."""
    for source, values in settings.sources.items():
        if "TOOLCALL_LAB_API_KEY" in values:
            yield FoundKey("TOOLCALL_LAB_API_KEY", source, _server_in(values))
    for source, values in settings.sources.items():
        for preset in PRESETS.values():
            if preset.key_variable in values:
                redirected = _openai_url_in(values) if preset.name == "openai" else ""
                yield FoundKey(preset.key_variable, source, redirected or preset.base_url)


def _without_blanks(values: Mapping[str, str | None]) -> Values:
    return {name: value.strip() for name, value in values.items() if value and value.strip()}


def _configured_server(settings: Settings) -> str:
    return _server_in(settings.environment) or _server_in(settings.file_values)


def _server_in(values: Values) -> str:
    name = "TOOLCALL_LAB_BASE_URL"
    return _named_server(values.get("TOOLCALL_LAB_PRESET"), values.get(name), name)


def _named_server(preset: str | None, base_url: str | None, name: str) -> str:
    preset_url = _find_preset(preset).base_url if preset else ""
    return _clean_base_url(base_url, name) if base_url and base_url.strip() else preset_url


def _find_preset(name: str) -> Preset:
    try:
        return PRESETS[re.sub(r"[\s._-]", "", name.lower())]
    except KeyError:
        raise SettingsError("unknown_preset", names=", ".join(PRESETS)) from None


def _openai_server(settings: Settings) -> str:
    """Where OpenAI's own variables point, for a model that was named without a server."""
    url = _openai_url_in(settings.environment) or _openai_url_in(settings.file_values)
    return url or (PRESETS["openai"].base_url if settings.get("OPENAI_API_KEY") else "")


def _openai_url_in(values: Values) -> str:
    names = ("OPENAI_BASE_URL", "OPENAI_API_BASE")  # The second is LangChain's spelling.
    return next((_clean_base_url(values[name], name) for name in names if name in values), "")


def _openai_headers(values: Values) -> Values:
    headers = {
        "OpenAI-Organization": values.get("OPENAI_ORG_ID") or values.get("OPENAI_ORGANIZATION"),
        "OpenAI-Project": values.get("OPENAI_PROJECT_ID"),
    }
    for line in values.get("OPENAI_CUSTOM_HEADERS", "").splitlines():
        name, _, value = line.partition(":")
        headers[name.strip()] = value
    present = _without_blanks(headers)
    if not all(
        re.fullmatch(r"[\w-]+:[ -~]+", f"{name}:{value}", re.ASCII) for name, value in present.items()
    ):
        raise SettingsError("bad_header")
    return present


def _clean_base_url(text: str, name: str) -> str:
    url = _clean_url(text, name).removesuffix("/chat/completions")
    # A known server's bare address gains its path: http://localhost:11434 means Ollama's /v1.
    return next((known.base_url for known in PRESETS.values() if known.base_url.startswith(f"{url}/")), url)


def _clean_url(text: str, name: str) -> str:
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


def _clean_key(text: str, name: str) -> str:
    key = text.strip().removeprefix("Bearer ")
    if len(key) > MAX_KEY_LENGTH or not re.fullmatch(r"[!-~]*", key):
        raise SettingsError("bad_key", name=name)
    return key
