"""A question as the instructor shows it: hold, split, reveal. Nothing marks the answer before the reveal."""

import htpy as h
import streamlit as st

from toolcall_lab.classroom.instructor import count_members, hold_answer, prediction_split, reveal_answer
from toolcall_lab.course.lessons import Choice, Lesson, Question
from toolcall_lab.ui.markup import prose
from toolcall_lab.ui.runs import decide
from toolcall_lab.ui.state import saved
from toolcall_lab.ui.state.seat import change, explained, is_held, poll_stage
from toolcall_lab.ui.state.visitor import current_visitor, t


def draw_poll(lesson: Lesson, question: Question, title: str) -> None:
    visitor, names = current_visitor(), (lesson.slug, question.id)
    name, splits_shown = "/".join(names), visitor.browser.in_class.splits_shown
    held, revealed = is_held(*names), poll_stage(*names) == "revealed"
    split_shown = revealed or name in splits_shown

    def move_to(stage: str) -> None:
        with explained(st.toast):
            if stage == "split":
                splits_shown.add(name)
                return
            change(hold_answer if stage == "held" else reveal_answer, *names)
            splits_shown.discard(name)
            visitor.question = question.id
            if stage == "held":
                decide.put_away()  # The run on the projector may be the answer.

    def button(name: str, stage: str, *, primary: bool, done: bool) -> None:
        st.button(
            t(f"class.{name}"),
            key=f"{name}-{question.id}",
            type="primary" if primary and not done else "secondary",
            disabled=done,
            size="small",
            on_click=move_to,
            args=[stage],
        )

    with st.container(key=f"question-{question.id}", gap="xxsmall"), explained():
        split = prediction_split(saved.database(), visitor.token, *names)
        answered, members = sum(split.values()), count_members(saved.database(), visitor.token)
        rows = [
            _choice(choice, split.get(choice.id, 0) if split_shown else None, answered, revealed)
            for choice in question.choices
        ]
        status = [
            h.span(".chip")[t("class.answered", answered=answered, members=members)],
            h.span(".chip.held")[t("class.is_held")] if held else None,
        ]
        heading = h.div(".poll-head")[h.span(".box-title")[title], *status]
        st.html(h.div(".lab")[heading, h.div(".ask")[prose(question.ask)], *rows])
        # The buttons keep their places, so that a double click cannot land on Reveal.
        with st.container(horizontal=True, gap="xsmall"):
            button("hold", "held", primary=not split_shown, done=held)
            button("split", "split", primary=held, done=split_shown)
            button("reveal", "revealed", primary=split_shown, done=revealed)


def _choice(choice: Choice, votes: int | None, answered: int, revealed: bool) -> h.Renderable:
    text = [h.b[prose(choice.text)], h.p[prose(choice.why)] if revealed else None]
    mark, verdict = None, ""
    if revealed:
        verdict = "right" if choice.right else "wrong"
        mark = h.span(".mark", role="img", aria_label=t(f"lesson.{verdict}"))["✓" if choice.right else "✗"]
    return h.div(class_=f"choice poll {verdict}", style=f"--share: {(votes or 0) / (answered or 1):.0%}")[
        mark, h.div[text], None if votes is None else h.span(".votes")[votes]
    ]
