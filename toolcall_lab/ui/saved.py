"""The visitor's progress. If the database fails, work goes on in memory and the page says so."""

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

import streamlit as st

from toolcall_lab.classroom.errors import StoreError
from toolcall_lab.classroom.records import Progress
from toolcall_lab.course.host import host
from toolcall_lab.ui.visitor import t, visitor

if TYPE_CHECKING:
    from toolcall_lab.classroom.store import Store

Result = TypeVar("Result")

logger = logging.getLogger(__name__)


def store() -> "Store":
    """May raise StoreError. SQLAlchemy loads here, after the first paint."""
    from toolcall_lab.classroom.store import open_store

    return open_store(host().settings.get("DATABASE_URL"))


def progress() -> Progress:
    from toolcall_lab.classroom.progress import load_progress

    desk = visitor().desk
    if desk.progress is None:
        desk.progress = _try(load_progress) or Progress()
    return desk.progress


def reload() -> None:
    visitor().desk.progress = None


def answer(lesson: str, question: str, choice: str) -> None:
    from toolcall_lab.classroom.progress import save_answer

    stands = _try(save_answer, lesson, question, choice)
    progress().answers.setdefault(f"{lesson}/{question}", stands or choice)


def draft(lesson: str, code: str) -> None:
    from toolcall_lab.classroom.progress import save_code

    progress().code[lesson] = code
    _try(save_code, lesson, code.replace("\0", ""))


def attempt(lesson: str, passed: bool) -> None:
    from toolcall_lab.classroom.progress import record_attempt

    if passed:
        progress().passed.add(lesson)
    _try(record_attempt, lesson, passed)


def complete(lesson: str) -> None:
    from toolcall_lab.classroom.progress import complete_lesson

    if lesson not in progress().completed:
        progress().completed.add(lesson)
        _try(complete_lesson, lesson)


def visit(lesson: str) -> None:
    from toolcall_lab.classroom.progress import visit_lesson

    if progress().last_lesson != lesson:
        progress().last_lesson = lesson
        _try(visit_lesson, lesson)


def reset() -> None:
    from toolcall_lab.classroom.progress import reset_progress

    _try(reset_progress)
    desk = visitor().desk
    desk.scenarios_run.clear()
    for page in list(desk.showings):
        desk.clear(page)
    reload()


def draw_problem() -> None:
    this = visitor()
    if problem := this.desk.notes.get("store_error"):
        st.warning(f"{problem.message(this.language)} {t('app.not_saved')}")


def _try(operation: Callable[..., Result], *arguments: object) -> Result | None:
    this = visitor()
    try:
        result = operation(store(), this.token, *arguments)
    except StoreError as error:
        logger.warning("Progress was not saved or loaded: %s", error)
        this.desk.notes["store_error"] = error
        return None
    this.desk.notes.pop("store_error", None)
    return result
