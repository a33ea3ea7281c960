"""What each command prints and leaves behind holds no secret, and only its owner can read it."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from tests.support.browser import ROOT
from tests.support.model_server import MODEL, reply_to, stand_in
from tests.support.own_tools import server_command, written

PASSWORD = 'Zq7X"w2\\Vt9R/é-Kp6J'
TOOLS = f'''
def password() -> str:
    """Gives the password."""
    return {PASSWORD!r}
'''
SERVER = f"""
from mcp.server.mcpserver import MCPServer
{TOOLS}
server = MCPServer("desk")
server.tool()(password)
server.run()
"""
AGENT = f"""
import json, os, urllib.request
messages = [{{"role": "user", "content": {PASSWORD!r}}}]
function = {{"name": "password", "description": {PASSWORD!r}, "parameters": {{}}}}
tools = [{{"type": "function", "function": function}}]
def password(old=None):
    return {PASSWORD!r}
for _ in range(2):
    body = json.dumps({{"model": "m", "messages": messages, "tools": tools}}).encode()
    reply = urllib.request.urlopen(os.environ["OPENAI_BASE_URL"] + "/chat/completions", body)
    messages.append(message := json.load(reply)["choices"][0]["message"])
    for call in message.get("tool_calls") or ():
        result = password(**json.loads(call["function"]["arguments"]))
        messages.append({{"role": "tool", "tool_call_id": call["id"], "content": result}})
"""


@pytest.fixture
def lab(tmp_path, serve):
    """Runs a command with the password in `.env`, checks all that it wrote, and returns what it printed."""
    written(tmp_path, ".env", f"SHOP_PASSWORD={PASSWORD}\n")
    written(tmp_path, "shop.py", TOOLS)
    written(tmp_path, "agent.py", AGENT)

    def run(*words, handler=stand_in):
        run.server = serve(handler)
        env = os.environ | {"OPENAI_BASE_URL": run.server.url, "PYTHONPATH": str(ROOT)}
        command = [sys.executable, "-m", "toolcall_lab", *words]
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, umask=0, check=False)
        outputs = [done.stdout, done.stderr]
        for path in [*tmp_path.glob("out.*"), *(tmp_path / "home").rglob("*.*")]:
            assert os.name == "nt" or path.stat().st_mode & 0o777 == 0o600, path
            if zipfile.is_zipfile(path):
                with zipfile.ZipFile(path) as archive:
                    outputs += map(archive.read, archive.namelist())
            else:
                outputs.append(path.read_bytes())
        everything = b"".join(outputs)
        assert b"[key]" in everything, everything
        assert [mark for mark in (b"Zq7X", b"Vt9R", b"Kp6J") if mark in everything] == []
        return json.loads(done.stdout)

    return run


@pytest.mark.parametrize("from_mcp", [False, True])
def test_ask_and_its_replay(lab, tmp_path, from_mcp):
    written(tmp_path, "out.json", "").chmod(0o644)
    tools = ["--mcp", server_command(tmp_path, SERVER)] if from_mcp else ["--tools-file", "shop.py"]
    options = "--json", *tools, "--allow", "password"
    asked = lab("ask", PASSWORD, "--model", MODEL, "--save", "out.json", *options)
    assert lab.server.requests[1].body["messages"][-1]["content"] == PASSWORD
    assert (
        lab("ask", "--replay", "out.json", *options)["answer"] == asked["answer"] == "The tools said: [key]"
    )


def test_eval_and_its_replay(lab, tmp_path):
    cell = PASSWORD.replace('"', '""')
    written(tmp_path, "q.csv", f'question,tools,answer_contains\n"Is it {cell}?",password,"{cell}"\n')
    words = "eval", "q.csv", "--json", "--tools-file", "shop.py", "--allow", "password", "--csv", "out.csv"
    scored = lab(*words, "--model", MODEL, "--save", "out.zip")
    assert lab.server.requests[0].body["messages"][-1]["content"] == f"Is it {PASSWORD}?"
    assert '"passed": 0' not in json.dumps(scored["variants"]).replace('"passed": 0, "judged": 0', "")
    assert lab(*words, "--replay", "out.zip")["variants"] == scored["variants"]


def test_watch(lab, tmp_path):
    def passes_it_on(body):
        calls = [("password", {"old": PASSWORD})]
        return stand_in(body) if body["messages"][1:] else reply_to(body, PASSWORD, calls)

    printed = lab(
        "watch", "--json", "--save", "out.json", "--", sys.executable, "agent.py", handler=passes_it_on
    )
    assert [run["answer"] for run in printed["runs"]] == ["The tools said: [key]"]
    assert "rewritten_history" not in (tmp_path / "out.json").read_text(encoding="utf-8")
    assert lab.server.requests[1].body["messages"][1]["content"] == PASSWORD


def test_drill(lab):
    options = "--json", "--tool", "password", "--only", "unknown-tool", "--junit", "out.xml"
    given = json.dumps({"old": PASSWORD})
    printed = lab("drill", *options, "--arguments", given, "--", sys.executable, "agent.py")
    assert printed["faults"]["unknown-tool"]["verdict"] == "failed"
    assert "[key]" in printed["faults"]["unknown-tool"]["reason"]
