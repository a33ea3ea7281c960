"""The options that bring in the user's own tools."""

import argparse
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from toolcall_lab.cli.terminal import warn
from toolcall_lab.toolsets.own.errors import OwnToolsError

if TYPE_CHECKING:
    from toolcall_lab.toolsets.own.toolbox import Toolbox


def add_tool_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("your own tools, in place of the samples (each may be repeated)")
    group.add_argument(
        "--tools-file",
        action="append",
        default=[],
        type=Path,
        metavar="FILE.py",
        help="LangChain tools, or typed functions with docstrings",
    )
    group.add_argument(
        "--mcp",
        action="append",
        default=[],
        metavar="COMMAND|URL|FILE.json",
        help="an MCP server, or the servers of an mcpServers file",
    )
    group.add_argument(
        "--allow", action="append", default=[], metavar="NAME", help="let this tool run without approval"
    )


def chosen_toolbox(options: argparse.Namespace) -> "Toolbox | None":
    if not (options.tools_file or options.mcp):
        if options.allow:
            raise OwnToolsError("allow_alone")
        return None
    allowed = " ".join(options.allow).replace(",", " ").split()
    # Imported only now, so that the course itself starts without waiting for LangChain.
    toolbox: Toolbox = import_module("toolcall_lab.toolsets.own.toolbox").Toolbox(
        options.tools_file, options.mcp, allowed
    )
    for note in (*toolbox.failures, *toolbox.notes):
        warn(note.message(options.lang))
    return toolbox
