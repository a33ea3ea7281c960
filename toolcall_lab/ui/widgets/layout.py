"""The two-column frame that pages with a panel share."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from toolcall_lab.ui.state.visitor import current_visitor


def beside_panel(text_share: float = 0.5) -> tuple[DeltaGenerator, DeltaGenerator]:
    share = min(text_share, 0.36) if current_visitor().browser.presenting else text_share
    with st.container(key="frame"):
        text, panel = st.columns([share, 1 - share], gap="medium")
    return text.container(key="text"), panel
