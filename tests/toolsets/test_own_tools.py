import json
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
from langchain_core.tools import ToolException

from tests.support.browser import free_port
from tests.support.model_server import Reply
from tests.support.own_tools import SERVER, SHOP, server_command, written
from toolcall_lab.loops.approval import write_tools
from toolcall_lab.toolsets.own import home_thread, mcp_server
from toolcall_lab.toolsets.own.direct import call_directly
from toolcall_lab.toolsets.own.errors import OwnToolsError
from toolcall_lab.toolsets.own.toolbox import Toolbox

MIXED = '''
from __future__ import annotations
from os.path import join
from langchain.tools import ToolRuntime
from langchain_core.tools import BaseTool, StructuredTool, tool
from pydantic import BaseModel

class Point(BaseModel):
    x: int

@tool
def decorated(point: Point, runtime: ToolRuntime) -> str:
    """A tool."""
    return f"x is {point.x}"

decorated.metadata = {"needs_approval": False}

async def awaited(point: Point) -> str:
    """Async."""
    return f"x is {point.x}"

def inner(point: Point) -> str:
    """Wrapped below."""
    return f"x is {point.x}"

class Counter(BaseTool):
    name: str = "counter"
    description: str = "A class."

    def _run(self, point: dict) -> str:
        return f"x is {point['x']}"

def _private(x: int) -> str:
    """A helper."""

def main() -> None:
    """No tool."""

TOOLS = [decorated, StructuredTool.from_function(inner, name="wrapped")]
'''
PAGED = """
import json, sys
for line in sys.stdin:
    request = json.loads(line)
    page = int((request.get("params") or {}).get("cursor") or 0)
    result = {
        "initialize": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}},
                       "serverInfo": {"name": "paged", "version": "1"}},
        "tools/list": {"tools": [{"name": f"tool_{page}", "inputSchema": {"type": "object"}}],
                       **({"nextCursor": str(page + 1)} if page < 2 else {})},
    }.get(request.get("method"))
    answer = {"result": result} if result else {"error": {"code": -32601, "message": "No such method"}}
    if "id" in request:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer}), flush=True)
"""


@pytest.fixture
def connect():
    boxes = []
    yield lambda target: boxes.append(Toolbox(servers=[target])) or boxes[-1]
    for box in boxes:
        box.close()


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize("saved", [str, lambda code: "\ufeff" + code.replace("\n", "\r\n")])
def test_every_kind_of_tool_is_found_once_and_waits_unless_allowed(tmp_path, saved):
    box = Toolbox([written(tmp_path, "tools.py", saved(MIXED))], allowed=["awaited"])
    assert list(box.tools()) == ["decorated", "wrapped", "awaited", "counter"]
    assert write_tools(box.offered()) == ["decorated", "wrapped", "counter"]
    assert {call_directly(tool, {"point": {"x": 3}}) for tool in box.offered()} == {"x is 3"}


def test_an_edit_counts_at_once_also_beside_the_file_and_after_a_mistake(tmp_path):
    code = 'from shop_rates import RATE\ndef rate() -> int:\n    """Rate."""\n    return RATE + {}'
    written(tmp_path, "shop_rates.py", "RATE = 10")
    box = Toolbox([written(tmp_path, "mine.py", code.format(1))])

    def rate():
        return call_directly(box.tools()["rate"], {})

    assert rate() == "11"
    written(tmp_path, "mine.py", code.format(22))
    assert rate() == "32"
    written(tmp_path, "shop_rates.py", "RATE = (")
    with pytest.raises(OwnToolsError, match="SyntaxError"):
        rate()
    written(tmp_path, "shop_rates.py", "RATE = 1000")
    assert rate() == "1022"


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("x = 1\ndef (", "mine.py:2 failed to import. SyntaxError"),
        ("\n\nimport no_such_library", "mine.py:3 imports no_such_library"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("def f(x): pass", "holds no tool"),
        ('import socket\ndef f(x: socket.socket):\n    "Doc."', "JSON cannot describe"),
    ],
)
def test_a_bad_file_gets_its_cause(tmp_path, code, told):
    with pytest.raises(OwnToolsError, match=told):
        Toolbox([written(tmp_path, "mine.py", code)])


def test_a_missing_file_and_a_misspelt_allowance_are_named(tmp_path):
    one = written(tmp_path, "one.py", SHOP)
    for files, allowed, told in [
        ([tmp_path / "none.py"], [], "cannot be read"),
        ([one], ["count"], "not one of your tools: count_stock"),
    ]:
        with pytest.raises(OwnToolsError, match=told):
            Toolbox(files, allowed=allowed)


def test_a_call_that_hangs_does_not_block_the_next(monkeypatch):
    monkeypatch.setattr(home_thread, "PATIENCE_SECONDS", 0.05)
    home = home_thread.HomeThread()
    home._turn.acquire()
    assert home.run(lambda: "ran") == "ran"


def test_a_server_gets_none_of_our_keys_and_is_started_again_after_it_dies(tmp_path, monkeypatch, connect):
    for name in ("OPENAI_API_KEY", "TOOLCALL_LAB_API_KEY", "A_COPY"):
        monkeypatch.setenv(name, "sk-ours-0123456789")
    monkeypatch.setenv("ITS_OWN_SETTING", "theirs")
    tools = connect(server_command(tmp_path)).tools()
    environment = call_directly(tools["desk_control"], {"config": "show"})
    assert "theirs" in environment
    assert "sk-ours" not in environment
    with pytest.raises(ConnectionError, match="closed"):
        call_directly(tools["desk_control"], {"config": "die"})
    assert call_directly(tools["room_of"], {"person": "Ada"}) == "Ada works in room 517."


def test_a_paged_list_is_read_to_its_end(tmp_path, connect):
    assert list(connect(server_command(tmp_path, PAGED)).tools()) == ["tool_0", "tool_1", "tool_2"]


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("raise SystemExit('No database')", "No database"),
        ("import time; time.sleep(600)", "within 2 seconds"),
    ],
)
def test_a_server_that_does_not_start_gets_its_cause(tmp_path, monkeypatch, code, told):
    monkeypatch.setattr(mcp_server, "CONNECT_SECONDS", 2)
    with pytest.raises(OwnToolsError, match=told):
        Toolbox(servers=[server_command(tmp_path, code)])
    eventually(lambda: not [p for p in psutil.process_iter(["cmdline"]) if str(tmp_path) in str(p.info)])


@pytest.mark.parametrize(
    ("target", "told"),
    [("no-such-program --token=abc", "no such command"), ("'", "quotation"), (" ", "empty")],
)
def test_a_command_that_is_none_is_refused(target, told):
    with pytest.raises(OwnToolsError, match=told) as refused:
        Toolbox(servers=[target])
    assert "abc" not in str(refused.value)


@pytest.mark.slow
def test_a_server_over_http_may_restart(tmp_path, connect):
    port = free_port()

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    tools = None
    for _ in range(2):
        command = [sys.executable, written(tmp_path, "desk.py", SERVER), "streamable-http", str(port)]
        with subprocess.Popen(command) as server:
            try:
                eventually(listening)
                tools = tools or connect(f"http://127.0.0.1:{port}/mcp").tools()
                assert "517" in call_directly(tools["room_of"], {"person": "Ada"})
            finally:
                server.kill()
        with pytest.raises(ToolException):
            call_directly(tools["room_of"], {"person": "Ada"})


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_no_child_outlives_the_app(tmp_path, ending):
    app = f"""
import signal
from toolcall_lab.toolsets.own.toolbox import Toolbox
signal.signal(signal.SIGINT, signal.default_int_handler)  # A job in the background starts with it ignored.
control = Toolbox(servers=[{json.dumps(server_command(tmp_path))}]).tools()["desk_control"]
print(control.invoke({{"config": "spawn"}}), flush=True)
control.invoke({{"config": "hang"}})
"""

    def alive(pid):
        with suppress(psutil.NoSuchProcess):
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE

    with subprocess.Popen([sys.executable, "-c", app], stdout=subprocess.PIPE, text=True) as process:
        children = list(map(int, process.stdout.readline().split()))
        assert [alive(pid) for pid in children] == [True, True]
        process.send_signal(ending)
    eventually(lambda: not any(map(alive, children)))


def test_each_file_has_its_own_helpers_even_in_a_package_called_tools(tmp_path):
    for owner, line in [("shop", "from .db import OWNER"), ("staff", "from tools.db import OWNER")]:
        (package := tmp_path / owner / "tools").mkdir(parents=True)
        written(package, "__init__.py", "")
        written(package, "db.py", f"OWNER = {owner!r}")
        written(package, "mine.py", f'def {owner}() -> str:\n    "Who."\n    {line}\n    return OWNER')
    box = Toolbox(sorted(tmp_path.glob("*/tools/mine.py")))
    assert [call_directly(tool, {}) for tool in box.offered()] == ["shop", "staff"]
    box.close()


def test_a_401_is_named(serve):
    server = serve(lambda body: Reply([b"{}"], status=401))
    with pytest.raises(OwnToolsError, match="HTTP 401"):
        Toolbox(servers=[f"{server.url}/chat/completions"])
