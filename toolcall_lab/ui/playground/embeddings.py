"""Searching the travel guide by meaning, with an embeddings server of the visitor's own."""

import streamlit as st

from toolcall_lab.course.chat import ChatSettings
from toolcall_lab.course.connection import ServerChoice
from toolcall_lab.course.embeddings import EmbeddingsError, ServerEmbeddings
from toolcall_lab.course.toolbox import tool_context
from toolcall_lab.models.endpoint import Endpoint
from toolcall_lab.models.settings import MAX_MODEL_LENGTH, MAX_URL_LENGTH, Settings, SettingsError
from toolcall_lab.ui.kept_fields import clear_key_field, key_field
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.visitor import t, visitor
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
    this = visitor()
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
        server = choice.endpoint(Settings(), model, solo=this.solo)
        with st.spinner(t("playground.indexing")):
            _build_index(server)
    except SettingsError as error:
        st.error(plain(error.message(this.language)))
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
    open_travel_index(context_of({"configurable": tool_context(visitor().language, embeddings=embeddings)}))
