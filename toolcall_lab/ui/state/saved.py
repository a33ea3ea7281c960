"""The visitor's progress. If the database fails, the work waits in memory and the page says so."""

import logging
import time
from collections.abc import Callable, Collection
from copy import deepcopy
from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from toolcall_lab.classroom.errors import StoreError
from toolcall_lab.classroom.outbox import Change, Outbox
from toolcall_lab.classroom.records import Progress
from toolcall_lab.course.lessons import syllabus
from toolcall_lab.host import host
from toolcall_lab.ui.state.visitor import Place, current_visitor, t

if TYPE_CHECKING:
    from toolcall_lab.classroom.store import Store

SEEN_EVERY_SECONDS = 60

outbox = Outbox()
logger = logging.getLogger(__name__)


def database() -> "Store":
    """May raise StoreError."""
    from toolcall_lab.classroom.store import open_store

    return open_store(host().settings.get("DATABASE_URL"))


def progress() -> Progress:
    """Read once for each rerun, since another browser may have added to it."""
    visitor = current_visitor()
    if visitor.progress is None:
        waiting = outbox.waiting(visitor.token)  # Before the read, so that a change is in one or the other.
        visitor.progress = deepcopy(_read()) if waiting else _read()
        for change in waiting:
            change.show(visitor.progress)
    return visitor.progress


def completed() -> frozenset[str]:
    return progress().completed(syllabus())


def answer(lesson: str, question: str, choice: str) -> None:
    from toolcall_lab.classroom.progress import save_answer

    def show(now: Progress) -> None:
        now.answers.setdefault(f"{lesson}/{question}", choice)

    _send(show, save_answer, lesson, question, choice)


def draft(lesson: str, code: str, replacing: Collection[str]) -> None:
    from toolcall_lab.classroom.progress import save_code

    code = code.replace("\0", "")

    def show(now: Progress) -> None:
        if lesson not in now.code or now.code[lesson] in replacing:
            now.code[lesson] = code

    _send(show, save_code, lesson, code, replacing)


def attempt(lesson: str, passed: bool) -> None:
    from toolcall_lab.classroom.progress import record_attempt

    _send(
        lambda now: now.passed.update([lesson] if passed else []),
        record_attempt,
        lesson,
        passed,
    )


def reach(milestone: str) -> None:
    if milestone not in progress().milestones:
        from toolcall_lab.classroom.progress import reach_milestone

        _send(lambda now: now.milestones.add(milestone), reach_milestone, milestone)


def visit(lesson: str) -> None:
    if progress().last_lesson != lesson:
        from toolcall_lab.classroom.progress import note_visit

        _send(lambda now: setattr(now, "last_lesson", lesson), note_visit, lesson)


def note_activity() -> None:
    known = current_visitor().browser.progress  # As last read, since this is not worth a read.
    if known.last_seen and time.time() - known.last_seen > SEEN_EVERY_SECONDS:
        known.last_seen = time.time()
        from toolcall_lab.classroom.progress import note_visit

        _send(lambda now: setattr(now, "last_seen", time.time()), note_visit)


def reset() -> None:
    from toolcall_lab.classroom.progress import reset_progress

    _send(lambda now: vars(now).update(vars(Progress())), reset_progress)
    current_visitor().browser.shelf.clear()
    current_visitor().place = Place()


def draw_problem() -> None:
    visitor = current_visitor()
    progress()
    if problem := visitor.browser.store_error or (outbox.waiting(visitor.token) and outbox.problem):
        st.warning(f"{problem.message(visitor.language)} {t('app.not_saved')}")
    elif refusal := visitor.browser.refusal:
        st.warning(refusal.message(visitor.language))
        visitor.browser.refusal = None


def _read() -> Progress:
    browser = current_visitor().browser
    # An unreachable server takes seconds to fail. While the outbox is trying it, pages need not.
    if not (outbox.problem and browser.store_error):
        try:
            from toolcall_lab.classroom.progress import load_progress

            browser.progress = load_progress(database(), current_visitor().token)
            browser.store_error = None
        except StoreError as error:
            logger.warning("Progress could not be read: %s", error)
            browser.store_error = error
    return browser.progress


def _send(show: Callable[[Progress], object], write: Callable[..., object], *arguments: object) -> None:
    visitor = current_visitor()
    refused = partial(setattr, visitor.browser, "refusal")
    outbox.send(Change(visitor.token, lambda: write(database(), visitor.token, *arguments), show, refused))
    visitor.progress = None
