import streamlit as st

from toolcall_lab.course.scenarios import DEFAULT_SCENARIO
from toolcall_lab.ui.pages.contents import draw_contents
from toolcall_lab.ui.pages.run_controls import draw_question_box, draw_run_box
from toolcall_lab.ui.panel.frame import draw_panel
from toolcall_lab.ui.runs.start import open_link
from toolcall_lab.ui.state.visitor import t
from toolcall_lab.ui.widgets.layout import beside_panel

open_link()
text, panel = beside_panel()
with text:
    # Unlike `st.html` and the widgets, these need no further download, so they are on screen first.
    with st.container(key="motto", gap=None):
        st.title(f":primary[{t('app.motto_model')}] :green[{t('app.motto_code')}]", anchor=False)
        st.markdown(t("app.lead"))
    chosen = draw_run_box(DEFAULT_SCENARIO, {"loop": "choose", "play": "1"}, titled=False)
    draw_question_box(loops=[chosen.get("loop", "manual")])
with panel:
    draw_panel()
with text:
    draw_contents()
