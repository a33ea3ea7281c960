"""Passing a websocket's messages on, and reading those of Responses as requests and replies."""

import asyncio
import json
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import httpx2
from starlette.websockets import WebSocket, WebSocketDisconnect
from websockets.frames import EXTERNAL_CLOSE_CODES, CloseCode, Frame, Opcode
from websockets.protocol import Protocol, Side, State

from toolcall_lab.formats.errors import MISSHAPEN, ModelError
from toolcall_lab.watch.reply_copy import ReplyCopy

PIECE_BYTES = 2**16
PRIVATE_CODES = range(3000, 5000)
AGENT_GONE = WebSocketDisconnect, RuntimeError
LAST_EVENTS = "response.completed", "response.incomplete", "response.failed", "error"


class Lanes:
    """The requests that wait for a reply. Those with one `stream_id` are answered in order."""

    def __init__(self, rewrite: Callable[[bytes], bytes], observe: Callable[[bytes], ReplyCopy]) -> None:
        self._rewrite, self._observe = rewrite, observe
        self._waiting: defaultdict[str, deque[ReplyCopy]] = defaultdict(deque)

    def ask(self, message: bytes) -> bytes:
        """What to send in its place."""
        if (event := _fields(message)).get("type") == "response.create":
            message = self._rewrite(message)
            self._waiting[str(event.get("stream_id"))].append(self._observe(message))
        return message

    async def hear(self, message: bytes) -> None:
        event = _fields(message)
        kind, name = event.get("type"), str(event.get("stream_id"))
        if not (kind and (lane := self._waiting.get(name))):
            return
        copy, status = lane[0], event.get("status")
        is_refusal = kind == "error" and isinstance(status, int) and status >= 300 and not copy.has_begun
        if not copy.has_begun:
            await copy.begin(httpx2.Response(event["status"] if is_refusal else 200))
        # The reader knows these events in the form that they have over HTTP.
        copy.put(message if is_refusal else b"data: %s\n\n" % b"\ndata: ".join(message.splitlines()))
        if kind in LAST_EVENTS:
            lane.popleft().put(None)
            if not lane:
                del self._waiting[name]

    def end(self, cause: Exception) -> None:
        while self._waiting:
            for copy in self._waiting.popitem()[1]:
                copy.put(cause)


async def relay(agent: WebSocket, server: Any, lanes: Lanes | None, max_bytes: int) -> None:
    """Until either side leaves. `server` is the stream of an upgraded HTTP connection."""
    frames, writing = Protocol(Side.CLIENT, state=State.OPEN, max_size=max_bytes), asyncio.Lock()

    async def flush() -> None:
        if data := b"".join(frames.data_to_send()):
            async with writing:
                await server.write(data)

    async def to_the_server() -> None:
        while (message := await agent.receive())["type"] == "websocket.receive":
            if frames.close_sent:  # The server's last words may still be on their way to the agent.
                continue
            if (text := message.get("text")) is None:
                frames.send_binary(message["bytes"])
            else:
                frames.send_text(lanes.ask(text.encode()) if lanes else text.encode())
            await flush()
        if lanes:
            lanes.end(ConnectionAbortedError())
        if (code := message["code"]) in EXTERNAL_CLOSE_CODES or code in PRIVATE_CODES:
            frames.send_close(code, message.get("reason") or "")
            await flush()

    async def to_the_agent() -> None:
        parts: list[Frame] = []
        while not frames.close_sent and (piece := await server.read(PIECE_BYTES)):
            frames.receive_data(piece)
            for frame in frames.events_received():
                if isinstance(frame, Frame) and frame.opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
                    parts.append(frame)
                    if frame.fin:
                        await deliver(parts[0].opcode, b"".join(part.data for part in parts))
                        parts.clear()
            await flush()  # Answers a ping or a close.

    async def deliver(opcode: Opcode, message: bytes) -> None:
        if lanes and opcode is Opcode.TEXT:
            await lanes.hear(message)
        with suppress(*AGENT_GONE):  # `to_the_server` is about to hear why.
            await (agent.send_text(message.decode()) if opcode is Opcode.TEXT else agent.send_bytes(message))

    ways = [asyncio.create_task(to_the_server()), asyncio.create_task(to_the_agent())]
    try:
        await asyncio.wait(ways, return_when=asyncio.FIRST_COMPLETED)
    finally:
        if lanes:
            lanes.end(ModelError("dropped"))
        for way in ways:
            way.cancel()
        await asyncio.gather(*ways, return_exceptions=True)  # Whatever broke one, the connection is over.
    # With no close from the server, the agent's connection is cut as ours was.
    if close := frames.close_sent:
        code = CloseCode.NORMAL_CLOSURE if close.code == CloseCode.NO_STATUS_RCVD else close.code
        with suppress(*AGENT_GONE):
            await agent.close(code, close.reason)


def _fields(message: bytes) -> dict[str, Any]:
    with suppress(*MISSHAPEN):
        return {**json.loads(message)}
    return {}
