"""Every seat in the class at once. A process reads this once a second, however many pages ask."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from sqlalchemy import select

from toolcall_lab.classroom.errors import StoreError
from toolcall_lab.classroom.identity import digest
from toolcall_lab.classroom.membership import ALL_SEATS, poll_stages, seat_of
from toolcall_lab.classroom.records import Seat
from toolcall_lab.classroom.store import Store
from toolcall_lab.classroom.tables import reservations

FRESH_SECONDS = 1.0

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Room:
    """Good for deciding what to draw. Whatever acts or spends checks the token against the database."""

    seats: dict[str, Seat] = field(default_factory=dict)  # by token hash
    unspent: dict[str, tuple[int, str]] = field(default_factory=dict)

    def seat(self, token: str) -> Seat | None:
        return self.seats.get(digest(token))

    def tighter_budget(self, token: str) -> tuple[int, str]:
        """Its tokens, and "own" or "class". Calls under way are left out: most of their charge comes back."""
        return self.unspent.get(digest(token), (0, "class"))

    def tokens_left(self, token: str) -> int:
        return self.tighter_budget(token)[0]


def load_room(store: Store) -> Room:
    room = Room()
    with store.read() as db:
        polls, under_way = poll_stages(db), db.execute(select(reservations)).all()
        rows = db.execute(ALL_SEATS).all()
    reserved = sum(call.tokens for call in under_way)
    for row in rows:
        left = max(0, row.class_budget - row.tokens_spent + reserved), "class"
        if row.instructor_of is None:
            own = sum(call.tokens for call in under_way if call.learner_id == row.learner_id)
            left = min(left, (max(0, row.learner_budget - row.learner_spent + own), "own"))
        room.seats[row.token_hash], room.unspent[row.token_hash] = seat_of(row, polls), left
    return room


class RoomCache:
    """While the database is slow or down, it answers with the last room that it read."""

    def __init__(self, store: Callable[[], Store]) -> None:
        self._store = store
        self._room: Room | None = None
        self._stale_at = 0.0
        self._reading = threading.Lock()

    def peek(self) -> Room | None:
        """Never waits. None if it is this caller's turn to read."""
        return self._room if time.monotonic() < self._stale_at or self._reading.locked() else None

    def get(self) -> Room:
        if self.peek() is None:
            self.refresh()
        return self._room or Room()

    def refresh(self) -> None:
        asked_at = time.monotonic()
        with self._reading:
            if self._stale_at - FRESH_SECONDS > asked_at:
                return  # Someone else began a read after this one was asked for.
            begun_at = time.monotonic()
            try:
                self._room = load_room(self._store())
            except StoreError as error:
                logger.warning("The class could not be read: %s", error)
            self._stale_at = begun_at + FRESH_SECONDS
