"""A Python editor. The browser fetches CodeMirror once from `/lab-static/`; a rerun sends only the code."""

from dataclasses import dataclass
from typing import NamedTuple

import streamlit as st

from toolcall_lab.course.exercises.limits import CODE_CHARACTERS
from toolcall_lab.text import Language, say

_LOADER = """
const { draw } = await import(new URL("/lab-static/editor.js", location.origin));
export default draw;
"""
# In a shadow root, Streamlit would take typed letters for its own shortcuts.
_component = st.components.v2.component("code_editor", js=_LOADER, isolate_styles=False)


class Edit(NamedTuple):
    code: str
    pressed: bool


@dataclass
class _Draft:
    """Kept apart from the widget's own state, which Streamlit drops when the editor is not drawn."""

    code: str
    revision: int = 0
    press: int | None = None
    pressed: bool = False

    def take(self, edit: object) -> None:
        match edit:
            case {"code": str(code), "revision": int(revision), "press": int() | None as press}:
                # The browser counts UTF-16 units, so what it accepts is always within the limit.
                if revision >= self.revision and len(code) <= CODE_CHARACTERS:
                    self.code, self.revision = code, revision
                    if press not in (None, self.press):
                        self.press, self.pressed = press, True


def code_editor(code: str, *, key: str, label: str, action: str, language: Language) -> Edit:
    """Draw an editor that starts with `code`. `pressed` is true once per press of `action` or Ctrl+Enter."""
    draft: _Draft = st.session_state.setdefault(f"{key}.draft", _Draft(code))
    state = _component(
        key=key,
        data={
            "code": draft.code,
            "revision": draft.revision,
            "label": label,
            "action": action,
            "keys": say("exercise.editor_keys", language, action=action),
            "limit": CODE_CHARACTERS,
            "full": say("exercise.editor_full", language, limit=f"{CODE_CHARACTERS:,}"),
        },
        on_edit_change=lambda: draft.take(st.session_state.get(key, {}).get("edit")),
    )
    # After a reconnection the browser's state arrives with no callback.
    draft.take(state.get("edit"))
    pressed, draft.pressed = draft.pressed, False
    return Edit(draft.code, pressed)


def replace_code(key: str, code: str) -> None:
    """Replace an editor's text, in a step that the learner can undo. Call it before the editor is drawn."""
    draft: _Draft = st.session_state.setdefault(f"{key}.draft", _Draft(code))
    draft.code = code
    draft.revision += 1
