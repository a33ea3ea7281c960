import htpy as h
import streamlit as st

from toolcall_lab.ui.pages.model.in_use import draw_in_use, verdict
from toolcall_lab.ui.pages.model.langsmith import draw_langsmith
from toolcall_lab.ui.pages.model.local import draw_local
from toolcall_lab.ui.pages.model.server import draw_server
from toolcall_lab.ui.panel.frame import draw_panel
from toolcall_lab.ui.state.visitor import current_visitor, t
from toolcall_lab.ui.widgets.layout import beside_panel

sections = {t("model.tab_server"): draw_server, "LangSmith": draw_langsmith}
if current_visitor().solo:
    sections = {t("model.tab_local"): draw_local, **sections}

text, panel = beside_panel()
with text:
    st.html(h.div(".lab")[h.h1(".small")[t("app.model")]])
    with st.container():  # One slot, so that a warning that comes or goes does not reset the tabs.
        draw_in_use()
    for tab, draw in zip(st.tabs(list(sections)), sections.values(), strict=True):
        with tab, st.container(gap="xsmall"):
            draw()
with panel:
    draw_panel(verdict=verdict)
