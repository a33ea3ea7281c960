"""Which server the settings name, and the rule for which server a key may reach."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from toolcall_lab.settings.endpoint import Endpoint
from toolcall_lab.settings.environment import (
    Settings,
    SettingsError,
    Values,
    clean_key,
    clean_url,
    without_blanks,
)
from toolcall_lab.settings.presets import PRESETS, Preset

MAX_MODEL_LENGTH = 300


@dataclass(frozen=True)
class FoundKey:
    """A key in the settings, and the one server it was given for ("" if there is none)."""

    variable: str
    source: str
    base_url: str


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
    if typed_key := clean_key(api_key or "", "API key"):
        return Endpoint(url, "", typed_key)
    if found := next((key for key in found_keys(settings) if key.base_url == url), None):
        values = settings.sources[found.source]
        headers = _openai_headers(values) if found.variable == "OPENAI_API_KEY" else {}
        return Endpoint(url, "", clean_key(values[found.variable], found.variable), headers)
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
    present = without_blanks(headers)
    if not all(
        re.fullmatch(r"[\w-]+:[ -~]+", f"{name}:{value}", re.ASCII) for name, value in present.items()
    ):
        raise SettingsError("bad_header")
    return present


def _clean_base_url(text: str, name: str) -> str:
    url = clean_url(text, name).removesuffix("/chat/completions")
    # A known server's bare address gains its path: http://localhost:11434 means Ollama's /v1.
    return next((known.base_url for known in PRESETS.values() if known.base_url.startswith(f"{url}/")), url)
