"""A loopback port, served by a thread that has ended by the time the port is given up.

Python ends a daemon thread wherever it is at exit. Inside an event loop's C code, that can be a crash.
"""

import asyncio
import logging
import re
import socket
import threading
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast
from weakref import WeakSet

import uvicorn
from starlette.types import ASGIApp
from uvicorn.server import ServerState

Forwarder = Callable[[asyncio.StreamReader, asyncio.StreamWriter], Awaitable[None]]

TARGETS_START = re.compile(rb"[^ ]* (.)", re.DOTALL)
MAX_METHOD_BYTES = 32
PARTING_SECONDS = 0.05

# A reply is left unfinished on purpose when the model's was. A websocket's path holds our secret.
UNWANTED = "without completing response", "Unsupported upgrade", '"WebSocket %s"'
logging.getLogger("uvicorn.error").addFilter(
    lambda record: not any(words in str(record.msg) for words in UNWANTED)
)


@contextmanager
def listening(app: ASGIApp, forwarder: Forwarder, max_message_bytes: int) -> Iterator[int]:
    """The port. A request for a path goes to `app`, and one for another host to `forwarder`."""
    options: dict[str, Any] = {"log_config": None, "access_log": False, "proxy_headers": False}
    # An agent that is busy in a tool may answer no ping.
    options |= {"ws": "websockets-sansio", "ws_ping_interval": None, "ws_per_message_deflate": False}
    config = uvicorn.Config(
        app, log_level=None, timeout_keep_alive=600, ws_max_size=max_message_bytes, **options
    )
    config.load()
    state, transports, stopped = ServerState(), WeakSet[asyncio.Transport](), asyncio.Event()
    loop = (config.get_loop_factory() or asyncio.new_event_loop)()

    def protocol_for(is_for_us: bool) -> asyncio.Protocol:
        if is_for_us:  # uvicorn's own server takes a fifth of a second to stop.
            return cast(Any, config.http_protocol_class)(config, state, {})  # type: ignore[no-any-return]
        return asyncio.StreamReaderProtocol(asyncio.StreamReader(), forwarder)

    async def serve() -> None:
        server = await loop.create_server(lambda: _Door(protocol_for, transports), sock=port, backlog=1024)
        await stopped.wait()
        server.close()
        await asyncio.sleep(0)  # For a connection that has just been accepted.
        for transport in list(transports):
            transport.abort()
        if tasks := asyncio.all_tasks() - {asyncio.current_task()}:  # Each sees that its client has gone.
            await asyncio.wait(tasks, timeout=PARTING_SECONDS)

    def run() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(serve())

    port = socket.create_server(("127.0.0.1", 0), backlog=1024)
    number = port.getsockname()[1]
    thread = threading.Thread(target=run, daemon=True, name="proxy")
    thread.start()
    try:
        yield number
    finally:
        loop.call_soon_threadsafe(stopped.set)
        thread.join()


class _Door(asyncio.Protocol):
    """Reads as far as the first request's target, and hands the connection over."""

    def __init__(
        self, protocol_for: Callable[[bool], asyncio.Protocol], transports: WeakSet[asyncio.Transport]
    ) -> None:
        self._protocol_for, self._transports, self._start = protocol_for, transports, b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._transports.add(self._transport)

    def data_received(self, data: bytes) -> None:
        self._start += data
        if (found := TARGETS_START.match(self._start)) or len(self._start) > MAX_METHOD_BYTES:
            protocol = self._protocol_for(not found or found[1] == b"/")
            self._transport.set_protocol(protocol)
            protocol.connection_made(self._transport)
            protocol.data_received(self._start)
