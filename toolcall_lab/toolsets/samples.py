"""Finding the tools and loops that content names."""

import sys
import threading
from collections.abc import Iterable, Mapping
from datetime import date
from functools import cache, lru_cache
from importlib.util import module_from_spec, spec_from_file_location
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool

from toolcall_lab.logs import root_logger_kept
from toolcall_lab.paths import source_file, user_folder
from toolcall_lab.text import Language
from toolcall_lab.toolsets.observed import observed
from tools.catalog import ALL_TOOLS, OFFLINE_TOOLS
from tools.context import SAMPLE_DATE, ToolContext

EXAMPLE = "example."
ADDED_TOOLS: dict[str, BaseTool] = {}  # An instructor's, for the scenarios that name them.
TOOL_FILES: dict[str, str] = {}  # Where each of those is written.

_importing = threading.RLock()


def from_example(lesson: str | None, name: str, file: str = "example") -> Any:
    module = f"lessons.{lesson}.{file}"
    with _importing:
        if module not in sys.modules:
            spec = spec_from_file_location(module, source_file(f"lessons/{lesson}/{file}.py"))
            assert spec and spec.loader
            sys.modules[module] = module_from_spec(spec)
            try:
                with root_logger_kept():
                    spec.loader.exec_module(sys.modules[module])
            except BaseException:
                del sys.modules[module]
                raise
    return getattr(sys.modules[module], name.removeprefix(EXAMPLE))


def find_tool(name: str, lesson: str | None = None) -> BaseTool:
    tool: BaseTool = (
        from_example(lesson, name) if name.startswith(EXAMPLE) else ADDED_TOOLS.get(name) or ALL_TOOLS[name]
    )
    return tool


def tool_file(name: str, lesson: str) -> str:
    return (
        f"lessons/{lesson}/example.py"
        if name.startswith(EXAMPLE)
        else TOOL_FILES.get(name, f"tools/{name}.py")
    )


def pick_tools(
    names: Iterable[str] | None = None,
    descriptions: Mapping[str, str] | None = None,
    lesson: str | None = None,
) -> list[BaseTool]:
    """Every offline sample tool, unless `names` narrows them. A name in `example.py` may be a list's."""
    chosen = OFFLINE_TOOLS if names is None else names
    return [tool for name in chosen for tool in _prepared(name, (descriptions or {}).get(name), lesson)]


@lru_cache(maxsize=256)
def _prepared(name: str, description: str | None, lesson: str | None) -> list[BaseTool]:
    # Cached because building a tool's schema costs more than a whole scripted model call.
    found = find_tool(name, lesson)
    return [
        observed(tool if description is None else tool.model_copy(update={"description": description}))
        for tool in (found if isinstance(found, list) else [found])
    ]


def tool_context(language: Language, today: date = SAMPLE_DATE, **switches: Any) -> dict[str, object]:
    """A run's `configurable`. The fixed date lets a rehearsal match the class."""
    return {"tool_context": ToolContext(language, today, index_dir=user_folder() / "index", **switches)}


def described_tool(name: str, lesson: str) -> BaseTool:
    """A lesson's plain function gets the schema that `@tool` would give it."""
    found = find_tool(name, lesson)
    return found if isinstance(found, BaseTool) else StructuredTool.from_function(found, description=name)


@lru_cache(maxsize=64)
def served_tools(server: str, lesson: str | None, allowed: tuple[str, ...]) -> list[BaseTool]:
    """The tools of an MCP server in `example.py`. It runs in this process, and speaks the real protocol."""
    return [
        observed(tool.model_copy(update={"metadata": {"needs_approval": tool.name not in allowed}}))
        for tool in _connected(server, lesson)
    ]


@cache
def _connected(server: str, lesson: str | None) -> list[BaseTool]:
    from toolcall_lab.toolsets.own.mcp_server import McpServer  # The MCP libraries take a second to import.
    from toolcall_lab.toolsets.own.mcp_targets import Target

    return McpServer(Target(server, in_process=from_example(lesson, server))).tools()
