"""Consent to send the next run to LangSmith."""

import streamlit as st

from toolcall_lab.host import host
from toolcall_lab.settings.choice import choose_export
from toolcall_lab.settings.environment import SettingsError
from toolcall_lab.settings.langsmith import LANGSMITH_URL, LangSmithExport
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.state.visitor import current_visitor, t
from toolcall_lab.ui.widgets.kept_fields import clear_key_field, key_field

KEY_FIELD = "langsmith-key"


def draw_langsmith() -> None:
    visitor = current_visitor()
    st.write(t("model.langsmith_lead"))
    for part in ("sent", "masking", "readers", "retention"):
        st.caption(t(f"settings.langsmith_{part}"))
    if visitor.solo and (every_run := host().langsmith):
        st.warning(_destination("model.langsmith_every_run", every_run))
    elif next_run := visitor.browser.langsmith:
        st.info(_destination("model.langsmith_next_run", next_run))
        st.button(t("model.langsmith_withdraw"), key="withdraw-langsmith", on_click=_withdraw)
    else:
        _draw_consent()


def _draw_consent() -> None:
    visitor = current_visitor()
    names = ("LANGSMITH_API_KEY", "LANGCHAIN_API_KEY")
    found = next((name for name in names if visitor.solo and host().settings.get(name)), None)
    key = key_field(KEY_FIELD, LANGSMITH_URL, t("model.langsmith_found", variable=found) if found else "")
    with st.container(horizontal=True, vertical_alignment="center"):
        pressed = st.button(t("model.langsmith_send"), key="send-langsmith", type="primary")
        mask = st.checkbox(t("model.langsmith_mask"), True, key="mask")
    if not pressed:
        return
    try:
        visitor.browser.langsmith = choose_export(host().settings, key, solo=visitor.solo, mask=mask)
    except SettingsError as error:
        st.error(plain(error.message(visitor.language)))
    else:
        clear_key_field(KEY_FIELD)
        st.rerun()


def _withdraw() -> None:
    current_visitor().browser.langsmith = None


def _destination(phrase: str, export: LangSmithExport) -> str:
    masking = t("model.masked" if export.mask else "model.unmasked")
    return plain(f"{t(phrase, url=export.api_url, project=export.project)} {masking}")
