"""Writes that the database refused. They are kept and tried again, whether or not a page is still open."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from toolcall_lab.classroom.errors import Refused, StoreError
from toolcall_lab.classroom.records import Progress

RETRY_SECONDS = 1.0
MAX_WAITING = 50_000

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Change:
    token: str = field(repr=False)
    write: Callable[[], object]
    show: Callable[[Progress], object]  # Applies it to what was read, for as long as it is unwritten.
    refused: Callable[[Refused], object] = lambda refusal: None


class Outbox:
    def __init__(self) -> None:
        self.problem: StoreError | None = None  # Why the last write failed.
        self._waiting: deque[Change] = deque()
        self._lock = threading.Lock()

    def send(self, change: Change) -> None:
        """While anything waits, a change joins the line at once, so that no page waits as well."""
        if not self._waiting and self._write(change):
            return
        with self._lock:
            if not self._waiting:
                threading.Thread(target=self._keep_trying, daemon=True, name="outbox").start()
            if len(self._waiting) < MAX_WAITING:
                self._waiting.append(change)

    def waiting(self, token: str) -> list[Change]:
        with self._lock:
            return [change for change in self._waiting if change.token == token]

    def _write(self, change: Change) -> bool:
        try:
            change.write()
        except Refused as refusal:  # Trying again would not help.
            logger.warning("Progress was refused: %s", refusal)
            change.refused(refusal)
        except StoreError as error:
            if not self.problem:
                logger.warning("Progress is waiting to be saved: %s", error)
            self.problem = error
            return False
        self.problem = None
        return True

    def _keep_trying(self) -> None:
        while True:
            with self._lock:
                change = self._waiting[0]
            while not self._write(change):
                time.sleep(RETRY_SECONDS)
            with self._lock:
                self._waiting.popleft()
                if not self._waiting:
                    return
