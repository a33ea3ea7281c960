"""A tool of the learner's own: written, built, called directly, and offered to the model."""

from hashlib import sha256

import streamlit as st
from langchain_core.tools import BaseTool

from toolcall_lab.runs.translate import schema_of
from toolcall_lab.sandbox.learner_tool import tool_from_source
from toolcall_lab.sandbox.problem import CodeProblem
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.pages.playground.state import Build, Playground
from toolcall_lab.ui.pages.tool_blocks import draw_direct_call, schema_text
from toolcall_lab.ui.state import saved
from toolcall_lab.ui.state.seat import own_share_of_the_sandbox
from toolcall_lab.ui.state.visitor import current_visitor, t
from toolcall_lab.ui.widgets.editor.widget import Edit, draw_editor, take_edit
from toolcall_lab.ui.widgets.kept_fields import kept
from tools.catalog import ALL_TOOLS

STARTER = '''\
from langchain_core.tools import tool


@tool
def count_letter(word: str, letter: str) -> str:
    """Count how often a letter occurs in a word."""
    return str(word.lower().count(letter.lower()))
'''


def draw_own_tool(state: Playground) -> None:
    language = current_visitor().language

    def take(edit: Edit) -> None:
        saved.draft("playground", edit.code, edit.replacing)
        if edit.pressed and not (state.build and state.build.tool and state.build.code == edit.code):
            _build(state, edit.code)

    built = state.build
    take_edit("own-tool", take)
    code = saved.progress().code.get("playground", STARTER)
    st.caption(t("playground.own_about"))
    draw_editor(
        code, key="own-tool", label=t("playground.editor"), action=t("playground.build"), language=language
    )
    saved.draw_problem()
    if state.build is not built:
        st.rerun()  # The list of tools is already on screen.
    if not (build := state.build):
        return
    if build.code != code:
        st.caption(t("playground.edited_since"))
    if build.problem:
        st.error(plain(build.problem.message(language)))
        if last := state.settings.own_tool:
            st.toggle(
                t("playground.offer_last", name=plain(last.name)),
                **kept("offer", True, lambda _: _offer(state, False)),
            )
    if build.tool:
        _draw_built(state, build.tool, sha256(build.code.encode()).hexdigest()[:8])


def _build(state: Playground, code: str) -> None:
    try:
        with own_share_of_the_sandbox():
            state.build = Build(code, tool_from_source(code))
    except CodeProblem as problem:
        state.build = Build(code, problem=problem)
        return  # The last tool that did build stays on offer.
    _offer(state, state.settings.own_tool is not None)


def _offer(state: Playground, offered: bool) -> None:
    tool = state.build.tool if state.build else None
    state.settings.own_tool = tool if offered and tool and tool.name not in ALL_TOOLS else None


def _draw_built(state: Playground, tool: BaseTool, version: str) -> None:
    if tool.name in ALL_TOOLS:
        st.error(t("playground.name_taken", name=plain(tool.name)))
    else:
        st.toggle(
            t("playground.offer", name=plain(tool.name)),
            **kept("offer", state.settings.own_tool is not None, lambda offered: _offer(state, offered)),
        )
    schema = schema_of(tool)
    draw_direct_call(tool, schema, f"own-call-{version}")
    with st.container(key="own-schema", gap="xxsmall"):
        st.caption(t("playground.schema"))
        st.code(schema_text(schema), "json", wrap_lines=True)
