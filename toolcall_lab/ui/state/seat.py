"""The visitor's seat, and acting on the class. Outside class mode nothing here touches the database."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

import streamlit as st

from toolcall_lab.classroom.errors import Refused, StoreError
from toolcall_lab.classroom.records import Seat
from toolcall_lab.host import host
from toolcall_lab.settings.endpoint import is_loopback
from toolcall_lab.ui import store
from toolcall_lab.ui.state import saved
from toolcall_lab.ui.state.visitor import current_visitor
from toolcall_lab.ui.widgets.markup import plain

if TYPE_CHECKING:
    from toolcall_lab.classroom.room import Room, RoomCache

logger = logging.getLogger(__name__)


def room() -> "Room":
    return room_cache().get()


def seat() -> Seat | None:
    return room().seat(current_visitor().token) if host().teaching_class else None


def is_held(lesson: str, question: str) -> bool:
    mine = seat()
    if mine is None or f"{lesson}/{question}" not in mine.held:
        return False
    current_visitor().browser.notes.setdefault("class_seen_held", set()).add((lesson, question))
    return True


def was_held(lesson: str, question: str) -> bool:
    """Someone who waited for the reveal gets the explanation with it, even before they run anything."""
    return (lesson, question) in current_visitor().browser.notes.get("class_seen_held", ())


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
    return store.room.RoomCache(saved.database)
