"""The playground's settings."""

import streamlit as st

from toolcall_lab.ui.pages.playground.controls import draw_loop, draw_tools, draw_wording
from toolcall_lab.ui.pages.playground.own_tool import draw_own_tool
from toolcall_lab.ui.pages.playground.state import playground
from toolcall_lab.ui.state.visitor import t


def draw_tabs() -> None:
    state = playground()
    names = ("tools", "wording", "loop", "own")
    tools, wording, loop, own = st.tabs([t(f"playground.tab_{name}") for name in names])
    with tools:
        draw_tools(state.settings)
    with wording:
        draw_wording(state.settings)
    with loop:
        draw_loop(state.settings)
    with own:
        draw_own_tool(state)
