"""The visitor's seat, and acting on the class. Outside class mode nothing here touches the database."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

import streamlit as st

from toolcall_lab.classroom.errors import Refused, StoreError
from toolcall_lab.classroom.records import Seat
from toolcall_lab.course.lessons import load_lessons
from toolcall_lab.host import host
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


def vote_before(scenario: str) -> str | None:
    """The question on this page that the class is voting on, if this scenario would give it away."""
    visitor = current_visitor()
    lesson = load_lessons(visitor.language).get(visitor.page)
    if lesson is None or seat() is None:
        return None
    asked = [name for name, runs in lesson.predicted_runs.items() if scenario in runs]
    return next((name for name in asked if poll_stage(lesson.slug, name) == "voting"), None)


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


def peer_address(peer: str | None, headers: Mapping[str, str]) -> str | None:
    """Only a proxy on this machine may say who is behind it. Streamlit gives None for a loopback peer."""
    return headers.get("x-real-ip", peer) if peer is None or is_loopback(peer) else peer


@cache
def room_cache() -> "RoomCache":
    from toolcall_lab.classroom.room import RoomCache

    return RoomCache(saved.database)
