"""Choosing one of the wire formats."""

from collections.abc import Callable

import streamlit as st

from toolcall_lab.settings.endpoint import FORMAT_NAMES, FormatName
from toolcall_lab.ui.state.visitor import t
from toolcall_lab.ui.widgets.kept_fields import kept


def choose_format(name: str, chosen: FormatName, save: Callable[[FormatName], object]) -> None:
    titles = {format: t(f"format.title_{format}") for format in FORMAT_NAMES}
    st.segmented_control(
        t("format.label"),
        FORMAT_NAMES,
        format_func=titles.__getitem__,
        required=True,
        label_visibility="collapsed",
        size="small",
        **kept(name, chosen, save),
    )
