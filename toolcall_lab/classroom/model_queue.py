"""First come, first served at the shared model, across processes.

Each caller takes a ticket, and the oldest `slots` tickets may use the model. A ticket is a lease that its
process keeps renewing, so a dead process's ticket lapses. A learner holds one ticket at a time.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import Connection, delete, insert, select, update

from toolcall_lab.classroom.errors import StoreError
from toolcall_lab.classroom.membership import require_seat
from toolcall_lab.classroom.store import Store
from toolcall_lab.classroom.tables import tickets

LEASE_SECONDS = 20.0
POLL_SECONDS = 0.1


@contextmanager
def model_slot(
    store: Store, token: str, slots: int, *, on_wait: Callable[[int], None], cancelled: Callable[[], bool]
) -> Iterator[bool]:
    """Wait for a slot and hold it for the block. Yields False, with no slot, if `cancelled` ended the wait.

    `on_wait` is told each new place in the queue, where 1 is next.
    """
    if slots < 1:
        raise ValueError("The model needs at least one slot.")
    with store.read() as db:
        seat = require_seat(db, token)
    ticket = _Ticket(store, holder=f"learner {seat.learner_id}" if seat.learner_id else "instructor")
    try:
        yield _wait(ticket, slots, on_wait, cancelled)
    finally:
        ticket.give_up()


def _wait(
    ticket: "_Ticket", slots: int, on_wait: Callable[[int], None], cancelled: Callable[[], bool]
) -> bool:
    told = None
    while not cancelled():
        ahead, in_queue = ticket.line_up()
        if in_queue and ahead < slots:
            return True
        place = max(1, ahead - slots + 1)
        if place != told:
            on_wait(place)
            told = place
        # Those far back ask less often, which keeps a long queue cheap.
        time.sleep(POLL_SECONDS * min(place, 10))
    return False


class _Ticket:
    def __init__(self, store: Store, holder: str) -> None:
        self._store = store
        self._holder = holder
        self._id: int | None = None
        self._given_up = threading.Event()
        threading.Thread(target=self._keep_renewing, name="model-queue-lease", daemon=True).start()

    def line_up(self) -> tuple[int, bool]:
        """Join the queue if need be. Returns how many are ahead, and whether this ticket is in the queue.

        It stays outside, behind everyone, while the same learner holds another.
        """
        with self._store.read() as db:
            queue = db.execute(select(tickets).order_by(tickets.c.id)).all()
        lapsed = any(row.expires_at <= self._store.now() for row in queue)
        if lapsed or all(row.holder != self._holder for row in queue):
            with self._store.write() as db:
                self._join(db)
                queue = db.execute(select(tickets).order_by(tickets.c.id)).all()
        ids = [row.id for row in queue]
        return (ids.index(self._id), True) if self._id in ids else (len(ids), False)

    def give_up(self) -> None:
        self._given_up.set()
        # If this fails the lease lapses, and the caller keeps the reply it has paid for.
        with suppress(StoreError), self._store.write() as db:
            db.execute(delete(tickets).filter_by(id=self._id))

    def _join(self, db: Connection) -> None:
        now = self._store.now()
        db.execute(delete(tickets).where(tickets.c.expires_at <= now))
        if db.scalar(select(tickets.c.id).filter_by(holder=self._holder)) is None:
            taken = insert(tickets).values(holder=self._holder, expires_at=now + LEASE_SECONDS)
            self._id = db.scalar(taken.returning(tickets.c.id))

    def _keep_renewing(self) -> None:
        while not self._given_up.wait(LEASE_SECONDS / 4):
            # A lease outlasts a few failed renewals.
            with suppress(StoreError), self._store.write() as db:
                expires_at = self._store.now() + LEASE_SECONDS
                db.execute(update(tickets).filter_by(id=self._id).values(expires_at=expires_at))
