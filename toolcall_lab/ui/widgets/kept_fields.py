"""Widgets for settings that outlive the page, and for keys that must not."""

from collections.abc import Callable, Mapping
from functools import partial
from hashlib import sha256
from typing import Any, TypeVar, cast

import streamlit as st

from toolcall_lab.settings.environment import MAX_KEY_LENGTH
from toolcall_lab.ui.state.visitor import current_visitor, t

Option = TypeVar("Option")


def kept(name: str, value: object, save: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments for a widget whose value lives on the server, where a reload cannot lose it."""
    key = f"{name}-{current_visitor().language}"  # The browser remembers a choice by its translated label.
    # Setting an unchanged value would wipe out what is being typed.
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: save(st.session_state[key])}


def kept_attribute(owner: object, name: str) -> dict[str, Any]:
    return kept(name, getattr(owner, name), partial(setattr, owner, name))


def one_of(
    label: str,
    labels: Mapping[Option, str],
    *,
    key: str,
    on_change: Callable[[], object] = lambda: None,
    **options: Any,
) -> Option:
    """A row of choices, of which one is always chosen: at the start, the first."""
    state = st.session_state

    def changed() -> None:
        if state[key] in labels:
            on_change()

    # A row that has left the screen comes back empty unless it is told its value, and then reports None.
    state[key] = state[key] if state.get(key) in labels else next(iter(labels))
    chosen = st.segmented_control(
        label,
        list(labels),
        format_func=labels.__getitem__,
        required=True,
        key=key,
        on_change=changed,
        **{"label_visibility": "collapsed", **options},
    )
    return cast(Option, chosen)


def key_field(name: str, server: str, placeholder: str = "") -> str:
    """Each server gets a new, empty field, so a typed key cannot follow a changed URL."""
    identity = f"{server} {st.session_state.get(f'{name}-cleared', 0)}"
    with st.container(key=name):
        return st.text_input(
            t("model.key"),
            key=f"typed-{name}-{sha256(identity.encode()).hexdigest()}",
            type="password",
            autocomplete="off",
            max_chars=MAX_KEY_LENGTH,
            placeholder=placeholder,
            disabled=not server,
        )


def clear_key_field(name: str) -> None:
    st.session_state[f"{name}-cleared"] = st.session_state.get(f"{name}-cleared", 0) + 1
