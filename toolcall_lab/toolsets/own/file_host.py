"""The process of one tools file: a small MCP server on standard input and output.

The file has its own imports, folder and open databases here, and an edit gets a new process.
"""

import json
import os
import sys
import sysconfig
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from importlib.util import find_spec
from itertools import takewhile
from pathlib import Path
from typing import Any

import langsmith
from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from toolcall_lab.loops.arguments import misfits
from toolcall_lab.loops.guards import is_meant
from toolcall_lab.loops.threads import in_thread
from toolcall_lab.paths import APP_ROOT
from toolcall_lab.toolsets.own.direct import results_of
from toolcall_lab.toolsets.own.errors import OwnToolsError
from toolcall_lab.toolsets.own.python_file import PythonFile
from toolcall_lab.toolsets.own.stamps import Stamp, stamp

Json = dict[str, Any]
LIBRARIES = (*(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")), "<")
GREETING = {
    "protocolVersion": "2025-06-18",
    "capabilities": {"tools": {}},
    "serverInfo": {"name": "tools file", "version": "1"},
}


class FileHost:
    def __init__(self, path: Path) -> None:
        self._environment, self._our_modules = dict(os.environ), set(sys.modules)
        self._file = PythonFile(path, _put_on_the_import_path(path.expanduser().absolute()))
        self._tools: dict[str, BaseTool] = {}
        self._stamps: dict[str, Stamp] = {}

    def list_tools(self, _: Json) -> Json:
        try:
            found = self._file.load()
        except OwnToolsError as error:
            return {"tools": [], "failure": [error.reason, error.values]} | self._news()
        self._tools = {tool.name: tool for tool in reversed(found)}
        notes = [[note.reason, note.values] for note in self._file.unusable]
        if self._file.skipped:
            notes.append(["skipped", {"source": self._file.label, "names": ", ".join(self._file.skipped)}])
        described = [convert_to_openai_tool(tool)["function"] for tool in found]
        tools = [each | {"inputSchema": each["parameters"]} for each in described]
        return {"tools": tools, "notes": notes} | self._news()

    def call_tool(self, request: Json) -> Json:
        try:
            tool, arguments = self._tools[request["name"]], request.get("arguments") or {}
            if request.get("_meta", {}).get("only_check"):
                return {"misfits": [[list(path), problem] for path, problem in misfits(tool, arguments)]}
            results = results_of(tool, arguments)
        except BaseException as error:
            raised = {
                "kind": type(error).__name__,
                "message": str(error),
                "outcome": getattr(error, "outcome", "failed") if is_meant(error) else None,
                "is_timeout": isinstance(error, TimeoutError),
                "traceback": traceback.format_exc(),
            }
            return {"raised": raised} | self._news()
        content = results[0].content if len(results) == 1 else "\n".join(each.text for each in results)
        return {"content": content, "isError": any(each.status == "error" for each in results)} | self._news()

    def _news(self) -> Json:
        """The helpers to watch for edits, and the variables to mask, such as those of `load_dotenv`."""
        modules = [module for name, module in sys.modules.copy().items() if name not in self._our_modules]
        files = [getattr(module, "__dict__", {}).get("__file__") for module in modules]
        for file in (*files, *self._file.failed_in):
            if isinstance(file, str) and file not in self._stamps and not file.startswith(LIBRARIES):
                self._stamps[file] = stamp(file)
        return {
            "stamps": dict(self._stamps),
            "variables": dict(os.environ.items() - self._environment.items()),
        }


def _put_on_the_import_path(file: Path) -> str:
    """Returns the package that the file is in. The lab's own `tools` comes last, or not at all."""
    packages = list(takewhile(lambda folder: (folder / "__init__.py").is_file(), file.parents))
    roots = [*(top.parent for top in packages[-1:]), file.parent, Path.cwd()]
    if not any((root / "tools").is_dir() for root in roots):
        roots.append(APP_ROOT)
    libraries = [entry for entry in sys.path if not Path(entry, "tools", "catalog.py").is_file()]
    sys.path[:] = [*libraries, *map(str, roots)]
    name = ".".join(folder.name for folder in reversed(packages))
    top = find_spec(packages[-1].name) if packages and packages[-1].name.isidentifier() else None
    return name if top and top.origin == str(packages[-1] / "__init__.py") else ""


def serve(path: Path) -> None:
    # The file may read and print, so our own two streams move out of its way.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.dont_write_bytecode = True  # Python would miss an edit of the same length within one second.
    langsmith.configure(enabled=False)
    host, writing = FileHost(path), threading.Lock()
    methods: dict[str, Callable[[Json], Json]] = {
        "initialize": lambda _: GREETING,
        "tools/list": host.list_tools,
        "tools/call": host.call_tool,
    }
    running: dict[object, Future[Any]] = {}

    def answer(request: Json) -> None:
        reply: Json = {"error": {"code": -32601, "message": "Method not found"}}
        if method := methods.get(request["method"]):
            reply = {"result": method(request.get("params") or {})}
        line = json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}, ensure_ascii=False, default=str)
        with writing:
            replies.write(line.encode(errors="replace") + b"\n")
            replies.flush()

    for request in map(json.loads, requests):
        running = {number: call for number, call in running.items() if not call.done()}
        if "id" in request:
            running[request["id"]] = in_thread(partial(answer, request))
        elif call := running.get(request.get("params", {}).get("requestId")):
            call.cancel()


if __name__ == "__main__":
    serve(Path(sys.argv.pop()))
