"""A lesson's foot: what is missing for completion, and the way to its neighbours."""

from collections import Counter

import htpy as h
import streamlit as st

from toolcall_lab.course.lessons import Lesson, load_lessons, syllabus
from toolcall_lab.ui.pages.lesson.questions import held_back
from toolcall_lab.ui.state import saved
from toolcall_lab.ui.state.seat import seat
from toolcall_lab.ui.state.visitor import current_visitor, t


def draw_foot(lesson: Lesson) -> None:
    visitor, mine = current_visitor(), seat()
    pages, slugs = visitor.pages, ["home", *load_lessons(lesson.language), "playground"]
    if lesson.slug in saved.completed():
        st.html(h.div(".lab.ending.answered")[h.b[t("lesson.completed")]])
    elif not (visitor.browser.presenting or (mine and mine.is_instructor)):
        _draw_missing(lesson)
    with st.container(key="neighbours", horizontal=True, horizontal_alignment="distribute"):
        st.page_link(pages[slugs[lesson.number - 1]], icon=":material/arrow_back:")
        st.page_link(pages[slugs[lesson.number + 1]], icon=":material/arrow_forward:", icon_position="right")


def _draw_missing(lesson: Lesson) -> None:
    """By number, since the words of a later question may give an earlier one away."""
    if not (missing := saved.progress().missing(lesson.slug, syllabus()[lesson.slug])):
        return
    numbers, hidden = Counter[str](), held_back(lesson)
    with st.container(key="missing", horizontal=True, vertical_alignment="center"):
        st.html(h.div(".lab.note")[t("lesson.missing")], width="content")
        for at, block in enumerate(lesson.blocks):
            numbers[block.kind] += 1
            if block.task in missing:
                st.button(
                    t(f"lesson.missing_{block.kind}", number=numbers[block.kind]),
                    key=f"missing-{block.task}",
                    type="tertiary",
                    disabled=at in hidden,
                    on_click=_lead_to,
                    args=[block.task],
                )


def _lead_to(task: str) -> None:
    visitor = current_visitor()
    visitor.question, visitor.section = task, ""
    visitor.arrivals += 1
