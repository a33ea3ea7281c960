"""Which model answers now, its connection test, and the way back to none."""

from collections.abc import Sequence

import streamlit as st

from toolcall_lab.course.connection import TEST_SCENARIO, judge
from toolcall_lab.course.host import host
from toolcall_lab.models.settings import withheld_key
from toolcall_lab.text import Language
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui.live_model import model_name
from toolcall_lab.ui.markup import plain, tag
from toolcall_lab.ui.panel.frame import select_view
from toolcall_lab.ui.panel.views import Piece
from toolcall_lab.ui.visitor import t, visitor


def draw_in_use() -> None:
    this, model = visitor(), model_name()
    if this.solo and (error := host().settings_error):
        st.warning(plain(t("model.settings_ignored", why=error.message(this.language))))
    configured = host().configured if this.solo and not this.desk.endpoint else None
    if configured and (withheld := withheld_key(host().settings, configured.base_url)):
        st.warning(plain(withheld.message(this.language)))
    with st.container(key="box-in-use", border=True, gap="xsmall"):
        name, origin = (model, _origin()) if model else (t("model.none"), t("model.none_means"))
        title = tag("div", "box-title", t("model.in_use"))
        st.html(tag("div", "lab", title, tag("div", "ask", name), tag("div", "note", origin)))
        if not model:
            return
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
            st.button(t("model.test"), key="test-model", on_click=start_test)
            if this.solo or this.desk.endpoint:
                label = t("model.use_none" if this.solo else "model.forget_key")
                st.button(label, key="no-model", on_click=use_no_model)
            st.page_link(this.pages["playground"], label=t("model.to_playground"))


def start_test() -> None:
    from toolcall_lab.ui import launch

    select_view("messages")
    launch.run_scenario({"scenario": TEST_SCENARIO}, replies="live")


def use_no_model() -> None:
    this = visitor()
    this.desk.endpoint = None
    this.desk.clear(this.page)
    if this.solo:
        host().configured = None
        host().local_model.stop()


def verdict(runs: Sequence[Transcript], language: Language) -> list[Piece]:
    if not runs[0].ended:
        return []
    found = judge(runs[0], language)
    return [tag("div", "verdict same" if found.passed else "verdict differs", found.text, role="status")]


def _origin() -> str:
    this = visitor()
    if this.desk.endpoint:
        return t("model.from_page", url=this.desk.endpoint.base_url)
    if not this.solo:
        return t("model.from_host")
    if configured := None if host().local_model.endpoint else host().configured:
        return t("model.from_settings", url=configured.base_url)
    return t("model.from_local")
