"""The variables that point an agent at the proxy, and where the proxy sends each one's requests."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path
from urllib.request import getproxies, getproxies_environment

import httpx2

from toolcall_lab.formats.protocol import Format, Json
from toolcall_lab.formats.registry import FORMATS
from toolcall_lab.settings.endpoint import Endpoint
from toolcall_lab.settings.environment import Settings, SettingsError, clean_url, load_settings
from toolcall_lab.settings.presets import PRESETS
from toolcall_lab.settings.secrets import Secrets, known_secrets, secrets_in
from toolcall_lab.sources.http import passing_client
from toolcall_lab.text import WordedError
from toolcall_lab.watch.providers import KEY_VARIABLES, OLLAMA_PORT, URL_VARIABLES
from toolcall_lab.watch.proxy import Proxy, Route

# Under `watch`, each with its provider. A provider's first is its SDK's, and the others fall back on that.
VARIABLES = {
    "OPENAI_BASE_URL": "openai",
    "OPENAI_API_BASE": "openai",
    "ANTHROPIC_BASE_URL": "anthropic",
    "ANTHROPIC_API_URL": "anthropic",
    "ANTHROPIC_API_BASE": "anthropic",
}
# These always lead to the agent's own server. Each has its default, if there is one, and its keys.
OTHER_VARIABLES = {
    "GOOGLE_GEMINI_BASE_URL": (
        "https://generativelanguage.googleapis.com",
        "GEMINI_API_KEY",
        "GOOGLE_API_KEY",
    ),
    "GOOGLE_VERTEX_BASE_URL": ("", "GOOGLE_API_KEY"),
    "AZURE_OPENAI_ENDPOINT": ("", "AZURE_OPENAI_API_KEY", "AZURE_OPENAI_AD_TOKEN"),
    "OLLAMA_HOST": (f"http://127.0.0.1:{OLLAMA_PORT}", "OLLAMA_API_KEY"),
    "OLLAMA_BASE_URL": ("", "OLLAMA_API_KEY"),
    "OLLAMA_API_BASE": ("", "OLLAMA_API_KEY"),
}
NO_KEY = "not-a-key"
TRACING = "LANGSMITH_TRACING", "LANGSMITH_TRACING_V2", "LANGCHAIN_TRACING_V2"
NO_AGENT_TRACES = {"OPENAI_AGENTS_DISABLE_TRACING": "1"}  # That SDK would send them to OpenAI.


class WatchError(WordedError):
    phrases = "watch."


def agents_settings(command: Sequence[str]) -> Settings:
    """With the `.env` that the agent would find: the nearest above its script, or above this folder."""
    scripts = [Path(word).resolve() for word in command[1:] if len(word) < 255 and os.path.isfile(word)]  # noqa: PTH113
    folders = [*(scripts[0].parents if scripts else ()), Path.cwd(), *Path.cwd().parents]
    return load_settings(next((folder for folder in folders if (folder / ".env").is_file()), None))


def own_routes(settings: Settings) -> dict[str, Route]:
    """To where the agent would have sent its requests."""
    client_for, routes = cache(passing_client), {}
    for name in VARIABLES:
        url, suffix = _own_url(name, settings), URL_VARIABLES[name]
        routes[name.lower()] = Route(url, client_for(url), "v1/" if suffix else "", suffix=suffix)
    return routes | _other_routes(settings)


def _other_routes(settings: Settings) -> dict[str, Route]:
    """One that is in doubt is left as it is, since most agents have no use for it."""
    routes = {}
    for name, (default, *keys) in OTHER_VARIABLES.items():
        with suppress(WatchError, SettingsError, httpx2.InvalidURL):
            url = httpx2.URL(_named_url(name, keys, settings) if settings.get(name) else default)
            if url.host:  # Clients go by how a URL ends, so its path stays with them.
                server, suffix = f"{url.scheme}://{url.netloc.decode()}", url.raw_path.decode().rstrip("/")
                suffix += "/" * (settings.get(name) or "").endswith("/")
                routes[name.lower()] = Route(server, passing_client(server), "", suffix=suffix)
    return routes


def named_routes(endpoint: Endpoint, settings: Settings) -> dict[str, Route]:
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
    named = {name: each for name, each in every_variable_to(route).items() if name.upper() in VARIABLES}
    return named | _other_routes(settings)


def every_variable_to(route: Route) -> dict[str, Route]:
    return {name.lower(): replace(route, suffix=suffix) for name, suffix in URL_VARIABLES.items()}


def pointing_at(proxy: Proxy, settings: Settings) -> dict[str, str]:
    variables = {name.upper(): f"{proxy.url}/{name}{route.suffix}" for name, route in proxy.routes.items()}
    # LangChain's Azure embeddings reject this one, and an agent on Azure has no use for it.
    is_on_azure = any(
        name.startswith("AZURE_OPENAI_") for values in settings.sources.values() for name in values
    )
    if is_on_azure and not settings.get("OPENAI_API_BASE"):
        del variables["OPENAI_API_BASE"]
    return variables | _past_any_proxy(settings)


def _past_any_proxy(settings: Settings) -> dict[str, str]:
    """The agent's own proxy, from its variables, its `.env` or the system, must not get requests for us."""
    given = {**settings.file_values, **os.environ}
    # Python looks no further than the variables once one is set, so the system's proxies become variables.
    system = {} if getproxies_environment() else getproxies()
    variables = {f"{scheme}_proxy": system[scheme] for scheme in ("http", "https") if scheme in system}
    if not (variables or any(name.lower().endswith("_proxy") for name in given)):
        return {}
    for name, other in (("no_proxy", "NO_PROXY"), ("NO_PROXY", "no_proxy")):
        hosts = (given.get(name) or given.get(other) or "localhost" * bool(system)).strip()
        variables[name] = "*" if hosts == "*" else f"127.0.0.1,{hosts}".rstrip(",")
    return variables


def without_keys(endpoint: Endpoint) -> dict[str, str]:
    """For `named_routes`. SDKs refuse to start with no key, so they get a stand-in."""
    needed = {key for _, *keys in OTHER_VARIABLES.values() for key in keys} | {"HF_TOKEN"}
    present = [
        name
        for name in KEY_VARIABLES
        if os.environ.get(name) and (name not in needed or os.environ[name] == endpoint.api_key)
    ]
    return dict.fromkeys(["OPENAI_API_KEY", "ANTHROPIC_API_KEY", *present], NO_KEY) | NO_AGENT_TRACES


def drill_variables(proxy: Proxy, settings: Settings) -> dict[str, str]:
    """All that keeps an agent away from real models, for a proxy that listens with `every_variable_to`."""
    guard = proxy.guard.open(_model_servers(settings), proxy.port)
    # Of each pair, clients prefer the one in small letters, and a `.env` usually sets the other.
    through = {"http_proxy": guard, "https_proxy": guard, "no_proxy": f"127.0.0.1:{proxy.port}"}
    # Azure's client refuses this token beside a provider of tokens, so it is never added.
    keys = [*KEY_VARIABLES, *filter(settings.get, ["AZURE_OPENAI_AD_TOKEN"])]
    variables = {
        **pointing_at(proxy, settings),
        **through,
        **{name.upper(): value for name, value in through.items()},
        "NODE_USE_ENV_PROXY": "1",
        **dict.fromkeys(keys, NO_KEY),
        # With both kinds of key, `openai.chat` must be told which to use. Azure's clients need a version.
        "OPENAI_API_TYPE": settings.get("OPENAI_API_TYPE") or "openai",
        "OPENAI_API_VERSION": settings.get("OPENAI_API_VERSION") or "2024-10-21",
        "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1",  # A public download fails with a wrong token.
        **NO_AGENT_TRACES,
        **dict.fromkeys(TRACING, "false"),
        "PYTHONUNBUFFERED": "1",
        "PYTHONIOENCODING": "utf-8",  # On Windows, a pipe has the system's code page.
    }
    return variables | {"TOOLCALL_LAB_KEPT": " ".join(variables)}  # The probe holds on to these.


def _model_servers(settings: Settings) -> Iterator[httpx2.URL]:
    """Wherever the variables led before. An agent can still find those in its `.env`."""
    for values, name in product(settings.sources.values(), [*URL_VARIABLES, "TOOLCALL_LAB_BASE_URL"]):
        with suppress(KeyError, httpx2.InvalidURL):
            yield httpx2.URL(_with_scheme(name, values[name]))


def agents_secrets(settings: Settings) -> Secrets:
    return known_secrets() | secrets_in(settings.file_values)


def _own_url(variable: str, settings: Settings) -> str:
    preset = PRESETS[VARIABLES[variable]]
    name = next((each for each in (variable, preset.url_variables[0]) if settings.get(each)), None)
    if name is None:
        return preset.base_url.removesuffix("/v1") if preset.name == "anthropic" else preset.base_url
    return _named_url(name, [preset.key_variable], settings)


def _named_url(name: str, key_variables: Sequence[str], settings: Settings) -> str:
    for variable in key_variables:
        key = settings.environment.get(variable)
        # Only the agent knows whether it reads that file. A wrong guess would send a key to a stranger.
        if settings.source(name) == ".env" and key and key != settings.file_values.get(variable):
            raise WatchError("unsure_of_url", name=name, path=settings.env_file, key=variable)
    return clean_url(_with_scheme(name, settings.get(name) or ""), name)


def _with_scheme(name: str, value: str) -> str:
    """OLLAMA_HOST may be a host alone, or a port alone."""
    if name != "OLLAMA_HOST" or "://" in value:
        return value
    place, slash, path = value.partition("/")
    port = "" if re.search(r":\d+$", place) else f":{OLLAMA_PORT}"
    return f"http://{'127.0.0.1' * place.startswith(':')}{place}{port}{slash}{path}"
