"""Finding the tools and loops that content names."""

import importlib
from collections.abc import Iterable, Mapping
from datetime import date
from functools import lru_cache
from typing import Any

from langchain_core.tools import BaseTool

from toolcall_lab.paths import user_folder
from toolcall_lab.text import Language
from toolcall_lab.toolsets.observed import observed
from tools.catalog import ALL_TOOLS, OFFLINE_TOOLS
from tools.context import SAMPLE_DATE, ToolContext

EXAMPLE = "example."


def from_example(lesson: str | None, name: str) -> Any:
    return getattr(importlib.import_module(f"lessons.{lesson}.example"), name.removeprefix(EXAMPLE))


def find_tool(name: str, lesson: str | None = None) -> BaseTool:
    tool: BaseTool = from_example(lesson, name) if name.startswith(EXAMPLE) else ALL_TOOLS[name]
    return tool


def pick_tools(
    names: Iterable[str] | None = None,
    descriptions: Mapping[str, str] | None = None,
    lesson: str | None = None,
) -> list[BaseTool]:
    """Every offline sample tool, unless `names` narrows them."""
    chosen = OFFLINE_TOOLS if names is None else names
    return [_prepared(name, (descriptions or {}).get(name), lesson) for name in chosen]


@lru_cache(maxsize=256)
def _prepared(name: str, description: str | None, lesson: str | None) -> BaseTool:
    # Cached because building a tool's schema costs more than a whole scripted model call.
    tool = find_tool(name, lesson)
    return observed(tool if description is None else tool.model_copy(update={"description": description}))


def tool_context(language: Language, today: date = SAMPLE_DATE, **switches: Any) -> dict[str, object]:
    """A run's `configurable`. The fixed date lets a rehearsal match the class."""
    return {"tool_context": ToolContext(language, today, index_dir=user_folder() / "index", **switches)}
