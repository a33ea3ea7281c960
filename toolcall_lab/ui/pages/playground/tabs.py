"""The playground's settings."""

import streamlit as st

from toolcall_lab.ui.pages.playground.controls import draw_loop, draw_tools, draw_wording
from toolcall_lab.ui.pages.playground.own_tool import draw_own_tool
from toolcall_lab.ui.pages.playground.state import playground
from toolcall_lab.ui.pages.playground.toolbox import draw_toolbox
from toolcall_lab.ui.state.visitor import current_visitor, t


def draw_tabs() -> None:
    state, toolbox = playground(), current_visitor().toolbox
    names = ["tools", "wording", "loop", *([] if toolbox else ["own"])]
    tools, wording, loop, *editor = st.tabs([t(f"playground.tab_{name}") for name in names])
    with tools:
        offered = draw_toolbox(toolbox, state.settings) if toolbox else draw_tools(state.settings)
    with wording:
        draw_wording(state.settings, offered)
    with loop:
        draw_loop(state.settings)
    for tab in editor:
        with tab:
            draw_own_tool(state)
