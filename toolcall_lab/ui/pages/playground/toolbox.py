"""The user's own tools: which are offered, which run unasked, and each one's schema and form."""

from collections.abc import Mapping
from hashlib import sha256

import streamlit as st
from langchain_core.tools import BaseTool

from toolcall_lab.runs.chat_settings import ChatSettings
from toolcall_lab.runs.translate import schema_of
from toolcall_lab.toolsets.own.errors import OwnToolsError
from toolcall_lab.toolsets.own.toolbox import Toolbox
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.pages.tool_blocks import draw_direct_call, schema_text
from toolcall_lab.ui.state.visitor import current_visitor, t
from toolcall_lab.ui.widgets.kept_fields import kept


def draw_toolbox(toolbox: Toolbox, settings: ChatSettings) -> Mapping[str, BaseTool]:
    """Returns the tools that are offered."""
    try:
        tools, failures = toolbox.tools(), toolbox.failures
    except OwnToolsError as error:
        tools, failures = {}, toolbox.failures or [error]
    language = current_visitor().language
    for failure in failures:
        st.error(plain(failure.message(language)))
    if failures:
        st.button(t("own_tools.look_again"), key="look-again", on_click=toolbox.look_again)
    if not tools:
        return {}

    def offer(chosen: list[str]) -> None:
        absent = [name for name in settings.left_out if name not in tools]  # Its file may be mended.
        settings.left_out = [*absent, *(name for name in tools if name not in chosen)]

    def allow(chosen: list[str]) -> None:
        toolbox.allowed = (toolbox.allowed - tools.keys()) | set(chosen)

    offered = {name: tool for name, tool in tools.items() if name not in settings.left_out}
    allowed = [name for name in tools if name in toolbox.allowed]
    st.caption(t("own_tools.in_use"))
    for label, about, state in (
        (t("playground.offered"), None, kept("own-offered", list(offered), offer)),
        (t("own_tools.allowed"), t("own_tools.allowed_help"), kept("own-allowed", allowed, allow)),
    ):
        st.pills(
            label, list(tools), selection_mode="multi", format_func=plain, size="small", help=about, **state
        )
    for note in toolbox.notes:
        st.caption(plain(note.message(language)))
    _draw_tool(tools[st.selectbox(t("own_tools.inspect"), list(tools), key="own-inspected")])
    return offered


def _draw_tool(tool: BaseTool) -> None:
    schema = schema_of(tool)
    text = schema_text(schema)
    draw_direct_call(tool, schema, f"own-call-{sha256(ascii(text).encode()).hexdigest()[:8]}", is_own=True)
    with st.container(key="own-schema", gap="xxsmall"):
        st.caption(t("playground.schema"))
        st.code(text, "json", wrap_lines=True)
