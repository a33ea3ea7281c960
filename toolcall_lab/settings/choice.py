"""Choosing a server within what a visitor may do."""

from dataclasses import dataclass, replace

from toolcall_lab.settings.endpoint import Endpoint, FormatName
from toolcall_lab.settings.environment import Settings, SettingsError
from toolcall_lab.settings.langsmith import LangSmithExport
from toolcall_lab.settings.presets import PRESETS, Preset
from toolcall_lab.settings.servers import resolve_endpoint, resolve_server, with_temperature


class ChoiceError(SettingsError):
    """A fault in a form, worded for someone who has no flags or .env in front of them."""

    phrases = "model."


def presets_for(*, solo: bool) -> dict[str, Preset]:
    """To a shared visitor, localhost would be the host's computer."""
    return {name: preset for name, preset in PRESETS.items() if solo or preset.needs_key}


def server_url(preset: str, typed_url: str, *, solo: bool) -> str:
    """The one spelling of the server's URL. A hosted preset's cannot be changed."""
    if preset not in presets_for(solo=solo):
        raise ChoiceError("host_only")
    if PRESETS[preset].needs_key:
        return PRESETS[preset].base_url
    if not typed_url.strip():
        raise ChoiceError("need_url")
    # The stand-in key stops a provider's URL from being refused before its key has been asked for.
    return resolve_server(Settings(), base_url=typed_url, api_key="unsent").base_url


@dataclass(frozen=True, repr=False)
class ServerChoice:
    preset: str
    typed_url: str = ""
    typed_key: str = ""
    use_found_key: bool = False
    format: FormatName | None = None  # None is the preset's own.
    temperature: str = ""

    def server(self, settings: Settings, *, solo: bool) -> Endpoint:
        """The server with its key and no model. The host's keys need the host's say-so."""
        url = server_url(self.preset, self.typed_url, solo=solo)
        allowed = settings if solo and self.use_found_key else Settings()
        try:
            return resolve_server(
                allowed, preset=self.preset, base_url=url, api_key=self.typed_key, format=self.format
            )
        except SettingsError as error:
            raise (ChoiceError("need_key", **error.values) if error.reason == "no_key" else error) from None

    def endpoint(self, settings: Settings, model: str, *, solo: bool, stream: bool = True) -> Endpoint:
        endpoint = replace(with_model(self.server(settings, solo=solo), model), stream=stream)
        return with_temperature(endpoint, Settings(), self.temperature)


def with_model(server: Endpoint, model: str) -> Endpoint:
    if not model.strip():
        raise ChoiceError("need_model")
    named = resolve_endpoint(Settings(), base_url=server.base_url, model=model, api_key=server.api_key)
    assert named
    return replace(server, model=named.model)


def choose_export(settings: Settings, typed_key: str, *, solo: bool, mask: bool) -> LangSmithExport:
    """A typed key goes to LangSmith itself, never to an endpoint in the host's settings."""
    if typed_key.strip():
        return LangSmithExport(typed_key, mask=mask)
    if not solo:
        raise ChoiceError("need_langsmith_key")
    return LangSmithExport.from_settings(settings, mask=mask)
