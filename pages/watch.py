import htpy as h
import streamlit as st

from toolcall_lab.ui.pages.watch import VIEWS, draw_watched
from toolcall_lab.ui.panel.frame import draw_panel
from toolcall_lab.ui.state.visitor import t
from toolcall_lab.ui.widgets.layout import beside_panel

text, panel = beside_panel(0.45)
with text:
    st.html(h.div(".lab")[h.h1(".small")[t("watch.title")], h.p[t("watch.lead")]])
    draw_watched()
with panel:
    draw_panel(VIEWS)
