"""Connecting to a server: its URL, its key and one of its models."""

from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from toolcall_lab.formats.errors import ModelError
from toolcall_lab.host import host
from toolcall_lab.settings.choice import ServerChoice, presets_for, server_url
from toolcall_lab.settings.endpoint import FormatName
from toolcall_lab.settings.environment import MAX_URL_LENGTH, SettingsError
from toolcall_lab.settings.presets import Preset
from toolcall_lab.settings.servers import MAX_MODEL_LENGTH, FoundKey, found_keys
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.pages.model.in_use import start_test
from toolcall_lab.ui.runs import decide
from toolcall_lab.ui.state.live_model import reply_format
from toolcall_lab.ui.state.visitor import current_visitor, t
from toolcall_lab.ui.widgets.kept_fields import clear_key_field, kept, kept_attribute, key_field

KEY_FIELD = "server-key"


@dataclass
class Form:
    """Everything but the key."""

    preset: str = "openai"
    stream: bool = True
    urls: dict[str, str] = field(default_factory=dict)  # By preset.
    models: dict[str, str] = field(default_factory=dict)  # By preset.
    temperature: str = ""
    listed: tuple[str, list[str]] = ("", [])  # A URL, and its models.
    found_key_for: str = ""  # The URL for which the key in the settings was chosen.
    key_was_typed: bool = False


def draw_server() -> None:
    visitor = current_visitor()
    form = visitor.browser.part(Form)
    preset = _choose_preset(form)
    typed_url = _ask_url(form, preset)
    try:
        url = server_url(preset.name, typed_url, solo=visitor.solo)
    except SettingsError:
        url = ""  # Half typed, perhaps. A button will say what is wrong.
    keys = _found_keys()
    use_found = _offer_found_key(form, url, keys)
    typed_key = "" if use_found else _ask_key(form, preset, url)
    format = _format_for(preset, url)
    choice = ServerChoice(preset.name, typed_url, typed_key, use_found, format, form.temperature)
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="bottom"):
        _ask_model(form, preset, url)
        listing = st.button(t("model.list"), key="list-models")
    with st.container(horizontal=True, vertical_alignment="center"):
        connecting = st.button(t("model.connect"), key="connect", type="primary")
        st.checkbox(t("model.stream"), **kept_attribute(form, "stream"))
        label = t("model.temperature")
        st.text_input(
            label,
            placeholder=label,
            label_visibility="collapsed",
            width=160,
            **kept_attribute(form, "temperature"),
        )
    st.caption(t("model.connects_in", format=t(f"format.title_{format}")))
    if st.session_state.get("test-model"):
        in_use = visitor.browser.endpoint
        connecting = bool(typed_key) and not (in_use and in_use.api_key == typed_key)
        if not connecting:
            start_test()
    try:
        if listing:
            _list_models(form, choice)
        if connecting:
            _connect(form, choice)
    except SettingsError as error:
        st.error(plain(error.message(visitor.language)))
    except ModelError as error:
        st.error(plain(f"{t('model.not_listed', why=t(f'cause.{error.cause}'))} {error.detail}"))
    st.caption(t("model.key_stays" if visitor.solo else "model.key_stays_shared"))
    for key in keys:
        source = t("model.in_file" if key.source == ".env" else "model.in_environment")
        phrase = "model.key_found" if key.base_url else "model.key_unbound"
        st.caption(plain(t(phrase, variable=key.variable, source=source, url=key.base_url)))


def _format_for(preset: Preset, url: str) -> FormatName:
    """The page's one control decides. A preset's server is first met in its own format."""
    visitor = current_visitor()
    in_use = visitor.browser.endpoint or (host().endpoint if visitor.solo else None)
    if not preset.base_url or (in_use and in_use.base_url == url):
        return reply_format()
    return preset.format if preset.needs_key else visitor.browser.format or preset.format


def _choose_preset(form: Form) -> Preset:
    visitor = current_visitor()
    presets = presets_for(solo=visitor.solo)
    if form.preset not in presets:
        form.preset = next(iter(presets))
    labels = {name: preset.label(visitor.language) for name, preset in presets.items()}
    st.pills(
        t("model.server"),
        labels,
        format_func=labels.__getitem__,
        required=True,
        label_visibility="collapsed",
        size="small",
        **kept_attribute(form, "preset"),
    )
    preset = presets[form.preset]
    link = f" [{t('model.get_key')}]({preset.key_url})" if preset.key_url else ""
    st.caption(preset.hint(visitor.language) + link)
    return preset


def _ask_url(form: Form, preset: Preset) -> str:
    url = form.urls.get(preset.name, preset.base_url)
    st.text_input(
        t("model.url"),
        max_chars=MAX_URL_LENGTH,
        disabled=preset.needs_key,
        live=True,  # So that this URL's key field is in place before the cursor reaches it.
        **kept(f"url-{preset.name}", url, partial(form.urls.__setitem__, preset.name)),
    )
    return url


def _found_keys() -> list[FoundKey]:
    try:
        return list(found_keys(host().settings)) if current_visitor().solo else []
    except SettingsError as error:
        st.warning(plain(error.message(current_visitor().language)))
        return []


def _offer_found_key(form: Form, url: str, keys: list[FoundKey]) -> bool:
    found = next((key for key in keys if url and key.base_url == url), None)
    if found is None:
        return False

    def choose(chosen: bool) -> None:
        form.found_key_for = url if chosen else ""

    label = plain(t("model.use_found_key", variable=found.variable))
    st.checkbox(label, **kept("found-key", form.found_key_for == url, choose))
    return form.found_key_for == url


def _ask_key(form: Form, preset: Preset, url: str) -> str:
    in_use = current_visitor().browser.endpoint
    earlier = in_use.api_key if in_use and in_use.base_url == url and form.key_was_typed else ""
    hint = t("model.key_kept") if earlier else "" if preset.needs_key else t("model.key_optional")
    return key_field(KEY_FIELD, url and f"{preset.name} {url}", hint) or earlier


def _ask_model(form: Form, preset: Preset, url: str) -> None:
    def save(name: str | None) -> None:
        form.models[preset.name] = name or ""

    model, (listed_at, names) = form.models.get(preset.name, ""), form.listed
    if listed_at == url and names:
        st.selectbox(
            t("model.name"),
            names,
            None,
            accept_new_options=True,
            placeholder=t("model.choose_listed", count=len(names)),
            **kept("listed-model", model or None, save),
        )
    else:
        st.text_input(t("model.name"), max_chars=MAX_MODEL_LENGTH, **kept("typed-model", model, save))


def _list_models(form: Form, choice: ServerChoice) -> None:
    server = choice.server(host().settings, solo=current_visitor().solo)
    with st.spinner(t("model.listing")):
        from toolcall_lab.sources.live import list_models

        names = list_models(server)
    form.listed = server.base_url, names
    if not names:
        st.warning(t("model.empty_list"))
        return
    if len(names) == 1:
        form.models[choice.preset] = names[0]
    st.rerun()


def _connect(form: Form, choice: ServerChoice) -> None:
    visitor = current_visitor()
    model = form.models.get(choice.preset, "")
    endpoint = choice.endpoint(host().settings, model, solo=visitor.solo, stream=form.stream)
    if endpoint != visitor.browser.endpoint:
        decide.put_away()  # A test of the last server may still be waiting.
    visitor.browser.endpoint, form.key_was_typed = endpoint, bool(choice.typed_key)
    visitor.browser.format = None
    clear_key_field(KEY_FIELD)
    start_test()
    st.rerun()
