"""The tools, the wording and the loop that the next question gets."""

from collections.abc import Mapping
from functools import partial

import streamlit as st
from langchain_core.tools import BaseTool

from toolcall_lab.course.scenarios import LOOPS
from toolcall_lab.loops.limits import Budget
from toolcall_lab.runs.chat_settings import (
    LIMIT_BOUNDS,
    MAX_DESCRIPTION_CHARACTERS,
    MAX_PROMPT_CHARACTERS,
    OFFLINE_WEATHER,
    ChatSettings,
)
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.pages.playground.embeddings import draw_embeddings
from toolcall_lab.ui.state.visitor import current_visitor, t
from toolcall_lab.ui.widgets.kept_fields import kept, kept_attribute, one_of
from tools.catalog import ALL_TOOLS, OFFLINE_TOOLS


def draw_tools(settings: ChatSettings) -> Mapping[str, BaseTool]:
    """Returns the sample tools that are offered."""
    solo = current_visitor().solo
    st.pills(
        t("playground.offered"),
        list(OFFLINE_TOOLS),
        selection_mode="multi",
        format_func=plain,
        size="small",
        **kept("tools", list(settings.tools), partial(setattr, settings, "tools")),
    )
    if settings.own_tool:
        st.caption(t("playground.also_own", name=plain(settings.own_tool.name)))
    weathers = {name: t(f"playground.weather_{name}") for name in [*OFFLINE_WEATHER, *["live"] * solo]}
    one_of(
        t("playground.weather"),
        weathers,
        label_visibility="visible",
        size="small",
        **kept(
            "weather",
            (settings if solo else settings.offline()).weather,
            partial(setattr, settings, "weather"),
        ),
    )
    if solo:
        _draw_online_tools(settings)
    return {name: ALL_TOOLS[name] for name in settings.sample_tools}


def _draw_online_tools(settings: ChatSettings) -> None:
    if settings.weather == "live":
        st.caption(t("playground.weather_leaves"))
    st.toggle(t("playground.web_search"), **kept_attribute(settings, "web_search"))
    with st.expander(t("playground.embeddings"), key="embeddings"):
        draw_embeddings(settings)


def draw_wording(settings: ChatSettings, offered: Mapping[str, BaseTool]) -> None:
    def restore() -> None:
        settings.system_prompt = None
        settings.descriptions.clear()

    prompt = t("prompt.system") if settings.system_prompt is None else settings.system_prompt
    st.text_area(
        t("playground.system_prompt"),
        max_chars=MAX_PROMPT_CHARACTERS,
        height="content",
        **kept("system-prompt", prompt, partial(setattr, settings, "system_prompt")),
    )
    for name, tool in offered.items():
        description = settings.descriptions.get(name, tool.description)
        st.text_area(
            t("playground.description", name=name),
            max_chars=max(MAX_DESCRIPTION_CHARACTERS, 2 * len(tool.description)),
            height="content",
            **kept(f"describe-{name}", description, partial(settings.descriptions.__setitem__, name)),
        )
    st.button(t("playground.restore"), key="restore-wording", on_click=restore)


def draw_loop(settings: ChatSettings) -> None:
    loops = {loop: t(f"panel.loop_{loop}") for loop in LOOPS}
    one_of(t("app.loop"), loops, **kept_attribute(settings, "loop"))
    st.toggle(t("playground.memory"), **kept_attribute(settings, "memory"))
    st.toggle(t("playground.stepping"), **kept_attribute(settings, "stepping"))
    st.caption(t("playground.limits"))
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="bottom"):
        for name, (least, most) in LIMIT_BOUNDS.items():
            value = settings.limits.get(name, int(getattr(Budget(), name)))
            st.number_input(
                f"{t(f'playground.limit_{name}')} ({least:,}–{most:,})",
                least,
                most,
                width=185,
                **kept(f"limit-{name}", value, partial(settings.limits.__setitem__, name)),
            )
