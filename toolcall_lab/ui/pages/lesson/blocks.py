"""Drawing each kind of block that a lesson's Markdown can hold."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import htpy as h
import streamlit as st

from toolcall_lab.course.lessons import Block, Lesson
from toolcall_lab.course.listings import full_path, listing
from toolcall_lab.course.project import whole_loop
from toolcall_lab.course.scenarios import load_scenario
from toolcall_lab.ui.pages.lesson.exercise import draw_exercise
from toolcall_lab.ui.pages.lesson.formats import formats_table
from toolcall_lab.ui.pages.lesson.project import draw_project
from toolcall_lab.ui.pages.lesson.scores import scores_table
from toolcall_lab.ui.pages.lesson.table import draw_table
from toolcall_lab.ui.pages.run_controls import draw_question_box, draw_run_box
from toolcall_lab.ui.state import saved
from toolcall_lab.ui.state.visitor import current_visitor, t

SCHEMA_COLUMNS = 34


def draw_block(lesson: Lesson, block: Block) -> None:
    BLOCKS[block.kind](lesson, block)


def draw_code(path: str, *names: str, wrap: bool = True) -> None:
    _draw_titled(path, listing(path, *names), "python", wrap=wrap)


def _draw_titled(title: str, code: str, syntax: str, *, wrap: bool = True) -> None:
    st.html(_title_html(title))
    st.code(code, syntax, wrap_lines=wrap)


@cache
def _title_html(title: str) -> str:
    return str(h.div(".lab.code-path")[title])


def _text(lesson: Lesson, block: Block) -> None:
    st.markdown(block.text, anchors=False)


def _run(lesson: Lesson, block: Block) -> None:
    for name in block.names:
        draw_run_box(name, block.options)


def _ask(lesson: Lesson, block: Block) -> None:
    def set_up() -> dict[str, Any]:
        from toolcall_lab.course.lesson_tools import asked_with

        return asked_with(lesson, block)

    draw_question_box(set_up=set_up)


def _code(lesson: Lesson, block: Block) -> None:
    draw_code(full_path(block.names[0], lesson.slug), *block.names[1:])


def _schema(lesson: Lesson, block: Block) -> None:
    from toolcall_lab.toolsets.samples import tool_file
    from toolcall_lab.ui.pages.tool_blocks import lesson_tool, schema_text

    name = block.names[0]
    function = name.removeprefix("example.")
    path = tool_file(name, lesson.slug)
    written, sent = st.columns(2, gap="xxsmall")
    for place, title, text, syntax in (
        (written, "lesson.you_write", listing(path, function), "python"),
        (
            sent,
            "lesson.model_gets",
            schema_text(lesson_tool(name, lesson.slug)[1], SCHEMA_COLUMNS),
            "json",
        ),
    ):
        with place:
            _draw_titled(t(title), text, syntax)


def _call(lesson: Lesson, block: Block) -> None:
    from toolcall_lab.ui.pages.tool_blocks import draw_direct_call, lesson_tool

    key = f"call-{block.names[0].removeprefix('example.')}-{block.line}"
    draw_direct_call(*lesson_tool(block.names[0], lesson.slug), key, block.options)


def _compare(lesson: Lesson, block: Block) -> None:
    visitor = current_visitor()
    title = load_scenario(block.names[0], visitor.language).title
    query = {"lang": visitor.language, "scenario": block.names[0], **block.options}
    label = t("lesson.compare_bare" if "bare" in query else "lesson.compare", title=title)
    st.page_link(visitor.pages["compare"], label=label, icon=":material/compare_arrows:", query_params=query)


def _link(lesson: Lesson, block: Block) -> None:
    visitor = current_visitor()
    query = {"lang": visitor.language, **block.options}
    st.page_link(visitor.pages[block.names[0]], icon=":material/arrow_forward:", query_params=query)


def _aside(lesson: Lesson, block: Block) -> None:
    aside = st.expander(
        block.text, key=f"aside-{lesson.slug}-{lesson.blocks.index(block)}", on_change="rerun"
    )
    if aside.open:
        with aside:
            for inner in block.inside:
                draw_block(lesson, inner)


def _exercise(lesson: Lesson, block: Block) -> None:
    exercise, slug = lesson.exercise, lesson.slug
    assert exercise
    with st.container(key="box-exercise", border=True):
        draw_exercise(
            exercise,
            lesson.language,
            lambda: saved.progress().code.get(slug),
            partial(saved.draft, slug),
            partial(saved.attempt, slug),
            has_passed=slug in saved.progress().passed,
        )


def _project(lesson: Lesson, block: Block) -> None:
    with st.container(key="box-exercise", border=True):
        draw_project(lesson)


def _paste(lesson: Lesson, block: Block) -> None:
    st.code(whole_loop(lesson.slug, block.names[0]), wrap_lines=True)


def _formats(lesson: Lesson, block: Block) -> None:
    st.html(formats_table(block.names[0], lesson.language))


def _scores(lesson: Lesson, block: Block) -> None:
    st.html(scores_table(lesson.language))


BLOCKS: dict[str, Callable[[Lesson, Block], None]] = {
    "text": _text,
    "run": _run,
    "ask": _ask,
    "code": _code,
    "schema": _schema,
    "call": _call,
    "compare": _compare,
    "link": _link,
    "aside": _aside,
    "exercise": _exercise,
    "project": _project,
    "paste": _paste,
    "scores": _scores,
    "formats": _formats,
    "table": lambda lesson, block: draw_table(lesson, block.names[0]),
}
