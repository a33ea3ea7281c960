from functools import partial

import htpy as h
import streamlit as st

from toolcall_lab.course.scenarios import LOOPS
from toolcall_lab.ui.pages.compare import comparison
from toolcall_lab.ui.pages.compare.controls import draw_compare_controls
from toolcall_lab.ui.panel.frame import draw_panel
from toolcall_lab.ui.runs.start import open_link
from toolcall_lab.ui.state.visitor import t
from toolcall_lab.ui.widgets.layout import beside_panel

open_link(LOOPS)
text, panel = beside_panel(0.3)
with text:
    st.html(h.div(".lab")[h.h1(".small")[t("compare.title")], h.p[t("compare.lead")]])
    bare = draw_compare_controls()
with panel:
    draw_panel(
        comparison.VIEWS,
        verdict=comparison.verdict,
        without_run={"code": partial(comparison.draw_listings, bare=bare), "matrix": comparison.draw_matrix},
    )
