"""A question as the instructor shows it: hold, split, reveal. Nothing marks the answer before the reveal."""

import htpy as h
import streamlit as st

from toolcall_lab.classroom import instructor
from toolcall_lab.course.lessons import Choice, Lesson, Question
from toolcall_lab.ui.markup import prose
from toolcall_lab.ui.runs import decide
from toolcall_lab.ui.state import saved
from toolcall_lab.ui.state.seat import change, explained, is_held, poll_stage
from toolcall_lab.ui.state.visitor import current_visitor, t

MOVES = {"hold": instructor.hold_answer, "reveal": instructor.reveal_answer, "clear": instructor.clear_poll}


def draw_poll(lesson: Lesson, question: Question, title: str) -> None:
    visitor, names = current_visitor(), (lesson.slug, question.id)
    name, splits_shown = "/".join(names), visitor.browser.in_class.splits_shown
    held, revealed = is_held(*names), poll_stage(*names) == "revealed"
    split_shown = revealed or name in splits_shown

    def move(action: str) -> None:
        visitor.question = question.id
        with explained(st.toast):
            if action == "split":
                splits_shown.add(name)
                return
            change(MOVES[action], *names)
            splits_shown.discard(name)
            if action == "hold":
                decide.put_away()  # The run on the projector may be the answer.

    def button(action: str, *, primary: bool, done: bool) -> None:
        st.button(
            t(f"class.{action}"),
            key=f"{action}-{question.id}",
            type="primary" if primary and not done else "secondary",
            disabled=done,
            size="small",
            on_click=move,
            args=[action],
        )

    with st.container(key=f"question-{question.id}", gap="xxsmall"), explained():
        asking = saved.database(), visitor.token
        split = instructor.prediction_split(*asking, *names)
        late = sum(instructor.prediction_split(*asking, *names, late=True).values())
        answered, members = sum(split.values()), instructor.count_members(*asking)
        rows = [
            _choice(choice, split.get(choice.id, 0) if split_shown else None, answered, revealed)
            for choice in question.choices
        ]
        status = [
            h.span(".chip")[t("class.answered", answered=answered, members=members)],
            h.span(".chip.late")[t("class.late", count=late)] if late else None,
            h.span(".chip.held")[t("class.is_held")] if held else None,
        ]
        heading = h.div(".poll-head")[h.span(".box-title")[title], *status]
        st.html(h.div(".lab")[heading, h.div(".ask")[prose(question.ask)], *rows])
        # The buttons keep their places, so that a double click cannot land on Reveal.
        with st.container(horizontal=True, gap="xsmall"):
            button("hold", primary=not split_shown, done=held)
            button("split", primary=held, done=split_shown)
            button("reveal", primary=split_shown, done=revealed)
            button("clear", primary=False, done=not (held or split_shown))


def _choice(choice: Choice, votes: int | None, answered: int, revealed: bool) -> h.Renderable:
    text = [h.b[prose(choice.text)], h.p[prose(choice.why)] if revealed else None]
    mark, verdict = None, ""
    if revealed:
        verdict = "right" if choice.right else "wrong"
        mark = h.span(".mark", role="img", aria_label=t(f"lesson.{verdict}"))["✓" if choice.right else "✗"]
    return h.div(class_=f"choice poll {verdict}", style=f"--share: {(votes or 0) / (answered or 1):.0%}")[
        mark, h.div[text], None if votes is None else h.span(".votes")[votes]
    ]
