"""Rules that hold for any tool, checked against the tool's own log."""

import json
import sys
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langchain_core.tools import ToolException

from tests.support.own_tools import written
from tests.support.runs import eventually
from toolcall_lab.loops.arguments import argument_problems
from toolcall_lab.loops.schemas import validator_of
from toolcall_lab.loops.threads import in_thread
from toolcall_lab.settings.secrets import known_secrets
from toolcall_lab.toolsets.own import direct
from toolcall_lab.toolsets.own.direct import call_directly
from toolcall_lab.toolsets.own.mcp_config import read_config
from toolcall_lab.toolsets.own.mcp_targets import command_words
from toolcall_lab.toolsets.own.toolbox import Toolbox

NAMES = ["config", "args", "kwargs", "runtime", "callbacks", "self", "schema", "_id"]
FILE = f"""
import asyncio, json, pathlib, sqlite3
from typing import Any
from langchain_core.tools import tool
here = pathlib.Path(__file__).parent
db = sqlite3.connect(here / "shop.db")
db.execute("create table if not exists names(name unique)")

def rows({", ".join(f"{name}: Any" for name in NAMES)}):
    "Log the arguments, and give them back."
    (here / "log").write_text(json.dumps(got := {{name: value for name, value in locals().items()}}))
    yield {{"type": "text", "text": "row", "got": got}}

@tool
def deploy(config: str = "default") -> str:
    "Deploy."
    return config

async def pages(count: int):
    "Give one item at a time."
    for page in range(count):
        await asyncio.sleep(0)
        yield {{"page": page}}

def add_twice() -> None:
    "Fails, and leaves its transaction open."
    db.execute("insert into names values (1)")
    db.execute("insert into names values (1)")
"""
SERVER = """
import json, pathlib, sys
names = ["echo", "a.b", "a_b"]
for request in map(json.loads, sys.stdin):
    params, reply = request.get("params") or {}, {"error": {"code": -32601, "message": "No"}}
    if request["method"] == "initialize":
        reply = {"result": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}},
                            "serverInfo": {"name": "s", "version": "1"}}}
    if request["method"] == "tools/list":
        tools = [{"name": name, "inputSchema": None, "outputSchema": {"required": ["x"]}} for name in names]
        reply = {"result": {"tools": [*tools, {"name": "odd", "inputSchema": {"$ref": "#/gone"}}]}}
    if request["method"] == "tools/call":
        pathlib.Path(__file__).with_name("log").write_text(json.dumps(params["arguments"]))
        if "grow" in params["arguments"]:
            names.append("grown")
            print(json.dumps({"jsonrpc": "2.0", "method": "notifications/tools/list_changed"}))
        content = [{"type": "audio"}, {"type": "new_kind"}, {"type": "text", "text": "Done."}]
        reply = {"result": {"content": content, "structuredContent": params["arguments"]}}
        if "refuse" in params["arguments"]:
            reply = {"error": {"code": -32602, "message": "The session is closed", "data": "since noon"}}
    if "id" in request:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
"""
# It answers no call until one says "release", and logs all that it is sent.
HOLDING = """
import json, os, pathlib, sys
held = []
for request in map(json.loads, sys.stdin):
    method, params = request["method"], request.get("params") or {}
    with pathlib.Path(__file__).with_name("log").open("a") as log:
        print(method, file=log)
    result = {
        "initialize": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}},
                       "serverInfo": {"name": "s", "version": "1"}},
        "tools/list": {"tools": [{"name": "hold", "inputSchema": {}}]},
        "tools/call": {"content": [{"type": "text", "text": str(os.getpid())}]},
    }.get(method)
    reply = {"result": result} if result else {"error": {"code": -32601, "message": "No"}}
    held += [json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply})] if "id" in request else []
    while held and (method != "tools/call" or params["arguments"].get("release")) and "id" in request:
        print(held.pop(), flush=True)
"""
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**53), 2**53) | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=4,
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("own")


@pytest.fixture(scope="module")
def box(folder):
    entry = {"command": sys.executable, "args": [str(written(folder, "server.py", SERVER))]}
    config = written(folder, "mcp.json", json.dumps({"mcpServers": {"one": entry, "bad": {}}}))
    box = Toolbox([written(folder, "mine.py", FILE)], [str(config)])
    yield box
    box.close()


@settings(derandomize=True, deadline=None, max_examples=20, database=None)
@given(arguments=st.fixed_dictionaries(dict.fromkeys(NAMES, VALUES)))
def test_arguments_arrive_as_sent_and_a_result_comes_back_whole(box, folder, arguments):
    tools = box.tools()
    assert json.loads(call_directly(tools["rows"], arguments)) == [
        {"type": "text", "text": "row", "got": arguments}
    ]
    assert json.loads((folder / "log").read_text()) == arguments
    (folder / "log").unlink()
    assert json.loads(call_directly(tools["echo"], arguments).partition("Done.\n")[2]) == arguments
    assert json.loads((folder / "log").read_text()) == arguments


def test_a_langchain_tool_gets_its_config_and_is_checked_before_it_runs(box):
    assert call_directly(deploy := box.tools()["deploy"], {"config": "staging"}) == "staging"
    assert argument_problems(deploy, {"config": 3}) == ["config: Input should be a valid string"]


def test_an_async_generators_items_arrive(box):
    assert json.loads(call_directly(box.tools()["pages"], {"count": 3})) == [{"page": n} for n in range(3)]


def test_an_abandoned_call_leaves_the_connection_to_the_live_ones(tmp_path, monkeypatch):
    def heard():
        return (tmp_path / "log").read_text().split()

    server = written(tmp_path, "holding.py", HOLDING)
    with closing(Toolbox(servers=[f'"{sys.executable}" "{server}"'])) as box:
        hold = box.tools()["hold"]
        process = call_directly(hold, {"release": True})
        live = in_thread(lambda: direct.results_of(hold, {}))
        eventually(lambda: heard().count("tools/call") == 2)
        with monkeypatch.context() as patch, pytest.raises(TimeoutError):
            patch.setattr(direct, "SECONDS", 2)
            call_directly(hold, {})
        eventually(lambda: "notifications/cancelled" in heard())
        assert not live.done()
        assert call_directly(hold, {"release": True}) == live.result(30)[0].content == process
    assert (heard().count("initialize"), heard().count("notifications/cancelled")) == (1, 1)


def test_what_is_odd_is_named_and_the_list_may_grow(box):
    assert [note.values["name"] for note in box.notes] == ["odd", "a.b"]
    assert [failure.values["source"] for failure in box.failures] == ["bad"]
    call_directly(echo := box.tools()["echo"], {"grow": True})
    with pytest.raises(ToolException, match=r"closed.*since noon"):
        call_directly(echo, {"refuse": True})
    assert {"grown", "a_b", "one_a_b"} <= box.tools().keys()


def test_a_broken_file_takes_no_server_down_and_an_edit_frees_its_database(box, folder):
    with pytest.raises(Exception, match="UNIQUE"):
        call_directly(box.tools()["add_twice"], {})
    written(folder, "mine.py", "def (")
    assert {"echo", "rows"} & box.tools().keys() == {"echo"}
    written(folder, "mine.py", FILE + "db.execute('insert into names values (2)'); db.commit()")
    assert "rows" in box.tools()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_config_is_read_as_editors_save_it_and_its_values_are_masked(tmp_path, monkeypatch, encoding):
    monkeypatch.setenv("SHELF", "shelf-5d41402abc")
    (path := tmp_path / "mcp.json").write_text(
        """{"servers": { // Mine
        "web": {"url": "http://127.0.0.1:1/mcp", "headers": {"X-Who": "Bearer ${env:SHELF}",},},
        "off": {"command": "x", "disabled": true}, /* For now */
        "run": {"command": "x", "env": {"BRANCH": "north-7b52009b64", "PORT": 80}},}}""",
        encoding,
    )
    web, run = read_config(path)
    assert (web.headers, run.variables["PORT"]) == ({"X-Who": "Bearer shelf-5d41402abc"}, "80")
    assert known_secrets().hide("shelf-5d41402abc north-7b52009b64") == "[key] [key]"


def test_a_windows_path_keeps_its_backslashes():
    assert command_words(r'"C:\My Apps\py.exe" C:\O\'N\s.py') == [r"C:\My Apps\py.exe", r"C:\O\'N\s.py"]


@pytest.mark.parametrize(
    ("schema", "good", "bad"),
    [
        ({"pattern": r"^(?<word>\p{L}+)$"}, "Café", "4"),
        ({"items": [{"type": "integer"}]}, [1], ["a"]),
        ({"minimum": 0, "exclusiveMinimum": True}, 0.5, 0),
        ({"multipleOf": 0.01}, 19.99, 19.995),
        ({"type": "string", "nullable": True}, None, 1),
    ],
)
def test_a_schema_is_read_as_it_was_meant(schema, good, bad):
    assert [validator_of(schema).is_valid(value) for value in (good, bad)] == [True, False]
