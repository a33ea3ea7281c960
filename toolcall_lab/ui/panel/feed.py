"""A run's rows, sent live over a websocket of their own, so that no script runs while a model writes.

`static/page.js` patches them into the panel, and has the panel drawn again once the run is at rest.
"""

import asyncio
import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from weakref import WeakValueDictionary

from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui.state.browser import ShownRuns

PATH = "/lab-feed/"
FRAME_SECONDS = 0.025  # Events that come faster are drawn together.

Places = dict[str, list[str]]  # The rows of each part of the panel.

_feeds: WeakValueDictionary[str, "Feed"] = WeakValueDictionary()


class Feed:
    """Reads each log once, however long the run. It lasts as long as the tab that drew it holds it."""

    def __init__(
        self,
        shown: ShownRuns,
        runs: Sequence[Transcript],
        paint: Callable[[Sequence[Transcript]], Places],
    ) -> None:
        self.drawn = paint(runs)
        self._seen, self._logs, self._runs, self._paint = shown.seen, shown.logs, runs, paint
        self._name = secrets.token_urlsafe(24)  # Whoever knows it may read the run, once.
        _feeds[self._name] = self

    @property
    def path(self) -> str:
        return PATH + self._name

    async def send_to(self, socket: WebSocket) -> None:
        loop, grew = asyncio.get_running_loop(), asyncio.Event()

        def wake() -> None:
            if not grew.is_set():
                with suppress(RuntimeError):  # The app is shutting down.
                    loop.call_soon_threadsafe(grew.set)

        self._seen.set()
        for log in self._logs:
            log.listeners.add(wake)
        try:
            while True:
                grew.clear()
                began = time.monotonic()
                if changes := self._changes():
                    await socket.send_json(changes)
                if all(run.ending for run in self._runs):
                    return
                # A long conversation is drawn less often, so that it cannot hold up other visitors.
                await asyncio.sleep(FRAME_SECONDS + 4 * min(time.monotonic() - began, 0.1))
                await grew.wait()
        finally:
            for log in self._logs:
                log.listeners.discard(wake)

    def _changes(self) -> dict[str, object]:
        """For each place that differs: its number of rows, and the rows that are new."""
        for run, log in zip(self._runs, self._logs, strict=True):
            run.extend(log.since(run.event_count))
        before, self.drawn = self.drawn, self._paint(self._runs)
        return {
            place: [
                len(rows),
                {at: row for at, row in enumerate(rows) if [row] != before[place][at : at + 1]},
            ]
            for place, rows in self.drawn.items()
            if rows != before[place]
        }


async def _serve(socket: WebSocket) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # The page has gone.
        if feed := _feeds.pop(socket.path_params["name"], None):
            await socket.accept()
            sending, leaving = (
                asyncio.create_task(feed.send_to(socket)),
                asyncio.create_task(socket.receive()),
            )
            await asyncio.wait([sending, leaving], return_when=asyncio.FIRST_COMPLETED)
            leaving.cancel()
            if not sending.cancel():
                sending.result()
        await socket.close()


ROUTES = [WebSocketRoute(PATH + "{name}", _serve)]
