"""The visitor's seat, and acting on the class. Outside class mode nothing here touches the database."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from typing import TYPE_CHECKING

import streamlit as st

from toolcall_lab.classroom.errors import Refused, StoreError
from toolcall_lab.classroom.records import Seat
from toolcall_lab.course.lessons import Lesson, load_lessons
from toolcall_lab.course.polls import positions, runs_before, telling_runs
from toolcall_lab.host import host
from toolcall_lab.sandbox.turns import asked_by
from toolcall_lab.settings.endpoint import is_loopback
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.state import saved
from toolcall_lab.ui.state.visitor import current_visitor

if TYPE_CHECKING:
    from toolcall_lab.classroom.room import Room, RoomCache

logger = logging.getLogger(__name__)


def room() -> "Room":
    return room_cache().get()


def seat() -> Seat | None:
    return room().seat(current_visitor().token) if host().teaching_class else None


def poll_stage(lesson: str, question: str) -> str | None:
    mine = seat()
    return mine.polls.get(f"{lesson}/{question}") if mine else None


def is_held(lesson: str, question: str) -> bool:
    return poll_stage(lesson, question) in ("voting", "running")


def polls(*stages: str) -> list[tuple[Lesson, str]]:
    """The questions at these stages, or at any, in the order of the course."""
    if not ((mine := seat()) and mine.polls):
        return []
    return [
        (lesson, question)
        for lesson in load_lessons(current_visitor().language).values()
        for question in positions(lesson)
        if (stage := mine.polls.get(f"{lesson.slug}/{question}")) and (not stages or stage in stages)
    ]


def held_here() -> list[str]:
    return [name for lesson, name in polls("voting", "running") if lesson.slug == current_visitor().page]


def votes_owed() -> list[tuple[Lesson, str]]:
    """The held predictions that this learner has yet to make. Anything further on might tell the answer."""
    mine, page = seat(), current_visitor().page
    if mine is None or mine.is_instructor:
        return []
    # Where the class has a poll, one that was left open in another lesson must not stand in its way.
    has_poll = any(lesson.slug == page for lesson, _ in polls())
    return [
        (lesson, question)
        for lesson, question in polls("voting")
        if question in lesson.predicted_runs
        and (lesson.slug == page or not has_poll)
        and f"{lesson.slug}/{question}" not in saved.progress().answers
    ]


def waits_for_vote(scenario: str) -> bool:
    """Whether a run might give away a question that the class is voting on. One's own has no scenario."""
    if not (voting := polls("voting")):
        return False
    return any(scenario in telling_runs(*poll) for poll in voting) or any(
        scenario not in runs_before(*poll) for poll in votes_owed()
    )


def votes_ended_by(scenario: str) -> list[str]:
    """The instructor ends a vote by pressing its run, and only beside the question."""
    mine, page = seat(), current_visitor().page
    return [
        question
        for lesson, question in (polls("voting") if mine and mine.is_instructor else [])
        if lesson.slug == page and scenario in lesson.predicted_runs.get(question, ())
    ]


def change(operation: Callable[..., object], *arguments: object, **named: object) -> None:
    """Call a function of the store as this visitor, so that the rerun already shows what it did."""
    operation(saved.database(), current_visitor().token, *arguments, **named)
    room_cache().refresh()


def act(operation: Callable[..., object], *arguments: object) -> None:
    """`change`, as a button's callback."""
    with explained(st.toast):
        change(operation, *arguments)


@contextmanager
def explained(show: Callable[[str], object] = st.error) -> Iterator[None]:
    try:
        yield
    except (Refused, StoreError) as error:
        if isinstance(error, StoreError):
            logger.warning("The class could not be read or changed: %s", error)
        show(plain(error.message(current_visitor().language)))


def address() -> str | None:
    return peer_address(st.context.ip_address, st.context.headers)


def own_share_of_the_sandbox() -> AbstractContextManager[None]:
    from toolcall_lab.classroom.guesses import network_of

    return asked_by(network_of(address()))


def peer_address(peer: str | None, headers: Mapping[str, str]) -> str | None:
    """uvicorn has read a trusted proxy's X-Forwarded-For. Streamlit gives None for a loopback peer."""
    return headers.get("x-real-ip", peer) if peer is None or is_loopback(peer) else peer


@cache
def room_cache() -> "RoomCache":
    from toolcall_lab.classroom.room import RoomCache

    return RoomCache(saved.database)
