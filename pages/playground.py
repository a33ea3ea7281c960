import htpy as h
import streamlit as st

from toolcall_lab.ui.pages.playground.conversation import draw_chat_box
from toolcall_lab.ui.panel.frame import draw_panel
from toolcall_lab.ui.state.visitor import t
from toolcall_lab.ui.widgets.layout import beside_panel

text, panel = beside_panel()
with text:
    st.html(h.div(".lab")[h.h1(".small")[t("app.playground")], h.p[t("playground.lead")]])
    draw_chat_box()
with panel:
    draw_panel()
with text:
    from toolcall_lab.ui.pages.playground.tabs import draw_tabs

    draw_tabs()
