"""One reply for identical requests, so that two loops never differ through sampling alone."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace

import httpx2

from toolcall_lab.sources.source import RequestContext, Server, Source
from toolcall_lab.trace.events import Request

POLL_SECONDS = 0.1


def with_same_replies(source: Source) -> Source:
    """Scripts and recordings already answer the same request in the same way."""
    return replace(source, server=SameReplyServer(source.server)) if source.kind == "live" else source


class SameReplyServer:
    """Whichever run asks first starts the fetch; both then follow the same bytes as they arrive."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._fetches: dict[str, _Fetch] = {}
        self._lock = threading.Lock()

    def send(self, request: Request, context: RequestContext) -> httpx2.Response:
        with self._lock:
            fetch = self._fetches.get(request.body)
            if fetch is None or not fetch.join(context):
                fetch = self._fetches[request.body] = _Fetch(self._server, request, context.forked)
                fetch.join(context)
        return fetch.response_for(context)


class _Listening(httpx2.SyncByteStream):
    def __init__(self, pieces: Iterator[bytes], on_close: Callable[[], None]) -> None:
        self._pieces, self._on_close = pieces, on_close

    def __iter__(self) -> Iterator[bytes]:
        return self._pieces

    def close(self) -> None:
        self._on_close()


class _Fetch:
    """Runs in a thread of its own, so that it outlives the run that began it if the other still listens."""

    def __init__(self, server: Server, request: Request, forked: bool) -> None:
        self._listeners: list[RequestContext] = []
        self._upstream = RequestContext(
            lambda event: [context.report(event) for context in self._listeners], forked=forked
        )
        self._thread = threading.Thread(target=self._fetch, args=(server, request), daemon=True)
        self._changed = threading.Condition()
        self._status: int | None = None
        self._pieces: list[bytes] = []
        self._error: Exception | None = None
        self._done = False
        self._whole = self._abandoned = False

    def join(self, context: RequestContext) -> bool:
        """False if everybody left before the reply was whole."""
        with self._changed:
            if self._abandoned:
                return False
            self._listeners = [*self._listeners, context]
        if self._thread.ident is None:
            self._thread.start()
        context.on_cancel(lambda: self._leave(context))
        return True

    def response_for(self, context: RequestContext) -> httpx2.Response:
        pieces = self._follow(context)
        next(pieces)
        assert self._status
        return httpx2.Response(
            self._status, stream=_Listening(pieces, lambda: self._finish_listening(context))
        )

    def _finish_listening(self, context: RequestContext) -> None:
        # A server may leave its connection open after the reply. A run that read on to its end knows.
        self._whole |= not context.cancelled

    def _leave(self, context: RequestContext) -> None:
        with self._changed:
            self._listeners = [listener for listener in self._listeners if listener is not context]
            if self._listeners or self._done:
                return
            self._abandoned = not self._whole
        self._upstream.cancel()

    def _fetch(self, server: Server, request: Request) -> None:
        try:
            with closing(server.send(request, self._upstream)) as response:
                self._status = response.status_code
                self._publish(b"")  # Tells the listeners that the status is in.
                for piece in response.iter_bytes():
                    self._upstream.raise_if_cancelled()
                    self._publish(piece)
        except Exception as error:
            self._error = error
        with self._changed:
            self._done = True
            self._changed.notify_all()

    def _publish(self, piece: bytes) -> None:
        with self._changed:
            self._pieces.append(piece)
            self._changed.notify_all()

    def _follow(self, context: RequestContext) -> Iterator[bytes]:
        seen = 0
        while True:
            with self._changed:
                if len(self._pieces) == seen and not self._done:
                    self._changed.wait(POLL_SECONDS)
                fresh, done = self._pieces[seen:], self._done
            context.raise_if_cancelled()
            seen += len(fresh)
            yield from fresh
            if done:
                break
        if self._error:
            raise self._error
