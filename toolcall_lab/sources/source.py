"""What every source of replies has in common."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from toolcall_lab.settings.endpoint import FormatName
from toolcall_lab.trace.events import Event, Request, SourceKind

if TYPE_CHECKING:
    import httpx2


class Cancelled(Exception):
    """The run has ended, so the work that was under way is abandoned."""


class RequestContext:
    """Ties a request to the run that it is made for: events go up, and cancellation comes down."""

    def __init__(self, report: Callable[[Event], object], *, forked: bool = False) -> None:
        self.report = report
        self.forked = forked
        self._cancelled = threading.Event()
        self._on_cancel: list[Callable[[], None]] = []

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def cancel(self) -> None:
        self._cancelled.set()
        callbacks, self._on_cancel = self._on_cancel, []
        for callback in callbacks:
            callback()

    def on_cancel(self, callback: Callable[[], None]) -> None:
        self._on_cancel.append(callback)
        if self.cancelled:
            callback()

    def raise_if_cancelled(self) -> None:
        if self.cancelled:
            raise Cancelled

    def wait(self, seconds: float) -> None:
        """Raises Cancelled as soon as the run ends."""
        if seconds:
            self._cancelled.wait(seconds)
        self.raise_if_cancelled()


class Server(Protocol):
    def send(self, request: Request, context: RequestContext) -> "httpx2.Response":
        """Answer in the request's format. The response's body may still be on its way."""


@dataclass(frozen=True)
class Source:
    kind: SourceKind
    model: str
    server: Server
    stream: bool = True
    extra_body: Mapping[str, object] = field(default_factory=dict)
    secret: str = field(default="", repr=False)  # The server's key, for the run's log to mask.
    identity: str = ""  # A digest of the server, and of the settings that shape its replies.
    slots: int = 1
    format: FormatName = "chat"
    temperature: float | None = None
    reply_tokens: int | None = None
    guard_language: str | None = None  # A recording fits only the guards' words that it was made with.
