"""The append-only list of a run's events. One side writes; any number of readers follow."""

import json
import math
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from toolcall_lab.settings.secrets import Secrets
from toolcall_lab.trace.events import MAX_TRACE_MEGABYTES, Ended, Event, Paused, Reply, Request, Resumed
from toolcall_lab.trace.masking import Masking
from toolcall_lab.trace.sharing import MAX_ITEMS, NOTHING_SENT, SharedRequest, items_counted, steps

MAX_WEIGHT = (
    MAX_TRACE_MEGABYTES * 10**6 * 0.95
)  # The rest is for the start, the tools' schemas and the ending.
EVENT_BYTES, STEP_BYTES = 200, 50
CALL_BYTES = 4_000  # Far more than it takes, so that the count of calls is bounded too.


class EventLog:
    """Every page, file and summary reads a log, so what is masked here is masked in all of them."""

    def __init__(self, earlier: Sequence[Event] = (), secrets: Secrets | None = None) -> None:
        self.masking = Masking(secrets or Secrets())
        self._events = list(earlier)
        self._request = NOTHING_SENT
        self.weight = sum(map(self._weigh, earlier))
        self._grew = threading.Condition()
        self.listeners: set[Callable[[], object]] = set()  # Told of each event, in the writer's thread.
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
            return not self.ended and all(map(self._add, self.masking.masked(event)))

    def _add(self, event: Event) -> bool:
        last = self.last
        if isinstance(last, Paused):
            if not isinstance(event, Resumed | Ended):
                return False
            self._origin = time.monotonic() - last.at
        self.weight += self._weigh(event)
        is_full = self.weight > MAX_WEIGHT and not isinstance(event, Ended)
        event = Ended("limit", "trace_size") if is_full else event
        at = round(time.monotonic() - self._origin, 4)
        self._events.append(
            event.changed(at=at) if isinstance(event, SharedRequest) else replace(event, at=at)
        )
        self._grew.notify_all()
        for listener in self.listeners.copy():
            listener()
        return not is_full

    def _weigh(self, event: Event) -> int:
        """A shared request weighs what is new in it, or its part of MAX_ITEMS if that is more."""
        if not isinstance(event, SharedRequest):
            return _weight(event)
        before, self._request = self._request, event
        pieces = steps(before.pieces.items(), event.pieces.items())
        said = steps(before.messages, event.messages)
        made = [*pieces, *said]
        written = [step if isinstance(step, str) else repr(step) for step in made]
        written.append(event.tool_choice if event.tools == before.tools else repr(event.tools))
        repeated = math.ceil((items_counted(pieces) + items_counted(said)) * MAX_WEIGHT / MAX_ITEMS)
        return max(_size(written) + CALL_BYTES + STEP_BYTES * len(made), repeated)

    def keeping(self, events: Sequence[Event]) -> "EventLog":
        """A log of some of these events, on the same clock."""
        log = EventLog(events)
        log._origin = self._origin
        return log

    def reopened(self) -> "EventLog":
        """A log that goes on where this one ended, on the same clock."""
        log = EventLog()
        log._events, log.weight, log._origin = self._events[:-1], self.weight, self._origin
        log.masking, log._request = self.masking, self._request
        return log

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


def _weight(event: Event) -> int:
    """At least the bytes that the event takes in a trace file."""
    texts = [value for name in event.__slots__ if isinstance(value := getattr(event, name), str)]
    size = _size(texts)
    if isinstance(event, Request):  # Its messages and tools say again what its body says.
        return 2 * size + CALL_BYTES + EVENT_BYTES * len(event.messages)
    if isinstance(event, Reply):
        details = [repr(call) for call in (*event.calls, *event.provider_calls)]
        return size + 2 * len(json.dumps(details)) + CALL_BYTES * len(details) + EVENT_BYTES
    return size + EVENT_BYTES


def _size(texts: list[str]) -> int:
    return len(json.dumps(texts, ensure_ascii=False).encode(errors="surrogatepass"))
