"""Which server the settings name, and the rule for which server a key may reach."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from toolcall_lab.settings.endpoint import FORMAT_NAMES, Endpoint, FormatName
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
OTHER_KEY = {"chat": "ANTHROPIC_API_KEY", "responses": "ANTHROPIC_API_KEY", "anthropic": "OPENAI_API_KEY"}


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
    format: str | None = None,
    temperature: str | None = None,
) -> Endpoint | None:
    """The live model that the arguments, or else the settings, name. None means the scripted default."""
    model = (model or "").strip() or settings.get("TOOLCALL_LAB_MODEL")
    if not model:
        if _named_server(preset, base_url, "Base URL") or _configured_server(settings):
            raise SettingsError("no_model")
        return None
    if len(model) > MAX_MODEL_LENGTH or not model.isprintable():
        raise SettingsError("bad_model", limit=MAX_MODEL_LENGTH)
    server = resolve_server(settings, preset=preset, base_url=base_url, api_key=api_key, format=format)
    return with_temperature(replace(server, model=model, stream=stream), settings, temperature)


def resolve_server(
    settings: Settings,
    *,
    preset: str | None = None,
    base_url: str | None = None,
    api_key: str | None = None,
    format: str | None = None,
) -> Endpoint:
    """A server and its key with no model chosen yet, which is enough to list its models."""
    # A preset on the command line brings its own format, whatever the settings say of their server.
    chosen = named_format(Settings() if preset else settings, format)
    url = _named_server(preset, base_url, "Base URL")
    if not url and (url := _configured_server(settings)):
        naming = next(values for values in settings.sources.values() if _server_in(values))
        preset = preset or naming.get("TOOLCALL_LAB_PRESET")
    if not url and not preset:
        url, chosen = _providers_server(settings, chosen)
    if not url:
        raise SettingsError("no_server")
    at_url = next((known for known in PRESETS.values() if known.base_url == url), PRESETS["custom"])
    kind = _find_preset(preset) if preset and not at_url.base_url else at_url
    server = Endpoint(url, "", format=chosen or kind.format, temperature=kind.temperature)
    if typed_key := clean_key(api_key or "", "API key"):
        return replace(server, api_key=typed_key)
    keys = [key for key in found_keys(settings) if key.base_url == url]
    # A gateway can stand behind both providers' variables. Each format then takes its own key.
    if found := min(keys, key=lambda key: key.variable == OTHER_KEY[server.format], default=None):
        values = settings.sources[found.source]
        headers = _openai_headers(values) if found.variable == "OPENAI_API_KEY" else {}
        return replace(server, api_key=clean_key(values[found.variable], found.variable), headers=headers)
    if at_url.needs_key:
        raise withheld_key(settings, url) or SettingsError(
            "no_key", title=at_url.title, variable=at_url.key_variable, url=at_url.key_url
        )
    return server


def named_format(settings: Settings, format: str | None = None) -> FormatName | None:
    name = (format or settings.get("TOOLCALL_LAB_FORMAT") or "").strip().lower()
    if name and name not in FORMAT_NAMES:
        raise SettingsError("unknown_format", names=", ".join(FORMAT_NAMES))
    return next((known for known in FORMAT_NAMES if known == name), None)


def with_temperature(endpoint: Endpoint, settings: Settings, typed: str | None = None) -> Endpoint:
    if not (written := (typed or settings.get("TOOLCALL_LAB_TEMPERATURE") or "").strip()):
        return endpoint
    if not re.fullmatch(r"[01]?[.,]\d{1,4}|[012]|2[.,]0+", written):
        raise SettingsError("bad_temperature")
    return replace(endpoint, temperature=float(written.replace(",", ".")))


def withheld_key(settings: Settings, url: str) -> SettingsError | None:
    """Why a key that looks meant for this server does not go to it."""
    keys = list(found_keys(settings))
    if any(key.base_url == url for key in keys):
        return None
    redirected = [
        preset.key_variable
        for preset in PRESETS.values()
        if url in (_providers_url_in(values, preset) for values in settings.sources.values())
    ]
    for key in keys:
        if key.variable in ("TOOLCALL_LAB_API_KEY", *redirected):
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
                yield FoundKey(
                    preset.key_variable, source, _providers_url_in(values, preset) or preset.base_url
                )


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


def _providers_server(settings: Settings, format: FormatName | None) -> tuple[str, FormatName | None]:
    """Where a provider's own variables point, for a model that was named without a server."""
    for name in ("anthropic", "openai") if format == "anthropic" else ("openai", "anthropic"):
        preset = PRESETS[name]
        urls = [_providers_url_in(values, preset) for values in settings.sources.values()]
        if url := next(filter(None, urls), preset.base_url if settings.get(preset.key_variable) else ""):
            # OPENAI_BASE_URL may name any server, and most speak only Chat Completions.
            return url, format or (preset.format if name == "anthropic" else None)
    return "", format


def _providers_url_in(values: Values, preset: Preset) -> str:
    url = next((_clean_base_url(values[name], name) for name in preset.url_variables if name in values), "")
    # Anthropic's SDK adds the /v1 itself.
    return f"{url.removesuffix('/v1')}/v1" if url and preset.name == "anthropic" else url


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
    url = re.sub(r"/chat/completions$|(?<=/v1)/(responses|messages)$", "", clean_url(text, name))
    # A known server's bare address gains its path: http://localhost:11434 means Ollama's /v1.
    return next((known.base_url for known in PRESETS.values() if known.base_url.startswith(f"{url}/")), url)
