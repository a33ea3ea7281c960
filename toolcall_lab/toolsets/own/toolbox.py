"""All of the user's own tools, and which of them may run without asking."""

import re
import threading
from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Protocol

from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from toolcall_lab.text import shortened
from toolcall_lab.toolsets.own.errors import OwnToolsError
from toolcall_lab.toolsets.own.python_file import ToolsFile

MAX_TOOLS = 500


class ToolSource(Protocol):
    label: str

    def tools(self) -> list[BaseTool]: ...


class Toolbox:
    """Every method may raise OwnToolsError, since a file can change at any time."""

    def __init__(
        self, files: Iterable[Path] = (), servers: Iterable[str] = (), allowed: Iterable[str] = ()
    ) -> None:
        self.allowed = set(allowed)
        self.files = [ToolsFile(path) for path in dict.fromkeys(files)]
        self._sources: list[ToolSource] = [*self.files]
        for target in dict.fromkeys(servers):  # The MCP libraries take a second to import.
            self._sources.append(import_module(f"{__package__}.mcp_server").McpServer(target))
        self._lock = threading.Lock()
        known = self.tools()
        if unknown := sorted(self.allowed - known.keys()):
            raise OwnToolsError("not_a_tool", name=unknown[0], names=", ".join(known))

    def tools(self) -> dict[str, BaseTool]:
        with self._lock:
            found = [(source.label, tool) for source in self._sources for tool in source.tools()]
        if len(found) > MAX_TOOLS:
            raise OwnToolsError("too_many", count=len(found), limit=MAX_TOOLS)
        homes: dict[str, str] = {}
        for label, tool in found:
            if tool.name in homes:
                raise OwnToolsError("clash", name=tool.name, first=homes[tool.name], second=label)
            _check(tool)
            homes[tool.name] = label
        return {tool.name: tool for _, tool in found}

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


def _check(tool: BaseTool) -> None:
    if not re.fullmatch(r"[\w-]{1,64}", tool.name, re.ASCII):
        raise OwnToolsError("bad_name", name=shortened(tool.name, 80))
    try:
        convert_to_openai_tool(tool)
    except Exception as error:
        raise OwnToolsError("bad_schema", name=tool.name, detail=shortened(str(error), 200)) from None
