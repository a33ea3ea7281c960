"""Predictions and checks: one choice, then the reason for every choice."""

import htpy as h
import streamlit as st

from toolcall_lab.course.lessons import Choice, Lesson, Question
from toolcall_lab.ui.markup import prose
from toolcall_lab.ui.state import saved
from toolcall_lab.ui.state.seat import is_held, poll_stage, seat
from toolcall_lab.ui.state.visitor import current_visitor, t


def chosen(lesson: Lesson, question: Question) -> Choice | None:
    answer = saved.progress().answers.get(f"{lesson.slug}/{question.id}")
    return next((choice for choice in question.choices if choice.id == answer), None)


def draw_question(lesson: Lesson, question: Question, kind: str, *, explain: bool) -> None:
    """`kind` is "predict" or "check". A prediction is explained only once its run has happened."""
    visitor = current_visitor()
    if visitor.question == question.id:
        st.html(h.span(".lab-scroll-here", data_arrival=visitor.arrivals))
    if (place := seat()) and place.is_instructor:
        from toolcall_lab.ui.pages.classroom.poll import draw_poll

        draw_poll(lesson, question, t(f"lesson.{kind}"))
        return
    mine, held = chosen(lesson, question), is_held(lesson.slug, question.id)
    revealed = poll_stage(lesson.slug, question.id) == "revealed"
    with st.container(key=f"question-{question.id}", gap="xxsmall"):
        ask = h.div(".box-title")[t(f"lesson.{kind}")], h.div(".ask")[prose(question.ask)]
        if mine is None:
            st.html(h.div(".lab")[ask])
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
            st.html(h.div(".lab")[*ask, *(_explained(choice, choice is mine) for choice in question.choices)])
        else:
            waiting = h.p(".note")[t("class.held" if held else "lesson.now_run")]
            st.html(h.div(".lab")[*ask, h.div(".choice.mine")[prose(mine.text)], waiting])


def _explained(choice: Choice, mine: bool) -> h.Renderable:
    mark = h.span(".mark", role="img", aria_label=t("lesson.right" if choice.right else "lesson.wrong"))[
        "✓" if choice.right else "✗"
    ]
    yours = h.span(".chip")[t("lesson.your_choice")] if mine else None
    classes = f"choice {'right' if choice.right else 'wrong'}{' mine' if mine else ''}"
    return h.div(class_=classes)[mark, h.div[h.b[prose(choice.text)], " ", yours, h.p[prose(choice.why)]]]
