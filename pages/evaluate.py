import htpy as h
import streamlit as st

from toolcall_lab.ui.pages.evaluate.controls import draw_controls
from toolcall_lab.ui.pages.evaluate.saved import open_latest
from toolcall_lab.ui.pages.evaluate.state import evaluation_state
from toolcall_lab.ui.panel.frame import draw_panel
from toolcall_lab.ui.state.visitor import t
from toolcall_lab.ui.widgets.layout import beside_panel

text, panel = beside_panel()
with text:
    st.html(h.div(".lab")[h.h1(".small")[t("evaluate.title")], h.p[t("evaluate.lead")]])
    open_latest()
    draw_controls()
    evaluation = evaluation_state().evaluation
    if evaluation and evaluation.finished:
        from toolcall_lab.ui.pages.evaluate.results import draw_results

        draw_results()
with panel:
    draw_panel()
