"""A Python editor. The browser fetches CodeMirror once from `lab-static/`; a rerun sends only the code."""

from collections.abc import Callable
from typing import NamedTuple
from uuid import uuid4

import streamlit as st

from toolcall_lab.sandbox.limits import CODE_CHARACTERS
from toolcall_lab.text import Language, say

MAX_SEEN = 8

_LOADER = """
const { draw } = await import(new URL("lab-static/editor.js", location.href));
export default draw;
"""
# In a shadow root, Streamlit would take typed letters for its own shortcuts.
_component = st.components.v2.component("code_editor", js=_LOADER, isolate_styles=False)


class Edit(NamedTuple):
    code: str
    replacing: list[str]  # The saved drafts that the browser had seen when this was typed.
    pressed: bool  # True once for each press of the action button or Ctrl+Enter.


def take_edit(key: str, handle: Callable[[Edit], object]) -> None:
    """Call this before the editor is drawn. An edit is handled again if a rerun interrupts `handle`."""
    sent, taken = st.session_state.get(key, {}).get("edit"), st.session_state.get(f"{key}.taken", {})
    match sent:
        # After a reconnection an old edit arrives once more. The browser sends again what is unsaved.
        case {"code": str(code), "replacing": list(seen), "press": press, "session": session}:
            # The browser counts UTF-16 units, so what it accepts is always within the limit.
            if sent != taken and session == _session() and len(code) <= CODE_CHARACTERS:
                handle(Edit(code, seen[:MAX_SEEN], pressed=press not in (None, taken.get("press"))))
                st.session_state[f"{key}.taken"] = sent


def draw_editor(saved: str, *, key: str, label: str, action: str, language: Language) -> None:
    """The browser follows `saved`, unless that would lose what it has typed. Then it asks."""
    words = {name: say(f"exercise.editor_{name}", language) for name in ("conflict", "theirs", "mine")}
    _component(
        key=key,
        data={
            "name": key,
            "session": _session(),
            "saved": saved,
            "replacement": st.session_state.get(f"{key}.replacement"),
            "label": label,
            "action": action,
            "keys": say("exercise.editor_keys", language, action=action),
            "limit": CODE_CHARACTERS,
            "full": say("exercise.editor_full", language, limit=f"{CODE_CHARACTERS:,}"),
            **words,
        },
        on_edit_change=lambda: None,
    )


def replace_code(key: str, code: str) -> None:
    """Replace an editor's text, in a step that the learner can undo. Call it before the editor is drawn."""
    st.session_state[f"{key}.replacement"] = {"code": code, "id": uuid4().hex}


def _session() -> str:
    session: str = st.session_state.setdefault("editor-session", uuid4().hex)
    return session
