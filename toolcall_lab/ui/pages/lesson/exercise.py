"""One exercise: the task, the editor, the verdict, the hints and the solution."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st

from toolcall_lab.exercises.loading import Exercise
from toolcall_lab.exercises.verdict import ExerciseVerdict
from toolcall_lab.text import Language, say
from toolcall_lab.ui.state.seat import own_share_of_the_sandbox
from toolcall_lab.ui.widgets.editor.widget import Edit, draw_editor, replace_code, take_edit

BANNERS = {
    "passed": st.success,
    "wrong": st.warning,
    "error": st.warning,
    "limit": st.warning,
    "unsupported": st.info,
    "busy": st.info,
}


@dataclass
class _Attempt:
    submitted: str | None = None  # Code that waits to be graded.
    has_record: bool = False
    hints_shown: int = 0
    solved: bool = False
    checked_code: str | None = None
    verdict: ExerciseVerdict | None = None
    verdict_for: tuple[str, Language] | None = None
    unreported: bool = False
    # Reruns overlap when Check is pressed again and again. One learner gets one worker.
    grading: threading.Lock = field(default_factory=threading.Lock)


def draw_exercise(
    exercise: Exercise,
    language: Language,
    saved_code: Callable[[], str | None],
    on_save: Callable[[str, list[str]], None],
    on_verdict: Callable[[bool], None],
    *,
    has_passed: bool = False,
) -> None:
    """`on_save` gets each draft, and those it may replace. `on_verdict` gets each judged check."""
    key = f"exercise-{exercise.slug}"
    editor_key = f"{key}-editor"
    attempt: _Attempt = st.session_state.setdefault(f"{key}.attempt", _Attempt())
    if attempt.has_record and saved_code() is None:  # The learner's progress was reset.
        attempt = st.session_state[f"{key}.attempt"] = _Attempt()

    def take(edit: Edit) -> None:
        on_save(edit.code, edit.replacing)
        if edit.pressed:
            attempt.submitted = edit.code

    take_edit(editor_key, take)
    draft = saved_code()
    attempt.has_record = draft is not None
    if has_passed and not attempt.solved:  # Before a reload, or in another browser.
        attempt.solved, attempt.checked_code = True, draft

    def show_hint() -> None:
        attempt.hints_shown = min(attempt.hints_shown + 1, len(exercise.hints))

    def start_over() -> None:
        attempt.checked_code = attempt.verdict = attempt.verdict_for = None
        replace_code(editor_key, exercise.starter)

    st.markdown(f"**{exercise.title[language]}**\n\n{exercise.task[language]}")
    draw_editor(
        exercise.starter if draft is None else draft,
        key=editor_key,
        label=say("exercise.editor_label", language),
        action=say("exercise.check", language),
        language=language,
    )
    _grade(attempt, exercise, language)
    if attempt.unreported and attempt.verdict:
        on_verdict(attempt.verdict.passed)
        attempt.unreported = False

    with st.container(key=f"{key}-feedback"):
        if has_passed and not (attempt.verdict and attempt.verdict.passed):
            st.caption(say("lesson.passed_earlier", language))
        if attempt.verdict:
            _draw_verdict(attempt.verdict, len(exercise.cases), language)
            if attempt.verdict.kind == "unsupported":
                st.markdown(say("exercise.use_check", language, slug=exercise.slug))
            if draft != attempt.checked_code:
                st.caption(say("exercise.edited_since", language))
        for number, hint in enumerate(exercise.hints[: attempt.hints_shown], start=1):
            st.markdown(say("exercise.hint", language, number=number, hint=hint[language]))

    total = len(exercise.hints)
    with st.container(horizontal=True):
        st.button(
            say("exercise.next_hint", language, number=min(attempt.hints_shown + 1, total), total=total),
            key=f"{key}-hint",
            on_click=show_hint,
            disabled=attempt.hints_shown == total,
        )
        st.button(
            say("exercise.start_over", language),
            key=f"{key}-start-over",
            help=say("exercise.start_over_help", language),
            on_click=start_over,
        )
    if attempt.solved or attempt.hints_shown == total:
        with st.container(key=f"{key}-solution"), st.expander(say("exercise.solution", language)):
            st.code(exercise.solution)


def _grade(attempt: _Attempt, exercise: Exercise, language: Language) -> None:
    """Grade newly submitted code, or reword the last verdict after a change of language."""
    submitted, attempt.submitted = attempt.submitted, None
    if submitted is not None:
        attempt.checked_code = submitted
    with attempt.grading:
        code = attempt.checked_code
        if code is None:
            return
        retry = submitted is not None and attempt.verdict is not None and attempt.verdict.kind == "busy"
        if retry or attempt.verdict_for != (code, language):
            from toolcall_lab.exercises.grading import grade

            with own_share_of_the_sandbox():
                attempt.verdict = grade(exercise, code, language)
            attempt.verdict_for = (code, language)
            attempt.solved |= attempt.verdict.passed
        if submitted is not None and attempt.verdict:
            attempt.unreported = attempt.verdict.judged


def _draw_verdict(verdict: ExerciseVerdict, total: int, language: Language) -> None:
    banner = say(f"exercise.verdict_{verdict.kind}", language, number=verdict.cases_passed + 1, total=total)
    # The case and its advice are the course's own words. Whatever quotes the learner goes in st.code.
    BANNERS[verdict.kind]("\n\n".join([banner, verdict.case and f"**{verdict.case}**", verdict.advice]))
    parts = [
        ("ran", verdict.ran, "python"),
        ("expected", verdict.expected, None),
        ("happened", verdict.happened, None),
        ("printed", verdict.printed, None),
    ]
    for name, text, syntax in parts:
        if text:
            with st.container(gap="xxsmall"):
                st.caption(say(f"exercise.{name}", language))
                st.code(text, language=syntax, wrap_lines=True)
