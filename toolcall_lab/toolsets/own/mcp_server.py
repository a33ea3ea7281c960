"""The tools of an MCP server. The connection stays open, and is made again after the server fails."""

import asyncio
import atexit
from collections.abc import Coroutine
from contextvars import copy_context
from functools import partial
from typing import Any

import httpx2
from langchain_core.runnables import ensure_config
from langchain_core.tools import BaseTool, ToolException
from langchain_core.utils.function_calling import convert_to_openai_tool
from mcp.shared.exceptions import ConnectionClosedError, MCPError, SessionNotFoundError
from mcp.types import PARSE_ERROR

from toolcall_lab.loops.results import translated
from toolcall_lab.loops.threads import CALLERS_LOOP, own_loop, wait_for
from toolcall_lab.settings.secrets import masked_and_shortened
from toolcall_lab.toolsets.own.errors import OwnToolsError
from toolcall_lab.toolsets.own.mcp_connection import Connection, Json
from toolcall_lab.toolsets.own.mcp_results import as_json, result_text
from toolcall_lab.toolsets.own.mcp_targets import Target, typed_target
from toolcall_lab.toolsets.own.relay_tool import RelayTool
from toolcall_lab.trace.events import Relayed

CONNECT_SECONDS = 20
HTTP_ERROR = "Server returned an error response"  # The library's words for a status with no reason.


def on_own_loop(work: Coroutine[Any, Any, Any]) -> Any:
    """A connection belongs to one event loop, whichever its caller is on."""
    context = copy_context()
    context.run(CALLERS_LOOP.set, own_loop())
    return context.run(wait_for, work)


class McpServer:
    def __init__(self, target: Target | str, seconds: float | None = None) -> None:
        self._target = typed_target(target) if isinstance(target, str) else target
        self._seconds = seconds or CONNECT_SECONDS
        self.label = self._target.label
        self.notes: list[OwnToolsError] = []  # Which tools were left out, and why.
        self._lock = asyncio.Lock()
        self._connection: Connection | None = None
        self._tools: list[BaseTool] = []
        self._failure: OwnToolsError | None = None
        own_loop()  # Now, or servers that start side by side would each make one.
        atexit.register(self.close)

    def tools(self) -> list[BaseTool]:
        """A failure stands until `look_again`, or a dead server would hold up every page."""
        if not self._failure and (not self._tools or (self._connection and self._connection.list_changed)):
            try:
                on_own_loop(self._connected())
            except OwnToolsError as error:
                self._failure = error
        if self._failure:
            raise self._failure.with_traceback(None)
        return self._tools

    def look_again(self) -> None:
        self._failure = None
        if not self._connection:
            self._tools = []

    def close(self) -> None:
        on_own_loop(self._close())

    async def _close(self) -> None:
        async with self._lock:
            await self._disconnect()

    async def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.close()

    async def _connected(self, instead_of: Connection | None = None) -> Connection:
        async with self._lock:
            if self._connection and (self._connection is instead_of or not self._connection.is_open):
                await self._disconnect()
            connection = self._connection or Connection(self._target)
            if not connection.list_changed:
                return connection
            try:
                async with asyncio.timeout(self._seconds):
                    self._read_listing(await connection.list_tools())
            except Exception as error:
                if connection is self._connection:  # Its calls go on, with the list that we have.
                    return connection
                silent = OwnToolsError("silent_server", source=self.label, seconds=self._seconds)
                failure = silent if isinstance(error, TimeoutError) else connection.explain(error)
                await connection.close()
                raise failure from None
            self._connection = connection
            return connection

    def _read_listing(self, pages: list[Json]) -> None:
        tools: list[BaseTool] = []
        notes, listing = [], Relayed("tools/list", "{}", as_json(pages[0]))
        for described in (each for page in pages for each in page.get("tools") or ()):
            try:
                convert_to_openai_tool(tool := self._tool(described, listing))
                tools.append(tool)
            except Exception as error:
                name = described.get("name") if isinstance(described, dict) else None
                detail = masked_and_shortened(f"{type(error).__name__}: {error}", 200)
                notes.append(OwnToolsError("odd_tool", source=self.label, name=name or "?", detail=detail))
        self._tools, self.notes = tools, notes
        if not tools:
            raise notes[0] if notes else OwnToolsError("empty_server", source=self.label)

    def _tool(self, described: Json, listing: Relayed) -> RelayTool:
        given = {
            key: value for key, value in (described.get("inputSchema") or {}).items() if value is not None
        }
        schema = given | {"type": given.get("type", "object"), "properties": given.get("properties") or {}}
        if schema["type"] != "object" or not isinstance(schema["properties"], dict):
            raise TypeError("inputSchema does not describe an object")
        return RelayTool(
            name=described["name"],
            description=described.get("description") or "",
            args_schema=schema,
            listing=listing,
            call=partial(self._call, described["name"]),
        )

    def _call(self, name: str, arguments: Json) -> Any:
        return self._read_result(name, arguments, on_own_loop(self._send(name, arguments)))

    def _read_result(self, name: str, arguments: Json, result: Json) -> Any:
        if observer := ensure_config()["configurable"].get("observer"):
            sent = as_json({"name": name, "arguments": arguments})
            observer.relayed(Relayed("tools/call", sent, as_json(result)))
        if result.get("isError") is True:
            raise ToolException(result_text(result) or as_json(result))
        return result_text(result)

    async def _send(self, name: str, arguments: Json, meta: Json | None = None) -> Json:
        connection = None
        for _ in range(2):
            try:  # Other calls need the connection, even if this one is cancelled.
                connection = await asyncio.shield(self._connected(instead_of=connection))
                return await connection.call_tool(name, arguments, meta)
            except SessionNotFoundError:
                continue  # The server has restarted, and says that it did not take the call.
            except OwnToolsError:
                break
            except MCPError as error:
                if isinstance(error.__cause__, httpx2.ConnectError | httpx2.ConnectTimeout):
                    break
                raise _failure_of_call(error, connection) from None
        raise ToolException(translated("The MCP server is down, so the tool did not run."))


def _failure_of_call(error: MCPError, connection: Connection | None) -> Exception:
    """A ToolException if the server said why. Without its word, the tool may have run."""
    if connection and error.message == HTTP_ERROR:
        return (ToolException if (connection.status or 500) < 500 else ConnectionError)(connection.refusal)
    if isinstance(error, ConnectionClosedError) or error.code == PARSE_ERROR:
        return ConnectionError(error.message)
    return ToolException(error.message if error.data is None else f"{error.message} {as_json(error.data)}")
