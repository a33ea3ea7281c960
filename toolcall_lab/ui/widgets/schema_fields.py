"""Fields made from a tool's JSON schema. They enforce no bounds: breaking one is part of the lesson."""

import json
from collections.abc import Mapping
from typing import Any

import streamlit as st

from toolcall_lab.text import catalog
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.state.visitor import current_visitor, t

MAX_FIELD_CHARACTERS = 2_000
ONE_LINE_CHARACTERS = 40


def argument_fields(
    parameters: Mapping[str, Any], key: str, values: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """Draw one field for each argument. A value that is not edited comes back exactly as it was."""
    values, arguments = values or {}, {}
    for name, schema in (parameters.get("properties", {}) | _unlisted(parameters, values)).items():
        entered = _field(name, _simplified(schema), f"{key}-{name}", values.get(name))
        if entered not in (None, "") or (name in values and entered == values[name]):
            arguments[name] = entered
    return arguments


def _unlisted(parameters: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    """A schema may allow further names. Nobody should approve an argument that is not shown."""
    unlisted = [name for name in values if name not in parameters.get("properties", {})]
    return {name: {"type": "string"} if isinstance(values[name], str) else {} for name in unlisted}


def _simplified(schema: Any) -> Mapping[str, Any]:
    """An optional argument gets the field of its other type."""
    if not isinstance(schema, dict):
        return {}
    kinds = [{"type": kind} for kind in schema["type"]] if isinstance(schema.get("type"), list) else []
    choices = [each for each in schema.get("anyOf", kinds) if each != {"type": "null"}]
    return {**schema, **_simplified(choices[0])} if len(choices) == 1 else schema


def _hint(description: str | None) -> str | None:
    known = (pair for pair in catalog("hints").values() if pair["en"] == description)
    return next((pair[current_visitor().language] for pair in known), description)


def _field(name: str, schema: Mapping[str, Any], key: str, value: Any) -> Any:
    label, hint, kind = plain(name), _hint(schema.get("description")), schema.get("type")
    options = [True, False] if kind == "boolean" else schema.get("enum")
    if options and (value is None or value in options):
        return st.selectbox(
            label,
            options,
            None if value is None else options.index(value),
            key=key,
            placeholder=hint or t("hints.choose"),
        )
    shown = (
        "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    )
    room = MAX_FIELD_CHARACTERS + len(shown)
    if len(shown) > ONE_LINE_CHARACTERS or not shown.isprintable():
        typed = st.text_area(label, shown, key=key, placeholder=hint, max_chars=room)
    else:
        typed = st.text_input(label, shown, key=key, placeholder=hint, max_chars=room)
    if typed == shown:
        return value
    if kind == "string":
        return typed
    try:
        parsed = json.loads(typed)
        json.dumps(parsed, allow_nan=False)
    except (ValueError, RecursionError):
        return typed  # Sent as it is, so that the schema check gets to say what is wrong.
    return parsed
