"""A websocket beside Streamlit's, so that no script runs between a press of Run and the end of the run.

The page sends the name on a ticket, and gets the rows of the run that it opens. `static/page.js` patches them
into the panel, and has the panel drawn again once the run is at rest.
"""

import asyncio
import secrets
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui.state.shelf import KeptRun

PATH = "/lab-feed"
FRAME_SECONDS = 0.025  # Events that come faster are drawn together.
FRAMES_A_SECOND = 200  # For all feeds together, so that a crowd's runs get the processor.

Places = dict[str, list[str]]  # The rows of each part of the panel.

_tickets: WeakValueDictionary[str, "Ticket"] = WeakValueDictionary()
# One queue: when a whole class presses Run, every first row goes out before the first graph begins.
_opener = ThreadPoolExecutor(1, "feed")
_sending: set[WebSocket] = set()


@dataclass
class Feed:
    """Reads each log once, however long the run."""

    shown: KeptRun
    paint: Callable[[Sequence[Transcript]], Places]
    query: str | None = None  # For the address bar.

    def __post_init__(self) -> None:
        self._runs = [Transcript() for _ in self.shown.logs]
        self._drawn: Places = {}

    async def send_to(self, socket: WebSocket, name: str) -> None:
        loop, grew, at_rest = asyncio.get_running_loop(), asyncio.Event(), asyncio.Event()

        def wake() -> None:
            with suppress(RuntimeError):  # The app is shutting down.
                if not grew.is_set():
                    loop.call_soon_threadsafe(grew.set)
                if not self.shown.busy:
                    loop.call_soon_threadsafe(at_rest.set)

        _sending.add(socket)
        for log in self.shown.logs:
            log.listeners.add(wake)
        try:
            await socket.send_json({"name": name, "places": self._changes(), "query": self.query})
            _opener.submit(self.shown.seen.set)
            rest_until = 0.0
            while not all(run.ending for run in self._runs):
                await grew.wait()
                if (early := rest_until - time.monotonic()) > 0:
                    with suppress(TimeoutError):
                        async with asyncio.timeout(early):
                            await at_rest.wait()
                grew.clear()
                began = time.thread_time()
                changes = self._changes()
                frame = max(FRAME_SECONDS, len(_sending) / FRAMES_A_SECOND)
                # A long conversation is drawn less often, so that it cannot hold up other visitors.
                rest_until = time.monotonic() + frame + 4 * (time.thread_time() - began)
                if changes:
                    await socket.send_json({"name": name, "places": changes})
        finally:
            _sending.discard(socket)
            for log in self.shown.logs:
                log.listeners.discard(wake)

    def _changes(self) -> dict[str, object]:
        """For each place that differs: its number of rows, and the rows that are new."""
        for run, log in zip(self._runs, self.shown.logs, strict=True):
            run.extend(log.since(run.event_count))
        before, self._drawn = self._drawn, self.paint(self._runs)
        return {
            place: [
                len(rows),
                {at: row for at, row in enumerate(rows) if [row] != before.get(place, [])[at : at + 1]},
            ]
            for place, rows in self._drawn.items()
            if rows != before.get(place)
        }


@dataclass(eq=False)
class Ticket:
    """It lasts as long as the tab that drew it holds it. Whoever knows its name may use it."""

    open: Callable[[], Feed | None]  # None has the panel drawn again instead.
    name: str = field(default_factory=lambda: secrets.token_urlsafe(24))

    def __post_init__(self) -> None:
        _tickets[self.name] = self


async def _honour(ticket: Ticket, socket: WebSocket) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # The page has gone.
        try:
            if feed := await asyncio.wrap_future(_opener.submit(ticket.open)):
                await feed.send_to(socket, ticket.name)
        except Exception:
            await socket.close()  # The page then goes through Streamlit, which reports the error.
            raise
        await socket.send_json({"name": ticket.name, "done": True})


async def _serve(socket: WebSocket) -> None:
    sending: asyncio.Task[None] | None = None
    await socket.accept()
    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            if sending:
                sending.cancel()
            if not (ticket := _tickets.get(message.get("text") or "")):
                return await socket.close()
            sending = asyncio.create_task(_honour(ticket, socket))
    finally:
        if sending:
            sending.cancel()


ROUTES = [WebSocketRoute(PATH, _serve)]
