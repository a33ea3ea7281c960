"""The two-column frame that pages with a panel share."""

import time

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from toolcall_lab.ui.state.visitor import current_visitor

FIRST_PAINT_SECONDS = 0.15


def beside_panel(text_share: float = 0.5) -> tuple[DeltaGenerator, DeltaGenerator]:
    share = min(text_share, 0.36) if current_visitor().browser.presenting else text_share
    with st.container(key="frame"):
        text, panel = st.columns([share, 1 - share], gap="medium")
    return text.container(key="text"), panel


def let_the_browser_paint() -> None:
    """A browser paints what arrives together in one go. On a tab's first visit, give the top a head start."""
    if "written_query" not in st.session_state:
        time.sleep(FIRST_PAINT_SECONDS)
