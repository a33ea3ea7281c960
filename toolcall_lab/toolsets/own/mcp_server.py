"""The tools of an MCP server. The connection stays open, and is made again after the server fails."""

import asyncio
import atexit
import json
import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any
from urllib.parse import urlsplit

from fastmcp.client import Client
from fastmcp.client.elicitation import ElicitResult
from fastmcp.client.transports import StdioTransport
from langchain_core._api import suppress_langchain_beta_warning
from langchain_core.runnables import ensure_config
from langchain_core.tools import BaseTool, ToolException
from mcp import MCPError
from mcp.types import CONNECTION_CLOSED, REQUEST_TIMEOUT
from pydantic import SkipValidation

from toolcall_lab.loops.results import translated
from toolcall_lab.loops.threads import wait_for
from toolcall_lab.settings.environment import child_environment
from toolcall_lab.toolsets.own.errors import OwnToolsError
from toolcall_lab.trace.events import Relayed

with suppress_langchain_beta_warning():  # The version is pinned, so the warning tells a user nothing.
    from langchain.mcp import MCPAdapter

CONNECT_SECONDS, CALL_SECONDS, CLOSE_SECONDS = 20, 60, 5
SUPERVISOR = Path(__file__).with_name("supervisor.py")


class RemoteTool(BaseTool):
    """Not a StructuredTool, which would take an argument called `config` for its own."""

    call: Callable[[dict[str, Any]], str]
    listing: SkipValidation[Relayed | None] = None  # How its server described its tools.

    def _run(self, /, **arguments: Any) -> str:
        return self.call(arguments)


class _ObservedClient(Client[Any]):
    listing: Relayed | None = None

    async def list_tools_mcp(self, *args: Any, **options: Any) -> Any:
        result = await super().list_tools_mcp(*args, **options)
        self.listing = self.listing or _exchange("tools/list", {}, result)
        return result

    async def call_tool_mcp(self, name: str, arguments: dict[str, Any], *args: Any, **options: Any) -> Any:
        result = await super().call_tool_mcp(name, arguments, *args, **options)
        if observer := ensure_config()["configurable"].get("observer"):
            observer.relayed(_exchange("tools/call", {"name": name, "arguments": arguments}, result))
        return result


def _exchange(method: str, sent: dict[str, Any], result: Any) -> Relayed:
    received = result.model_dump_json(by_alias=True, exclude_none=True)
    return Relayed(method, json.dumps(sent, ensure_ascii=False), received)


class McpServer:
    def __init__(self, target: str, in_process: object = None) -> None:
        """With `in_process`, a server object, `target` is only its label."""
        self._in_process = in_process
        self._url = target.strip() if re.match(r"\s*https?://", target, re.IGNORECASE) else ""
        try:
            self._command = [] if self._url else _words(target)
            # A token may stand in a URL or among the arguments, and the label is shown.
            shown = [urlsplit(self._url).netloc.rpartition("@")[2]] if self._url else self._command[:2]
        except ValueError as error:
            raise OwnToolsError("bad_server", detail=error) from None
        self.label = " ".join(Path(word).name for word in shown if "=" not in word)
        self._errors = TemporaryFile("a+", encoding="utf-8", errors="replace")  # noqa: SIM115
        self._lock = asyncio.Lock()
        self._client: _ObservedClient | None = None
        self._remote: dict[str, Any] = {}
        self._tools: list[BaseTool] = []
        atexit.register(self.close)

    def tools(self) -> list[BaseTool]:
        if not self._tools:
            wait_for(self._connect())
            self._tools = [self._local(remote) for remote in self._remote.values()]
        if not self._tools:
            raise OwnToolsError("empty_server", source=self.label)
        return self._tools

    def close(self) -> None:
        wait_for(self._disconnect())

    def _local(self, remote: BaseTool) -> BaseTool:
        return RemoteTool(
            name=re.sub(r"[^\w-]", "_", remote.name, flags=re.ASCII)[:64],  # What providers accept.
            description=remote.description,
            args_schema={"properties": {}} | dict(remote.args_schema),  # type: ignore[arg-type]
            listing=self._client.listing if self._client else None,
            call=lambda arguments: wait_for(self._call(remote.name, arguments)),
        )

    async def _call(self, name: str, arguments: dict[str, Any]) -> str:
        try:
            await asyncio.shield(self._connect())  # Other calls need it, even if this one is cancelled.
        except OwnToolsError:
            raise ToolException(translated("The MCP server is down, so the tool did not run.")) from None
        client = self._client
        try:
            blocks, artifact = await self._remote[name].coroutine(**arguments)
        except Exception as error:
            if not _connection_failed(error):
                raise
            if self._client is client:
                await self._disconnect()
            raise ConnectionError(str(error)) from error  # No word came, so the tool may have run.
        text = "\n".join(block.get("text", f"[{block['type']} left out]") for block in blocks)
        return text or (str(artifact["structured_content"]) if artifact else "")

    async def _connect(self) -> None:
        async with self._lock:
            if self._client:
                return
            self._errors.truncate(0)
            self._client = _ObservedClient(
                self._transport(), timeout=CALL_SECONDS, elicitation_handler=_decline
            )
            try:
                async with asyncio.timeout(CONNECT_SECONDS):
                    adapter = await MCPAdapter(self._client).__aenter__()
                    self._remote = {tool.name: tool for tool in await adapter.list_tools()}
            except Exception as error:
                await self._disconnect()
                if isinstance(error, TimeoutError):
                    raise OwnToolsError("silent_server", source=self.label, seconds=CONNECT_SECONDS) from None
                raise OwnToolsError("server_failed", source=self.label, detail=self._cause(error)) from None

    async def _disconnect(self) -> None:
        client, self._client = self._client, None
        if client:
            with suppress(Exception):
                await asyncio.wait_for(client.close(), CLOSE_SECONDS)  # type: ignore[no-untyped-call]

    def _transport(self) -> Any:
        if self._in_process or self._url:
            return self._in_process or self._url
        command = self._command
        if command[0].endswith(".py") and not shutil.which(command[0]):
            command = [sys.executable, *command]
        if not shutil.which(command[0]):
            raise OwnToolsError("no_command", source=self.label)
        if sys.platform != "win32":  # There, the MCP library puts the server in a job that ends with the app.
            command = [sys.executable, "-I", str(SUPERVISOR), str(os.getpid()), *command]
        return StdioTransport(command[0], command[1:], child_environment(), log_file=self._errors)

    def _cause(self, error: BaseException) -> str:
        self._errors.seek(0)
        last_words = " ".join(self._errors.read().strip().splitlines()[-2:])
        return (last_words or re.sub(r"https?://\S+", self.label, str(error)) or type(error).__name__)[-400:]


def _words(command: str) -> list[str]:
    if not command.strip():
        raise ValueError("It is empty.")
    if Path(command[:255]).is_file():
        return [command]
    words = shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)
    return [str(Path.home()) + word[1:] if word.startswith("~/") else word for word in words]


def _connection_failed(error: Exception) -> bool:
    cause = error.__cause__ if isinstance(error, ToolException) else error
    if isinstance(cause, MCPError):
        return cause.code in (CONNECTION_CLOSED, REQUEST_TIMEOUT) or "session" in cause.message.lower()
    return cause is not None and not isinstance(cause, NotImplementedError | ValueError)


async def _decline(*_: Any) -> Any:
    """The panel has no form for a server's own questions."""
    return ElicitResult(action="decline")
