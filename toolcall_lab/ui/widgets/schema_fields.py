"""Fields made from a tool's JSON schema. They enforce no bounds: breaking one is part of the lesson."""

import json
from collections.abc import Mapping
from typing import Any

import streamlit as st

from toolcall_lab.ui.widgets.markup import plain

MAX_FIELD_CHARACTERS = 2_000


def argument_fields(
    parameters: Mapping[str, Any], key: str, values: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """Draw one field for each argument, and return the arguments that are filled in."""
    entered = {
        name: _field(name, schema, f"{key}-{name}", (values or {}).get(name))
        for name, schema in parameters.get("properties", {}).items()
    }
    return {name: value for name, value in entered.items() if value not in (None, "")}


def _field(name: str, schema: Mapping[str, Any], key: str, value: Any) -> Any:
    schema = {**schema.get("anyOf", [{}])[0], **schema}
    label, hint, kind = plain(name), schema.get("description"), schema.get("type")
    if options := [True, False] if kind == "boolean" else schema.get("enum"):
        return st.selectbox(
            label, options, options.index(value) if value in options else None, key=key, placeholder=hint
        )
    shown = (
        "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    )
    typed = st.text_input(label, shown, key=key, placeholder=hint, max_chars=MAX_FIELD_CHARACTERS)
    if kind == "string":
        return typed
    try:
        parsed = json.loads(typed)
        json.dumps(parsed, allow_nan=False)
    except (ValueError, RecursionError):
        return typed  # Sent as it is, so that the schema check gets to say what is wrong.
    return parsed
