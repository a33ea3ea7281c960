"""What every source of replies has in common."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from toolcall_lab.trace.events import Event, SourceKind

if TYPE_CHECKING:
    import httpx2


class Stopped(Exception):
    """The run has ended, so the work that was under way is abandoned."""


class Caller:
    """The run on whose behalf a request is made."""

    def __init__(self, report: Callable[[Event], object], *, forked: bool = False) -> None:
        self.report = report
        self.forked = forked
        self._stopped = threading.Event()
        self._on_stop: list[Callable[[], None]] = []

    @property
    def stopped(self) -> bool:
        return self._stopped.is_set()

    def stop(self) -> None:
        self._stopped.set()
        callbacks, self._on_stop = self._on_stop, []
        for callback in callbacks:
            callback()

    def on_stop(self, callback: Callable[[], None]) -> None:
        self._on_stop.append(callback)
        if self._stopped.is_set():
            callback()

    def sleep(self, seconds: float = 0) -> None:
        """Wait, and raise as soon as the run is stopped."""
        if self._stopped.wait(seconds):
            raise Stopped


class Server(Protocol):
    def send(self, body: bytes, caller: Caller) -> "httpx2.Response":
        """Answer a Chat Completions request. The response's body may still be on its way."""


@dataclass(frozen=True)
class Source:
    kind: SourceKind
    model: str
    server: Server
    stream: bool = True
    extra_body: Mapping[str, object] = field(default_factory=dict)
    secret: str = field(default="", repr=False)  # Struck from whatever the server echoes.
    slots: int = 1
