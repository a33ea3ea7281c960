"""The course's table of contents, with the visitor's progress."""

from itertools import groupby

import htpy as h
import streamlit as st

from toolcall_lab.course.lessons import load_lessons
from toolcall_lab.ui.markup import prose
from toolcall_lab.ui.state import saved
from toolcall_lab.ui.state.seat import polls
from toolcall_lab.ui.state.visitor import current_visitor, t


def draw_contents() -> None:
    visitor, progress, completed = current_visitor(), saved.progress(), saved.completed()
    lessons = load_lessons(visitor.language)
    saved.draw_problem()
    left_off = lessons.get(progress.last_lesson or "")
    unfinished = [lesson for lesson in lessons.values() if lesson.slug not in completed]
    if unfinished:
        later = [lesson for lesson in unfinished if left_off and lesson.number >= left_off.number]
        upcoming = (later or unfinished)[0]
        label = t("app.continue" if left_off else "app.begin", number=upcoming.number, title=upcoming.title)
        with st.container(key="continue"):
            st.page_link(
                visitor.pages[upcoming.slug],
                label=label,
                icon=":material/arrow_forward:",
                icon_position="right",
            )
    done = t("app.done", done=len(lessons) - len(unfinished), total=len(lessons))
    st.html(h.p(".lab.note")[done])

    for part, in_part in groupby(lessons.values(), key=lambda lesson: lesson.part):
        st.markdown(f"## {part}", anchors=False)
        for lesson in in_part:
            icon = ":material/check_circle:" if lesson.slug in completed else ":material/circle:"
            passed = (
                h.span(".chip.good")[t("app.exercise_passed")] if lesson.slug in progress.passed else None
            )
            with st.container(key=f"contents-{lesson.slug}", gap=None):
                st.page_link(visitor.pages[lesson.slug], icon=icon)
                minutes = t("app.minutes", minutes=lesson.minutes)
                st.html(h.p(".lab.note.summary")[prose(lesson.summary), f" · {minutes} ", passed])

    if progress.last_lesson:
        with st.popover(t("app.reset"), key="reset-menu"):
            st.markdown(t("app.reset_warning"))
            if polls("voting", "running"):
                st.caption(t("app.reset_keeps_votes"))
            st.button(t("app.reset_confirm"), key="reset-progress", type="primary", on_click=saved.reset)
