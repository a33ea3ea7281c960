"""The variables that point an agent at the proxy, and where the proxy sends each one's requests."""

import os
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from toolcall_lab.formats.protocol import Format, Json
from toolcall_lab.formats.registry import FORMATS
from toolcall_lab.settings.endpoint import Endpoint
from toolcall_lab.settings.environment import Settings, clean_url, load_settings
from toolcall_lab.settings.presets import PRESETS
from toolcall_lab.settings.secrets import Secrets, known_secrets, secrets_in
from toolcall_lab.sources.http import passing_client
from toolcall_lab.text import WordedError
from toolcall_lab.watch.proxy import Route

# Each variable, with its provider. A provider's first is its SDK's, and the others fall back on that.
VARIABLES = {
    "OPENAI_BASE_URL": "openai",
    "OPENAI_API_BASE": "openai",
    "ANTHROPIC_BASE_URL": "anthropic",
    "ANTHROPIC_API_URL": "anthropic",
    "ANTHROPIC_API_BASE": "anthropic",
}
NO_KEY = "not-a-key"
MODEL_KEYS = tuple(
    f"{provider}_API_KEY"
    for provider in [
        "OPENAI",
        "ANTHROPIC",
        "AZURE_OPENAI",
        "GEMINI",
        "GOOGLE",
        "OPENROUTER",
        "GROQ",
        "MISTRAL",
        "DEEPSEEK",
        "XAI",
        "TOGETHER",
    ]
)


class WatchError(WordedError):
    phrases = "watch."


def agents_settings(command: Sequence[str]) -> Settings:
    """With the `.env` that the agent would find: the nearest above its script, or above this folder."""
    scripts = [Path(word).resolve() for word in command[1:] if len(word) < 255 and os.path.isfile(word)]  # noqa: PTH113
    folders = [*(scripts[0].parents if scripts else ()), Path.cwd(), *Path.cwd().parents]
    return load_settings(next((folder for folder in folders if (folder / ".env").is_file()), None))


def own_routes(settings: Settings) -> dict[str, Route]:
    """To where the agent would have sent its requests."""
    client_for = cache(passing_client)
    urls = {variable: _own_url(variable, settings) for variable in VARIABLES}
    return {
        name.lower(): Route(url, client_for(url), "v1/" if VARIABLES[name] == "openai" else "")
        for name, url in urls.items()
    }


def named_routes(endpoint: Endpoint) -> dict[str, Route]:
    """To one server, with its key. The agent's format stays, so the server must speak it."""

    def headers_for(form: Format | None) -> Mapping[str, str]:
        return {**endpoint.headers, **(form or FORMATS[endpoint.format]).key_headers(endpoint.api_key)}

    def rewrite(form: Format, body: Json) -> Json:
        defaults = {"temperature": endpoint.temperature, form.cap_field: endpoint.reply_tokens}
        unset = {name: value for name, value in defaults.items() if value is not None}
        return (
            unset | body | dict(endpoint.extra_body) | ({"model": endpoint.model} if endpoint.model else {})
        )

    route = Route(
        endpoint.base_url, passing_client(endpoint.base_url), headers_for=headers_for, rewrite=rewrite
    )
    return every_variable_to(route)


def every_variable_to(route: Route) -> dict[str, Route]:
    return {variable.lower(): route for variable in VARIABLES}


def pointing_at(proxy_url: str) -> dict[str, str]:
    variables = {
        name: f"{proxy_url}/{name.lower()}{'/v1' * (provider == 'openai')}"
        for name, provider in VARIABLES.items()
    }
    if any(name.lower().endswith("_proxy") for name in os.environ):
        others = os.environ.get("no_proxy") or os.environ.get("NO_PROXY") or ""
        variables |= dict.fromkeys(["NO_PROXY", "no_proxy"], f"127.0.0.1,{others}".rstrip(","))
    return variables


def without_keys() -> dict[str, str]:
    """SDKs refuse to start with no key, so they get a stand-in. A `.env` does not override these."""
    present = [
        name for name in (*MODEL_KEYS, "ANTHROPIC_AUTH_TOKEN", "TOOLCALL_LAB_API_KEY") if name in os.environ
    ]
    # That SDK would send its traces to OpenAI with the stand-in.
    return dict.fromkeys([*MODEL_KEYS[:2], *present], NO_KEY) | {"OPENAI_AGENTS_DISABLE_TRACING": "1"}


def agents_secrets(settings: Settings) -> Secrets:
    return known_secrets() | secrets_in(settings.file_values)


def _own_url(variable: str, settings: Settings) -> str:
    preset = PRESETS[VARIABLES[variable]]
    name = next((each for each in (variable, preset.url_variables[0]) if settings.get(each)), None)
    if name is None:
        return preset.base_url.removesuffix("/v1") if preset.name == "anthropic" else preset.base_url
    key = settings.environment.get(preset.key_variable)
    # Only the agent knows whether it reads that file. A wrong guess would send a key to a stranger.
    if settings.source(name) == ".env" and key and key != settings.file_values.get(preset.key_variable):
        raise WatchError("unsure_of_url", name=name, path=settings.env_file, key=preset.key_variable)
    return clean_url(settings.get(name) or "", name)
