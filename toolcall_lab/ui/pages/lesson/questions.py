"""Predictions and checks: one choice, then the reason for every choice."""

from functools import cache, partial

import htpy as h
import streamlit as st

from toolcall_lab.course.lessons import Choice, Lesson, Question, load_lessons
from toolcall_lab.course.polls import blocks_held_back, positions
from toolcall_lab.text import Language
from toolcall_lab.ui.markup import prose
from toolcall_lab.ui.state import saved
from toolcall_lab.ui.state.seat import held_here, poll_stage, seat
from toolcall_lab.ui.state.visitor import current_visitor, t


def chosen(lesson: Lesson, question: Question) -> Choice | None:
    answer = saved.progress().answers.get(f"{lesson.slug}/{question.id}")
    return next((choice for choice in question.choices if choice.id == answer), None)


def held_back(lesson: Lesson) -> set[int]:
    """The positions of the blocks that wait for a reveal, whatever the visitor has opened or skipped."""
    mine = seat()
    if not (mine and (held := held_here())):
        return set()
    wanted = [
        name
        for name in lesson.questions
        if mine.is_instructor or poll_stage(lesson.slug, name) or name == current_visitor().question
    ]
    return blocks_held_back(lesson, held, wanted)


def draw_question(lesson: Lesson, question: Question, kind: str, *, explain: bool) -> None:
    """`kind` is "predict" or "check". A prediction is explained only once its run has happened."""
    visitor = current_visitor()
    if visitor.question == question.id:
        st.html(h.span(".lab-scroll-here", data_occasion=visitor.arrivals))
    if (place := seat()) and place.is_instructor:
        from toolcall_lab.ui.pages.classroom.poll import draw_poll

        draw_poll(lesson, question, t(f"lesson.{kind}"))
        return
    # The reasons for a later question's choices may tell a held answer too.
    asked = positions(lesson)
    mine, held = chosen(lesson, question), any(asked[name] <= asked[question.id] for name in held_here())
    revealed = poll_stage(lesson.slug, question.id) == "revealed"
    with st.container(key=f"question-{question.id}", gap="xxsmall"):
        html = partial(_html, visitor.language, lesson.slug, question.id)
        if mine is None:
            st.html(html(kind))
            for choice in question.choices:
                st.button(
                    choice.text,
                    key=f"choice-{question.id}-{choice.id}",
                    width="stretch",
                    wrap=True,
                    on_click=saved.answer,
                    args=[lesson.slug, question.id, choice.id],
                )
            if revealed:  # The choices stay, since a lesson is complete only once each question has one.
                st.html(h.div(".lab")[[_explained(each, False) for each in question.choices if each.right]])
        elif revealed or (explain and not held):
            st.html(html(kind, mine.id))
        else:
            st.html(html(kind, mine.id, t("class.held" if held else "lesson.now_run")))


@cache
def _html(language: Language, slug: str, name: str, kind: str, mine: str = "", waiting: str = "") -> str:
    """The question. Once a choice is `mine`, also what it waits for, or else the reason for every choice."""
    question = load_lessons(language)[slug].questions[name]
    parts: list[h.Node] = [h.div(".box-title")[t(f"lesson.{kind}")], h.div(".ask")[prose(question.ask)]]
    if waiting:
        parts += [h.div(".choice.mine")[prose(each.text)] for each in question.choices if each.id == mine]
        parts.append(h.p(".note")[waiting])
    elif mine:
        parts += [_explained(each, each.id == mine) for each in question.choices]
    return str(h.div(".lab")[parts])


def _explained(choice: Choice, mine: bool) -> h.Renderable:
    mark = h.span(".mark", role="img", aria_label=t("lesson.right" if choice.right else "lesson.wrong"))[
        "✓" if choice.right else "✗"
    ]
    yours = h.span(".chip")[t("lesson.your_choice")] if mine else None
    classes = f"choice {'right' if choice.right else 'wrong'}{' mine' if mine else ''}"
    return h.div(class_=classes)[mark, h.div[h.b[prose(choice.text)], " ", yours, h.p[prose(choice.why)]]]
