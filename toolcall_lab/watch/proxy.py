"""A loopback server that passes requests on and replies back, and lets `Conversations` read a copy."""

import asyncio
import json
import secrets
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import aclosing, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from weakref import WeakSet

import httpx2
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from toolcall_lab.formats.errors import ModelError
from toolcall_lab.formats.protocol import Format, Json
from toolcall_lab.formats.registry import format_at
from toolcall_lab.settings.endpoint import is_loopback
from toolcall_lab.settings.secrets import Secrets
from toolcall_lab.sources.http import MAX_ERROR_BYTES, network_errors
from toolcall_lab.text import say
from toolcall_lab.watch.conversations import Conversations
from toolcall_lab.watch.guard import Guard
from toolcall_lab.watch.listener import listening
from toolcall_lab.watch.reply_copy import ReplyCopy
from toolcall_lab.watch.websocket import Lanes, relay

MAX_REQUEST_BYTES = 64 * 2**20
# These describe one connection, not the message.
PER_HOP = {
    b"connection",
    b"keep-alive",
    b"te",
    b"trailer",
    b"transfer-encoding",
    b"upgrade",
    b"host",
    b"expect",
}
KEY_HEADERS = "authorization", "x-api-key", "api-key", "x-goog-api-key"
# Some clients put their key among a websocket's protocols.
ACCOUNT_HEADERS = "openai-organization", "openai-project", "cookie", "sec-websocket-protocol"
ANTHROPIC = "https://api.anthropic.com"
UPLOAD_URL = "x-goog-upload-url"
UNREADABLE_CODINGS = "br", "zstd"


@dataclass(frozen=True)
class Route:
    """Where one of the agent's base URLs leads."""

    base_url: str
    client: httpx2.AsyncClient = field(repr=False)
    given_prefix: str = "v1/"  # What the agent puts before a path, and `base_url` already holds.
    # With these, the agent's own key stays here.
    headers_for: Callable[[Format | None], Mapping[str, str]] | None = field(default=None, repr=False)
    rewrite: Callable[[Format, Json], Json] | None = None
    suffix: str = ""  # The end of the URL that the agent is given.


class Proxy:
    """Its address holds a secret, so only a program that was given the address can use it."""

    def __init__(
        self, routes: Mapping[str, Route], conversations: Conversations, secret: str | None = None
    ) -> None:
        self.routes, self._conversations = routes, conversations
        self.secret, self.url, self.port = secret or secrets.token_urlsafe(18), "", 0
        conversations.secrets |= Secrets([self.secret])
        self.on_refusal: Callable[..., object] = lambda phrase, **values: None  # Of what the agent sent.
        self.guard = Guard(self.secret)
        self.refused_hosts = self.guard.refused_hosts
        self._readers: WeakSet[threading.Thread] = WeakSet()

    @contextmanager
    def listening(self) -> Iterator[None]:
        """It leaves no thread behind."""
        try:
            with listening(self, self.guard.serve, MAX_REQUEST_BYTES) as self.port:
                self.url = f"http://127.0.0.1:{self.port}/{self.secret}"
                yield
        finally:
            for reader in list(self._readers):
                reader.join()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with suppress(ClientDisconnect, WebSocketDisconnect):
            is_websocket = scope["type"] == "websocket"
            incoming = WebSocket(scope, receive, send) if is_websocket else Request(scope, receive)
            if refusal := await self._serve(incoming, send):
                await refusal(scope, receive, send)

    async def _serve(self, incoming: Request | WebSocket, send: Send) -> Response | None:
        secret, _, rest = incoming.scope["raw_path"].decode("latin-1")[1:].partition("/")
        name, _, path = rest.partition("/")
        is_from_a_page = "origin" in incoming.headers or not is_loopback(incoming.url.hostname)
        is_invited = secrets.compare_digest(secret.encode(), self.secret.encode()) and name in self.routes
        if is_from_a_page or not is_invited or ".." in incoming.scope["path"].split("/"):
            return _refusal(403, "Only the watched program may use this address.")
        if isinstance(incoming, WebSocket):
            return await self._pass_on_websocket(incoming, self.routes[name], path.lstrip("/"))
        body = bytearray()
        async for piece in incoming.stream():
            body += piece
            if len(body) > MAX_REQUEST_BYTES:
                self.on_refusal("watch.too_large")
                return _refusal(413, f"The request is over {MAX_REQUEST_BYTES // 2**20} MB.")
        passing = asyncio.create_task(self._pass_on(incoming, name, path.lstrip("/"), bytes(body), send))
        leaving = asyncio.ensure_future(incoming.receive())  # Hanging up must stop the model too.
        await asyncio.wait([passing, leaving], return_when=asyncio.FIRST_COMPLETED)
        leaving.cancel()
        if not passing.cancel():
            passing.result()
        return None

    async def _pass_on(self, incoming: Request, name: str, path: str, body: bytes, send: Send) -> None:
        route, form = self.routes[name], format_at(incoming.method, path)
        request = _outgoing(incoming, route, path, _rewritten(route, form, body), form)
        copy = self._observe(path, request, request.content) if form else ReplyCopy()
        response: httpx2.Response | None = None
        try:
            with network_errors("unreachable"):
                response = await route.client.send(request, stream=True)
            await copy.begin(response)
            if upload := response.headers.get(UPLOAD_URL):  # Google's SDK would put our host before its path.
                response.headers[UPLOAD_URL] = upload.replace(route.base_url, f"{self.url}/{name}", 1)
            headers = _end_to_end(response.headers.raw)
            await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
            with network_errors("dropped"):
                async with aclosing(response):
                    async for piece in response.aiter_raw():
                        copy.put(piece)
                        # With the last byte, the agent may hang up before we see the end.
                        if str(response.num_bytes_downloaded) == response.headers.get("content-length"):
                            copy.put(None)
                        await send({"type": "http.response.body", "body": piece, "more_body": True})
            copy.put(None)
            await send({"type": "http.response.body"})
        except ModelError as error:
            copy.put(error)
            if response is None:
                await _refusal(502, f"{route.base_url}: {error}")(incoming.scope, incoming.receive, send)
            # Otherwise the reply stays unfinished, so the server cuts the connection as the model's did.
        finally:
            copy.put(ConnectionAbortedError())

    async def _pass_on_websocket(self, agent: WebSocket, route: Route, path: str) -> Response | None:
        """It opens as any request does, so it takes the same way, with the same key."""
        if self._conversations.source == "scripted":
            return _refusal(426, say("watch.no_websocket", "en"))
        form = format_at("POST", path)
        request = _outgoing(agent, route, path, b"", form)
        request.headers.pop("sec-websocket-extensions", None)  # Compressed messages could not be read.
        request.headers.update({"connection": "Upgrade", "upgrade": "websocket"})
        lanes = Lanes(partial(_rewritten, route, form), partial(self._observe, path, request))
        try:
            with network_errors("unreachable"):
                async with aclosing(await route.client.send(request, stream=True)) as response:
                    if response.status_code != 101:
                        self.on_refusal("watch.websocket_refused", reason=f"HTTP {response.status_code}")
                        return await _as_it_came(response)
                    headers = _end_to_end(response.headers.raw)
                    await agent.accept(
                        response.headers.get("sec-websocket-protocol"),
                        [pair for pair in headers if not pair[0].lower().startswith(b"sec-websocket-")],
                    )
                    server = response.extensions["network_stream"]
                    await relay(agent, server, lanes if form else None, MAX_REQUEST_BYTES)
        except ModelError as error:
            self.on_refusal("watch.websocket_refused", reason=str(error))
            return _refusal(502, f"{route.base_url}: {error}")
        return None

    def _observe(self, path: str, request: httpx2.Request, body: bytes) -> ReplyCopy:
        runs = self._conversations.tool_runs
        copy = ReplyCopy(runs.passage() if runs else None)
        key = next(filter(None, map(request.headers.get, KEY_HEADERS)), request.url.params.get("key", ""))
        copy.reader = self._conversations.observe(
            path, body, key.rpartition(" ")[2], copy.answer, copy.is_behind, copy.passage
        )
        self._readers.add(copy.reader)
        return copy


def _end_to_end(headers: list[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    return [(name, value) for name, value in headers if name.lower() not in PER_HOP]


async def _as_it_came(refusal: httpx2.Response) -> Response:
    body = b""
    async for piece in refusal.aiter_raw():
        if len(body := body + piece) > MAX_ERROR_BYTES:
            break
    answer = Response(body, refusal.status_code)
    refusal.headers.pop("content-length", None)
    answer.raw_headers += _end_to_end(refusal.headers.raw)
    return answer


def _rewritten(route: Route, form: Format | None, body: bytes) -> bytes:
    if form and route.rewrite:
        with suppress(ValueError, TypeError, RecursionError):  # The server will say what is wrong with it.
            return json.dumps(route.rewrite(form, json.loads(body))).encode()
    return body


def _outgoing(
    incoming: HTTPConnection, route: Route, path: str, body: bytes, form: Format | None
) -> httpx2.Request:
    headers = httpx2.Headers(_end_to_end(incoming.headers.raw))
    headers.pop("content-length", None)
    if form and any(coding in headers.get("accept-encoding", "") for coding in UNREADABLE_CODINGS):
        headers["accept-encoding"] = "gzip, deflate"
    if route.headers_for:
        for name in (*KEY_HEADERS, *ACCOUNT_HEADERS):
            headers.pop(name, None)
        headers = httpx2.Headers({**route.headers_for(form), **headers})
    query = incoming.scope["query_string"].decode("latin-1")
    # Vercel's provider expects the variable to end in /v1, and Anthropic's own SDKs expect it not to.
    path = f"v1/{path}" if route.base_url == ANTHROPIC and path.startswith("messages") else path
    url = f"{route.base_url}/{path.removeprefix(route.given_prefix)}{'?' * bool(query)}{query}"
    return httpx2.Request(incoming.scope.get("method", "GET"), url, headers=headers, content=body)


def _refusal(status: int, message: str) -> JSONResponse:
    return JSONResponse({"error": {"message": f"toolcall-lab: {message}"}}, status)
