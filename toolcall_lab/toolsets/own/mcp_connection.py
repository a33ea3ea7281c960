"""One open connection to an MCP server. It hands on replies as they came, since the library's checks
would refuse a whole list for one odd tool, and report a call that has succeeded as failed."""

import asyncio
import logging
import os
import re
import shutil
import sys
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress
from contextvars import Context
from http import HTTPStatus
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, cast

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.sse import sse_client
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import ElicitResult, ToolListChangedNotification

from toolcall_lab.settings.secrets import known_secrets
from toolcall_lab.toolsets.own.errors import OwnToolsError
from toolcall_lab.toolsets.own.mcp_targets import Target

Json = dict[str, Any]
CLOSE_SECONDS, FINISH_SECONDS = 5, 15
MAX_PAGES, MAX_EVENT_BYTES = 1_000, 64 * 2**20
SUPERVISOR = Path(__file__).with_name("supervisor.py")

for _library in map(logging.getLogger, ("mcp", "client")):  # It prints a traceback for a server's banner.
    _library.addHandler(logging.NullHandler())
    _library.propagate = False


class Connection:
    def __init__(self, target: Target) -> None:
        self.list_changed = True
        self.status: int | None = None  # Of the last HTTP request that was refused.
        self._target, self._is_sse = target, target.is_sse
        self._errors = TemporaryFile("a+", encoding="utf-8", errors="replace")  # noqa: SIM115
        self._opened: asyncio.Future[Client] = asyncio.Future()
        self._calls: set[asyncio.Future[Any]] = set()
        self._holder = asyncio.create_task(self._hold(), context=Context())  # Not that of one run.

    @property
    def is_open(self) -> bool:
        return not self._holder.done() and not getattr(
            self._opened.result().session._dispatcher, "_closed", 0
        )

    async def list_tools(self) -> list[Json]:
        """Every page."""
        client, pages, cursor = await asyncio.shield(self._opened), [], None
        self.list_changed = False
        for _ in range(MAX_PAGES):
            pages.append(_as_it_came(await client.list_tools(cursor=cursor)))
            if (following := pages[-1].get("nextCursor")) in (None, "", cursor):
                break
            cursor = str(following)
        return pages

    async def call_tool(self, name: str, arguments: Json, meta: Any = None) -> Json:
        call = asyncio.ensure_future(self._opened.result().call_tool(name, arguments, meta=meta))
        self._calls.add(call)
        call.add_done_callback(self._calls.discard)
        return _as_it_came(await call)

    async def close(self) -> None:
        """Calls that are under way may finish first."""
        if self._calls:
            await asyncio.wait(self._calls, timeout=FINISH_SECONDS)
        self._holder.cancel()
        await asyncio.wait([self._holder], timeout=CLOSE_SECONDS)
        self._errors.close()

    def explain(self, error: BaseException) -> OwnToolsError:
        source = self._target.label
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        if isinstance(error, OwnToolsError):
            return error
        if self.status in (401, 403):
            return OwnToolsError("unauthorised", source=source, status=self.refusal)
        self._errors.seek(0)
        last_words = " ".join(known_secrets().hide(self._errors.read()).strip().splitlines()[-2:])
        said = re.sub(r"https?://\S+", lambda _: source, known_secrets().hide(str(error.__cause__ or error)))
        detail = last_words or self.refusal or said or type(error).__name__
        return OwnToolsError("server_failed", source=source, detail=detail[-400:])

    @property
    def refusal(self) -> str:
        phrases = {status.value: status.phrase for status in HTTPStatus}
        return f"HTTP {self.status} {phrases.get(self.status, '')}".strip() if self.status else ""

    async def _hold(self) -> None:
        """The library wants one task to open and close a connection."""
        try:
            try:
                await self._stay_connected()
            except Exception:
                if self._opened.done() or self._is_sse or self.status not in (400, 404, 405):
                    raise
                self._is_sse = True  # The protocol's own way to find a server of the older kind.
                await self._stay_connected()
        except Exception as error:
            if not self._opened.done():
                self._opened.set_exception(error)

    async def _stay_connected(self) -> None:
        async with Client(
            self._transport(),
            mode="legacy" if self._is_sse else "auto",
            middleware=[_unchecked],
            validate_tool_results=False,
            message_handler=self._notified,
            elicitation_callback=_decline,
        ) as client:
            self.status = None
            self._opened.set_result(client)
            with suppress(Exception):  # Only the newest protocol has this. Older servers tell unasked.
                async with client.listen(tools_list_changed=True) as changes:
                    async for _ in changes:
                        self.list_changed = True
            await asyncio.Future()

    async def _notified(self, message: object) -> None:
        self.list_changed |= isinstance(message, ToolListChangedNotification)

    def _transport(self) -> Any:
        target = self._target
        if target.in_process or target.url:
            return target.in_process or self._over_http()
        command, environment = list(target.command), target.environment
        here = str(Path(target.cwd or "", command[0]).absolute())
        program = shutil.which(
            here if re.search(r"[/\\]", command[0]) else command[0], path=environment.get("PATH")
        )
        if command[0].endswith(".py") and not program:
            command = [sys.executable, *command]
        elif not program:
            raise OwnToolsError("no_command", source=target.label)
        if sys.platform != "win32":  # There, the MCP library puts the server in a job that ends with the app.
            command = [sys.executable, "-I", str(SUPERVISOR), str(os.getpid()), *command]
        server = StdioServerParameters(command=command[0], args=command[1:], env=environment, cwd=target.cwd)
        return stdio_client(server, cast(Any, sys.__stderr__ if target.prints else self._errors))

    @asynccontextmanager
    async def _over_http(self) -> AsyncIterator[Any]:
        async def note_status(response: httpx2.Response) -> None:
            if response.is_error and (response.request.method == "POST" or self._is_sse):
                self.status = response.status_code

        url, transport = self._target.url, cast(Any, None)
        http = httpx2.AsyncClient(
            headers=dict(self._target.headers),
            timeout=httpx2.Timeout(30, read=None),
            event_hooks={"response": [note_status]},
        )
        if self._is_sse:
            transport = sse_client(
                url, httpx_client_factory=cast(Any, lambda **_: http), max_sse_event_size=MAX_EVENT_BYTES
            )
        else:  # One request that breaks must not end the others.
            transport = streamable_http_client(
                url, http_client=http, max_sse_event_size=MAX_EVENT_BYTES, keep_open_on_network_error=True
            )
        async with aclosing(http), transport as streams:
            yield streams


async def _unchecked(message: Any, send: Any) -> Any:
    """The library gets an empty reply to check, with the real one inside it."""
    reply = await send(message)
    if (
        message.method not in ("tools/list", "tools/call")
        or reply.get("resultType", "complete") != "complete"
    ):
        return reply
    envelope = {name: reply[name] for name in ("resultType", "ttlMs", "cacheScope") if name in reply}
    # It must see the tools that want an argument repeated in a header.
    mirrored = [tool for tool in reply.get("tools") or () if "x-mcp-header" in str(tool)]
    body = {"tools": mirrored} if message.method == "tools/list" else {"content": []}
    return envelope | body | {"_meta": {"reply": reply}}


def _as_it_came(result: Any) -> Json:
    return cast(Json, result.meta["reply"])


async def _decline(context: Any, params: Any) -> ElicitResult:
    """The panel has no form for a server's own questions."""
    return ElicitResult(action="decline")
