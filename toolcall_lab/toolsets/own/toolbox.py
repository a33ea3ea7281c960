"""All of the user's own tools, and which of them may run without asking."""

import re
import threading
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from langchain_core.tools import BaseTool

from toolcall_lab.loops.threads import in_thread
from toolcall_lab.toolsets.own.errors import OwnToolsError
from toolcall_lab.toolsets.own.mcp_config import is_config, read_config
from toolcall_lab.toolsets.own.mcp_targets import Target

if TYPE_CHECKING:
    from toolcall_lab.toolsets.own.mcp_server import McpServer

MAX_TOOLS, MAX_NAME = 500, 64


class Toolbox:
    """A file can change at any time. One that fails is left out, and OwnToolsError means that all have."""

    def __init__(
        self, files: Iterable[Path] = (), servers: Iterable[str] = (), allowed: Iterable[str] = ()
    ) -> None:
        # The MCP library takes a second to import, and most runs have no toolbox.
        from toolcall_lab.toolsets.own.file_server import FileServer
        from toolcall_lab.toolsets.own.mcp_server import McpServer

        self.allowed = set(allowed)
        self.failures: list[OwnToolsError] = []  # Files and servers that offer nothing just now.
        self.notes: list[OwnToolsError] = []  # Single tools that were left out or renamed.
        servers = list(dict.fromkeys(servers))
        entries = [each for text in servers if is_config(text) for each in read_config(Path(text))]
        self._bad_entries = [each for each in entries if isinstance(each, OwnToolsError)]
        named = [
            *map(FileServer, dict.fromkeys(files)),
            *(McpServer(text) for text in servers if not is_config(text)),
        ]
        self._sources = [*named, *(McpServer(each) for each in entries if isinstance(each, Target))]
        self._names: dict[tuple[McpServer, str], str] = {}
        self._lock = threading.Lock()
        try:
            known = self.tools()
            for source in named:  # What the command line names by itself must work at the start.
                source.tools()
            if unknown := sorted(self.allowed - known.keys()):
                raise next(
                    iter(self.failures), OwnToolsError("not_a_tool", name=unknown[0], names=", ".join(known))
                )
        except OwnToolsError:
            self.close()
            raise

    def tools(self) -> dict[str, BaseTool]:
        with self._lock:
            found: list[tuple[McpServer, BaseTool]] = []
            failures, notes = list(self._bad_entries), []
            for source, listing in [(source, in_thread(source.tools)) for source in self._sources]:
                try:
                    found += [(source, tool) for tool in listing.result()]
                    notes += source.notes
                except OwnToolsError as error:
                    failures.append(error)
            if len(found) > MAX_TOOLS:
                raise OwnToolsError("too_many", count=len(found), limit=MAX_TOOLS)
            tools = self._named(found, notes)
            self.failures, self.notes = failures, notes
        if failures and not tools:
            raise failures[0]
        return tools

    def offered(
        self, without: Sequence[str] = (), descriptions: Mapping[str, str] | None = None
    ) -> list[BaseTool]:
        """Only the user can let a tool run unasked. What a tool says of itself does not count."""
        return [
            tool.model_copy(
                update={"metadata": {"needs_approval": name not in self.allowed}}
                | ({"description": descriptions[name]} if descriptions and name in descriptions else {})
            )
            for name, tool in self.tools().items()
            if name not in without
        ]

    def look_again(self) -> None:
        with self._lock:
            for source in self._sources:
                source.look_again()

    def close(self) -> None:
        for source in self._sources:
            source.close()

    def _named(
        self, found: list[tuple["McpServer", BaseTool]], notes: list[OwnToolsError]
    ) -> dict[str, BaseTool]:
        """A name stays with its tool, so that allowing one can never come to allow another."""
        taken = set(self._names.values())
        for source, tool in sorted(found, key=lambda each: _usable(each[1].name) != each[1].name):
            if (source, tool.name) not in self._names:
                choices = _names_for(tool.name, source.label)
                self._names[source, tool.name] = name = next(each for each in choices if each not in taken)
                taken.add(name)
        tools: dict[str, BaseTool] = {}
        for source, tool in found:
            if (name := self._names[source, tool.name]) in tools:
                notes.append(OwnToolsError("listed_twice", source=source.label, name=tool.name))
            elif name == tool.name:
                tools[name] = tool
            else:
                notes.append(OwnToolsError("renamed", source=source.label, name=tool.name, offered=name))
                tools[name] = tool.model_copy(update={"name": name})
        return tools


def _usable(name: str) -> str:
    """What providers accept."""
    return re.sub(r"[^\w-]", "_", name, flags=re.ASCII)[:MAX_NAME]


def _names_for(name: str, source: str) -> Iterable[str]:
    if _usable(name).strip("_"):
        yield _usable(name)
        if len(prefixed := f"{Path(source).stem}_{name}") <= MAX_NAME:
            yield _usable(prefixed)
    for attempt in count():
        mark = sha256(ascii((name, attempt)).encode()).hexdigest()[:6]
        yield f"{_usable(name).strip('_')[: MAX_NAME - 7] or 'tool'}_{mark}"
