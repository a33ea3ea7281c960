"""Which model answers now, its connection test, and the way back to none."""

from collections.abc import Sequence
from functools import partial

import htpy as h
import streamlit as st

from toolcall_lab.analysis.connection_test import judge
from toolcall_lab.course.scenarios import TEST_SCENARIO
from toolcall_lab.host import host
from toolcall_lab.settings.servers import withheld_key
from toolcall_lab.text import Language
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.pages.model.format_choice import choose_format
from toolcall_lab.ui.panel.views import Piece
from toolcall_lab.ui.runs import decide, start
from toolcall_lab.ui.state.live_model import model_name, reply_format
from toolcall_lab.ui.state.visitor import current_visitor, t


def draw_in_use() -> None:
    visitor, model = current_visitor(), model_name()
    if visitor.solo and (error := host().settings_error):
        st.warning(plain(t("model.settings_ignored", why=error.message(visitor.language))))
    configured = host().configured if visitor.solo and not visitor.browser.endpoint else None
    if configured and (withheld := withheld_key(host().settings, configured.base_url)):
        st.warning(plain(withheld.message(visitor.language)))
    with st.container(key="box-in-use", border=True, gap="xsmall"):
        name, origin = (model, _origin()) if model else (t("model.none"), t("model.none_means"))
        title = h.div(".box-title")[t("model.in_use")]
        st.html(h.div(".lab")[title, h.div(".ask")[name], h.div(".note")[origin]])
        choose_format("format-in-use", reply_format(), partial(setattr, visitor.browser, "format"))
        if not model:
            return
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
            st.button(
                t("model.test"), key="test-model"
            )  # The server's form acts on it, since it may hold a new key.
            if visitor.solo or visitor.browser.endpoint:
                label = t("model.use_none" if visitor.solo else "model.forget_key")
                st.button(label, key="no-model", on_click=use_no_model)
            st.page_link(visitor.pages["playground"], label=t("model.to_playground"))


def start_test() -> None:
    start.run_scenario({"scenario": TEST_SCENARIO}, replies="live", view="messages")


def use_no_model() -> None:
    visitor = current_visitor()
    visitor.browser.endpoint = None
    decide.put_away()
    if visitor.solo:
        host().configured = None
        host().local_model.stop()


def verdict(runs: Sequence[Transcript], language: Language) -> list[Piece]:
    if not runs[0].ended:
        return []
    found = judge(runs[0], language)
    return [h.div(class_="verdict same" if found.passed else "verdict differs", role="status")[found.text]]


def _origin() -> str:
    visitor = current_visitor()
    if visitor.browser.endpoint:
        return t("model.from_page", url=visitor.browser.endpoint.base_url)
    if not visitor.solo:
        return t("model.from_host")
    if configured := None if host().local_model.endpoint else host().configured:
        return t("model.from_settings", url=configured.base_url)
    return t("model.from_local")
