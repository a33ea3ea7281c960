"""The append-only list of a run's events. One side writes; any number of readers follow."""

import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from toolcall_lab.trace.events import Ended, Event, Paused, Resumed


class EventLog:
    def __init__(self, earlier: Sequence[Event] = ()) -> None:
        self._events = list(earlier)
        self._grew = threading.Condition()
        self._origin = time.monotonic() - (earlier[-1].at if earlier else 0)

    def __len__(self) -> int:
        return len(self._events)

    @property
    def last(self) -> Event | None:
        return self._events[-1] if self._events else None

    @property
    def ended(self) -> bool:
        return isinstance(self.last, Ended)

    @property
    def busy(self) -> bool:
        """More events will come without anybody's help."""
        return not isinstance(self.last, Ended | Paused)

    def append(self, event: Event) -> bool:
        """Add an event, unless the run has ended: a stopped run cannot turn into an answered one."""
        with self._grew:
            last = self.last
            if isinstance(last, Ended):
                return False
            if isinstance(last, Paused):
                if not isinstance(event, Resumed | Ended):
                    return False
                self._origin = time.monotonic() - last.at
            self._events.append(replace(event, at=round(time.monotonic() - self._origin, 4)))
            self._grew.notify_all()
            return True

    def since(self, count: int = 0) -> list[Event]:
        return self._events[count:]

    def wait(self, count: int, timeout: float | None = None) -> None:
        """Block until the log holds more than `count` events."""
        with self._grew:
            self._grew.wait_for(lambda: len(self._events) > count, timeout)

    def follow(self, count: int = 0) -> Iterator[Event]:
        """Yield events as they come, until the run ends or pauses."""
        while self.busy or count < len(self):
            self.wait(count, timeout=0.5)
            events = self.since(count)
            count += len(events)
            yield from events
