"""A tools file, which runs in a process of its own. That starts anew when the file or a helper changes."""

import os
import sys
from functools import partial
from pathlib import Path
from typing import Any

from langchain_core.tools import BaseTool, ToolException

from toolcall_lab.loops.threads import in_thread
from toolcall_lab.settings.secrets import remember, secrets_in
from toolcall_lab.toolsets.own.errors import OwnToolsError
from toolcall_lab.toolsets.own.mcp_connection import Json
from toolcall_lab.toolsets.own.mcp_server import McpServer, on_own_loop
from toolcall_lab.toolsets.own.mcp_targets import Target
from toolcall_lab.toolsets.own.relay_tool import RelayTool
from toolcall_lab.toolsets.own.stamps import Stamp, stamp
from toolcall_lab.trace.events import Relayed

START_SECONDS, CHECK_SECONDS = 90, 90  # Python's own start, and then the file's import.


class FileServer(McpServer):
    def __init__(self, path: Path) -> None:
        command = (sys.executable, "-P", "-m", f"{__package__}.file_host", str(path))
        target = Target(str(path), command, dict(os.environ), cwd=str(Path.cwd()), prints=True)
        super().__init__(target, seconds=START_SECONDS)
        self._path = str(path.expanduser().absolute())
        self._stamps: dict[str, Stamp] = {}

    def tools(self) -> list[BaseTool]:
        if not self._stamps or any(stamp(file) != seen for file, seen in self._stamps.copy().items()):
            self.close()  # First, so that the new process finds the old one's databases unlocked.
            self.look_again()
            self._stamps = {self._path: stamp(self._path)}
        return super().tools()

    def _read_listing(self, pages: list[Json]) -> None:
        self._take_news(page := pages[0])
        if failure := page.get("failure"):
            raise OwnToolsError(failure[0], **failure[1])
        super()._read_listing(pages)
        self.notes += [OwnToolsError(reason, **values) for reason, values in page["notes"]]

    def _tool(self, described: Json, listing: Relayed) -> RelayTool:
        tool = super()._tool(described, listing)
        tool.listing, tool.find_misfits = None, partial(self._misfits, tool.name)
        return tool

    def _misfits(self, name: str, arguments: Json) -> Any:
        """Only the file knows its validators, and they must speak before a person is asked to approve."""
        checking = in_thread(lambda: on_own_loop(self._send(name, arguments, {"only_check": True})))
        result = checking.result(CHECK_SECONDS)
        if "raised" in result:
            raise _rebuilt(result["raised"])
        return result["misfits"]

    def _read_result(self, name: str, arguments: Json, result: Json) -> Any:
        self._take_news(result)
        if "raised" in result:
            raise _rebuilt(result["raised"])
        if result["isError"]:
            raise ToolException(result["content"])
        return result["content"]

    def _take_news(self, reply: Json) -> None:
        self._stamps = reply["stamps"] | self._stamps
        remember(secrets_in(reply["variables"]))


def _rebuilt(raised: Json) -> Exception:
    """An exception of the same name and meaning, so that the loop tells the model what it would have."""
    base = TimeoutError if raised["is_timeout"] else ToolException if raised["outcome"] else Exception
    error: Exception = type(raised["kind"], (base,), {"outcome": raised["outcome"]})(raised["message"])
    error.add_note(raised["traceback"])
    return error
