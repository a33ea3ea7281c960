import streamlit as st

from toolcall_lab.ui.evaluate_page.controls import draw_controls
from toolcall_lab.ui.evaluate_page.state import evaluation_state
from toolcall_lab.ui.layout import beside_panel
from toolcall_lab.ui.markup import tag
from toolcall_lab.ui.panel.frame import draw_panel
from toolcall_lab.ui.visitor import t

text, panel = beside_panel()
with text:
    st.html(tag("div", "lab", tag("h1", "small", t("evaluate.title")), tag("p", "", t("evaluate.lead"))))
    draw_controls()
    evaluation = evaluation_state().evaluation
    if evaluation and evaluation.finished:
        from toolcall_lab.ui.evaluate_page.results import (
            draw_results,  # The first paint must not wait for it.
        )

        draw_results(evaluation)
with panel:
    draw_panel()
