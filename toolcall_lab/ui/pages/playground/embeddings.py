"""Searching the travel guide by meaning, with an embeddings server of the visitor's own."""

import streamlit as st

from toolcall_lab.runs.chat_settings import ChatSettings
from toolcall_lab.settings.choice import ServerChoice
from toolcall_lab.settings.endpoint import Endpoint
from toolcall_lab.settings.environment import MAX_URL_LENGTH, Settings, SettingsError
from toolcall_lab.settings.servers import MAX_MODEL_LENGTH
from toolcall_lab.toolsets.embeddings import EmbeddingsError, ServerEmbeddings
from toolcall_lab.toolsets.samples import tool_context
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.state.visitor import current_visitor, t
from toolcall_lab.ui.widgets.kept_fields import clear_key_field, key_field
from tools.context import context_of
from tools.travel_index import open_travel_index

KEY_FIELD = "embeddings-key"


def draw_embeddings(settings: ChatSettings) -> None:
    if server := settings.embeddings:
        st.text(t("playground.embeddings_in_use", model=server.model, url=server.base_url))
        st.button(
            t("playground.embeddings_off"),
            key="no-embeddings",
            on_click=setattr,
            args=[settings, "embeddings", None],
        )
        return
    visitor = current_visitor()
    st.caption(t("playground.embeddings_about"))
    url = st.text_input(
        t("model.url"),
        key="embeddings-url",
        placeholder="http://localhost:11434/v1",
        max_chars=MAX_URL_LENGTH,
        live=True,
    )
    model = st.text_input(t("model.name"), key="embeddings-model", max_chars=MAX_MODEL_LENGTH)
    key = key_field(KEY_FIELD, url, t("model.key_optional"))
    if not st.button(t("playground.embeddings_on"), key="use-embeddings"):
        return
    try:
        choice = ServerChoice("custom", url.strip().rstrip("/").removesuffix("/embeddings"), key)
        server = choice.endpoint(Settings(), model, solo=visitor.solo)
        with st.spinner(t("playground.indexing")):
            _build_index(server)
    except SettingsError as error:
        st.error(plain(error.message(visitor.language)))
    except EmbeddingsError as error:
        st.error(t("playground.embeddings_failed", why=plain(str(error))))
    else:
        settings.embeddings = server
        settings.tools = list(dict.fromkeys([*settings.tools, "search_travel_info"]))
        clear_key_field(KEY_FIELD)
        st.rerun()


def _build_index(server: Endpoint) -> None:
    """Here no tool's time limit applies."""
    embeddings = ServerEmbeddings(server)
    embeddings.embed_query("beach")  # A saved index would let a wrong key pass.
    open_travel_index(
        context_of({"configurable": tool_context(current_visitor().language, embeddings=embeddings)})
    )
