import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import httpx2
import psutil
import pytest

from tests.support.browser import ROOT
from tests.support.model_server import reply_to, stand_in
from tests.support.runs import eventually
from toolcall_lab.trace.files import read_trace
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.watch.proxy import MAX_REQUEST_BYTES

AGENT = [sys.executable, "-S", str(ROOT / "tests" / "drill" / "agent.py")]
KEY = "sk-the-agents-own-key-123"


def prices(body):
    calls = [("price_stay", {"town": "Namhae", "nights": 2})]
    return stand_in(body) if body["messages"][1:] else reply_to(body, calls=calls)


@pytest.fixture
def start(tmp_path, serve):
    server = serve(prices, key=KEY)
    env = os.environ | {"OPENAI_BASE_URL": server.url, "OPENAI_API_KEY": KEY, "PYTHONPATH": str(ROOT)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return lambda *words: subprocess.Popen(
        [sys.executable, "-m", "toolcall_lab", "watch", *words], cwd=tmp_path, env=env, **pipes
    )


def test_json_traces_and_the_commands_own_status(start, tmp_path):
    twice = f"import subprocess as s; [s.run({AGENT!r}) for _ in 'ab']; raise SystemExit(7)"
    watching = start("--json", "--save", "run.json", "--", sys.executable, "-c", twice)
    printed, errors = watching.communicate()
    assert watching.returncode == 7 and errors.count("cost 90 EUR") == 2
    assert [(run["source"], run["ending"]) for run in json.loads(printed)["runs"]] == [
        ("watched", "answered")
    ] * 2
    for name in ("run.json", "run-2.json"):
        assert Transcript(read_trace((tmp_path / name).read_bytes())).calls[0].result_text.endswith("90 EUR.")
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()]


@pytest.mark.skipif(os.name == "nt", reason="Sends a signal.")
@pytest.mark.parametrize("options", [["--json"], pytest.param(["--no-browser"], marks=pytest.mark.slow)])
def test_ctrl_c_ends_the_command_and_keeps_the_trace(start, tmp_path, options):
    wrapper = f"import subprocess; subprocess.run({[*AGENT[:1], '-u', *AGENT[1:], 'lingers']!r})"
    watching = start(*options, "--save", "run.json", "--", sys.executable, "-c", wrapper)
    assert "90 EUR" in (watching.stderr if "--json" in options else watching.stdout).readline()
    if "--json" not in options:
        assert "/watch" in watching.stderr.readline()
    family = psutil.Process(watching.pid).children(recursive=True)
    watching.send_signal(signal.SIGINT)
    assert "Traceback" not in watching.communicate()[1]
    assert (watching.returncode, len(family)) == (130, 2)
    eventually(lambda: not any(each.is_running() and each.status() != "zombie" for each in family))
    assert Transcript(read_trace(Path(tmp_path, "run.json").read_bytes())).ending == "answered"


@pytest.mark.skipif(os.name == "nt", reason="Sends a signal.")
def test_with_no_command_it_prints_what_to_set(start):
    watching = start("--json")
    url = next(line for line in watching.stderr if "OPENAI_BASE_URL=" in line).strip().partition("=")[2]
    body = {"model": "m", "messages": [{"role": "user", "content": "Hi"}]}
    httpx2.post(f"{url}/chat/completions", json=body, headers={"authorization": f"Bearer {KEY}"})
    watching.terminate()
    assert json.loads(watching.communicate()[0])["runs"][0]["replies"][0]["calls"][0]["result"] is None


@pytest.mark.parametrize(("options", "runs"), [([], 1), (["--no-probe"], None)])
def test_the_probe_can_be_switched_off(start, tmp_path, options, runs):
    printed, _ = start("--json", *options, "--", sys.executable, AGENT[-1]).communicate()
    [run] = json.loads(printed)["runs"]
    assert (run["ending"], run["tools_run"]) == ("answered", runs)
    assert (tmp_path / "ran.log").read_text() == '["Namhae", 2]\n'


def test_a_request_that_is_too_large_is_named(start):
    send = "import os, urllib.request as u; u.urlopen(os.environ['OPENAI_BASE_URL'] + '/responses', {})"
    too_much = f"bytes({MAX_REQUEST_BYTES + 1})"
    _, errors = start("--json", "--", sys.executable, "-c", send.format(too_much)).communicate()
    assert "HTTP Error 413" in errors and "over 64 MB" in errors and "No request" not in errors
