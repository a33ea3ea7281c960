"""A tool on its own, with no model: its schema, and a form that calls it."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any

import htpy as h
import streamlit as st
from langchain_core.tools import BaseTool

from toolcall_lab.loops.arguments import argument_problems
from toolcall_lab.runs.translate import schema_of
from toolcall_lab.text import Language, say, shortened
from toolcall_lab.toolsets.own.direct import call_directly
from toolcall_lab.toolsets.samples import described_tool, find_tool, tool_context
from toolcall_lab.trace.events import ToolSchema
from toolcall_lab.translation import translate
from toolcall_lab.ui.markup import compact_json
from toolcall_lab.ui.panel.cards import chip
from toolcall_lab.ui.state.visitor import current_visitor, t
from toolcall_lab.ui.widgets.schema_fields import argument_fields

MAX_SHOWN_CHARACTERS = 1_500


def schema_text(schema: ToolSchema, width: int = 64) -> str:
    return compact_json(
        {"name": schema.name, "description": schema.description, "parameters": schema.parameters}, width
    )


@cache
def lesson_tool(name: str, lesson: str) -> tuple[BaseTool | Callable[..., object], ToolSchema]:
    """A tool, or a plain function of the lesson's, with the schema that its form is made from."""
    return find_tool(name, lesson), schema_of(described_tool(name, lesson))


def draw_direct_call(
    target: BaseTool | Callable[..., object],
    schema: ToolSchema,
    key: str,
    values: Mapping[str, Any] | None = None,
    *,
    is_own: bool = False,
) -> None:
    with (
        st.form(key),
        st.container(key=f"box-{key}", horizontal=True, vertical_alignment="bottom", gap="xsmall"),
    ):
        title = t("lesson.direct_call"), " ", h.code[f"{schema.name}()"]
        st.html(h.div(".lab.box-title.whole-row")[title])
        arguments = argument_fields(schema.parameters, key, values)
        if st.form_submit_button(t("lesson.call"), type="primary", key=f"{key}-go"):
            st.session_state[f"{key}-result"] = called(target, arguments, current_visitor().language, is_own)
        if result := st.session_state.get(f"{key}-result"):
            st.html(result)


def called(
    target: BaseTool | Callable[..., object],
    arguments: dict[str, Any],
    language: Language,
    is_own: bool = False,
) -> h.Renderable:
    try:
        if not isinstance(target, BaseTool):
            text = str(target(**arguments))
        elif problems := argument_problems(target, arguments, partial(translate, language=language)):
            return _result(chip(say("lesson.refused_by_schema", language), "bad"), "\n".join(problems))
        elif is_own:
            text = call_directly(target, arguments)
        else:
            text = str(target.invoke(arguments, {"configurable": tool_context(language)}))
        status = chip(say("lesson.returned", language), "good")
    except (Exception, SystemExit) as error:  # Seeing what a tool raises is the point of calling it directly.
        text, status = str(error), chip(say("lesson.raised", language, kind=type(error).__name__), "bad")
    return _result(status, text)


def _result(status: h.Renderable, text: str) -> h.Renderable:
    shown = shortened(text, MAX_SHOWN_CHARACTERS, end=120, mark=" … ")
    return h.div(".lab.direct-result.whole-row", role="status")[status, h.div(".text")[shown]]
