"""A tool that hands its arguments on in one piece, so that LangChain takes none of them for its own."""

from collections.abc import Callable
from typing import Any

from langchain_core.tools import BaseTool
from pydantic import SkipValidation

from toolcall_lab.trace.events import Relayed


class RelayTool(BaseTool):
    call: Callable[[dict[str, Any]], Any]
    find_misfits: Callable[[dict[str, Any]], Any] | None = None  # In place of a check against the schema.
    listing: SkipValidation[Relayed | None] = None  # How its server described its tools.

    def _to_args_and_kwargs(self, tool_input: Any, tool_call_id: str | None) -> Any:
        return (tool_input,), {}

    def _run(self, arguments: dict[str, Any]) -> Any:
        return self.call(arguments)
