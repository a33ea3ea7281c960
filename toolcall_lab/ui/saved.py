"""The visitor's progress. If the database fails, the work waits in memory and the page says so."""

import logging
import time
from collections.abc import Callable, Collection
from copy import deepcopy
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

import streamlit as st

from toolcall_lab.classroom.errors import StoreError
from toolcall_lab.classroom.outbox import Change, Outbox
from toolcall_lab.classroom.records import Progress
from toolcall_lab.course.host import host
from toolcall_lab.course.lessons import syllabus
from toolcall_lab.ui.visitor import t, visitor

if TYPE_CHECKING:
    from toolcall_lab.classroom.store import Store

SEEN_EVERY_SECONDS = 10

outbox = Outbox()
logger = logging.getLogger(__name__)


def store() -> "Store":
    """May raise StoreError. SQLAlchemy loads here, after the first paint."""
    from toolcall_lab.classroom.store import open_store

    return open_store(host().settings.get("DATABASE_URL"))


def progress() -> Progress:
    """Read once for each rerun, since another browser may have added to it."""
    this = visitor()
    if this.progress is None:
        waiting = outbox.waiting(this.token)  # Before the read, so that a change is in one or the other.
        this.progress = deepcopy(_read())
        for change in waiting:
            change.show(this.progress)
    return this.progress


def completed() -> frozenset[str]:
    return progress().completed(syllabus())


def answer(lesson: str, question: str, choice: str) -> None:
    def show(now: Progress) -> None:
        now.answers.setdefault(f"{lesson}/{question}", choice)

    _send(show, _stored().save_answer, lesson, question, choice)


def draft(lesson: str, code: str, replacing: Collection[str]) -> None:
    code = code.replace("\0", "")

    def show(now: Progress) -> None:
        if lesson not in now.code or now.code[lesson] in replacing:
            now.code[lesson] = code

    _send(show, _stored().save_code, lesson, code, replacing)


def attempt(lesson: str, passed: bool) -> None:
    _send(lambda now: now.passed.update([lesson] if passed else []), _stored().record_attempt, lesson, passed)


def reach(milestone: str) -> None:
    if milestone not in progress().milestones:
        _send(lambda now: now.milestones.add(milestone), _stored().reach_milestone, milestone)


def visit(lesson: str) -> None:
    if progress().last_lesson != lesson:
        _send(lambda now: setattr(now, "last_lesson", lesson), _stored().note_visit, lesson)


def note_activity() -> None:
    seen = progress().last_seen
    if seen and time.time() - seen > SEEN_EVERY_SECONDS:
        _send(lambda now: setattr(now, "last_seen", time.time()), _stored().note_visit)


def reset() -> None:
    _send(lambda now: vars(now).update(vars(Progress())), _stored().reset_progress)
    desk = visitor().desk
    for page in list(desk.showings):
        desk.clear(page)


def draw_problem() -> None:
    this = visitor()
    progress()
    if problem := this.desk.notes.get("store_error") or (outbox.waiting(this.token) and outbox.problem):
        st.warning(f"{problem.message(this.language)} {t('app.not_saved')}")


def _read() -> Progress:
    desk = visitor().desk
    # An unreachable server takes seconds to fail. While the outbox is trying it, pages need not.
    if not (outbox.problem and desk.notes.get("store_error")):
        try:
            desk.progress = _stored().load_progress(store(), visitor().token)
            desk.notes.pop("store_error", None)
        except StoreError as error:
            logger.warning("Progress could not be read: %s", error)
            desk.notes["store_error"] = error
    return desk.progress


def _send(show: Callable[[Progress], object], write: Callable[..., object], *arguments: object) -> None:
    this = visitor()
    outbox.send(Change(this.token, lambda: write(store(), this.token, *arguments), show))
    this.progress = None


def _stored() -> ModuleType:
    return import_module("toolcall_lab.classroom.progress")
