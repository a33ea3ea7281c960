import streamlit as st

from toolcall_lab.course.scenarios import DEFAULT_SCENARIO
from toolcall_lab.ui.contents import draw_contents
from toolcall_lab.ui.layout import beside_panel
from toolcall_lab.ui.markup import tag
from toolcall_lab.ui.panel.frame import draw_panel, open_link
from toolcall_lab.ui.run_controls import draw_question_box, draw_run_box
from toolcall_lab.ui.visitor import t

open_link()
text, panel = beside_panel()
with text:
    motto = tag(
        "h1",
        "motto",
        tag("span", "model", t("app.motto_model")),
        " ",
        tag("span", "code", t("app.motto_code")),
    )
    st.html(tag("div", "lab", tag("div", "eyebrow", "Toolcall Lab"), motto, tag("p", "lead", t("app.lead"))))
    chosen = draw_run_box(DEFAULT_SCENARIO, {"loop": "choose", "play": "1"}, titled=False)
    draw_question_box(loops=[chosen.get("loop", "manual")])
with panel:
    draw_panel()
with text:
    draw_contents()
