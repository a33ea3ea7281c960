"""The way back to a saved evaluation. Only the host has any: a visitor's stay off the disk."""

from datetime import datetime
from pathlib import Path

import streamlit as st

from toolcall_lab.evaluation.folder import saved_paths
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.pages.evaluate.state import evaluation_state
from toolcall_lab.ui.state.visitor import current_visitor, t


def open_latest() -> None:
    """After a restart, or in another browser, the page opens on the evaluation that was saved last."""
    state = evaluation_state()
    if state.evaluation or not current_visitor().solo:
        return
    if (paths := saved_paths()) and paths[0] != state.unreadable:
        from toolcall_lab.evaluation.archive import read_notes

        if read_notes(paths[0]).questions:
            _open(paths[0])


def draw_saved_menu() -> None:
    if not current_visitor().solo:
        return
    menu = st.popover(t("evaluate.saved"), key="saved-menu", on_change="rerun", type="tertiary")
    if not menu.open:
        return
    with menu, st.container(key="saved-evaluations", gap="xxsmall"):
        for path in saved_paths():
            st.button(_label(path), key=f"saved-{path.stem}", width="stretch", on_click=_open, args=[path])
        st.file_uploader(t("evaluate.open_zip"), ["zip"], key="saved-zip", on_change=_open_upload)


def _label(path: Path) -> str:
    from toolcall_lab.evaluation.archive import read_notes

    notes, when = read_notes(path), datetime.fromtimestamp(path.stat().st_mtime).astimezone()
    facts = [notes.questions.name, notes.model, notes.address] if notes.questions else [path.name]
    return plain(" · ".join([f"{when:%Y-%m-%d %H:%M}", *filter(None, facts)]))


def _open(path: Path) -> None:
    from toolcall_lab.ui.pages.evaluate.launch import open_saved

    open_saved(path)
    st.session_state["saved-menu"] = False


def _open_upload() -> None:
    from toolcall_lab.ui.pages.evaluate.launch import open_upload

    if upload := st.session_state["saved-zip"]:
        open_upload(upload.getvalue())
        st.session_state["saved-menu"] = False
