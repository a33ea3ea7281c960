import streamlit as st

from toolcall_lab.ui.layout import beside_panel
from toolcall_lab.ui.markup import tag
from toolcall_lab.ui.panel.frame import draw_panel
from toolcall_lab.ui.playground.conversation import draw_chat_box
from toolcall_lab.ui.visitor import t

text, panel = beside_panel()
with text:
    st.html(tag("div", "lab", tag("h1", "small", t("app.playground")), tag("p", "", t("playground.lead"))))
    draw_chat_box()
with panel:
    draw_panel()
with text:
    from toolcall_lab.ui.playground.tabs import draw_tabs

    draw_tabs()
