import io
import json
import subprocess
import sys

import pytest

from tests.support.model_server import MODEL, USAGE, reply_to, stand_in
from tests.support.own_tools import SHOP, written
from toolcall_lab.cli.main import main
from toolcall_lab.settings.endpoint import Endpoint


@pytest.fixture
def lab(tmp_path, monkeypatch, capfd, serve):
    monkeypatch.chdir(tmp_path)
    written(tmp_path, "shop.py", SHOP)

    def run(*words, typed="", handler=stand_in):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        run.server = serve(handler)
        status = main([*words, "--tools-file", "shop.py", "--base-url", run.server.url, "--model", MODEL])
        return status, *capfd.readouterr()

    return run


def test_a_call_waits_unless_it_is_allowed_and_the_json_stays_clean(lab, loop):
    status, out, errors = lab("ask", "Stock?", "--json", "--loop", loop)
    assert (status, json.loads(out)["ending"], json.loads(out)["tools_run"]) == (1, "paused", 0)
    assert "untyped" in errors
    assert [tool["function"]["name"] for tool in lab.server.requests[0].body["tools"]] == ["count_stock"]
    status, out, _ = lab("ask", "Stock?", "--json", "--loop", loop, "--allow", "count_stock")
    assert (status, json.loads(out)["answer"]) == (0, "The tools said: 7 units")


def test_chat_asks_before_each_call(lab, loop):
    status, out, errors = lab("chat", "--loop", loop, typed="One\ny\nTwo\nn\n")
    assert (status, errors.count("Counting")) == (0, 1)
    assert "The tools said: 7 units" in out


def test_a_key_that_a_tool_returns_reaches_no_trace(lab, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", key := "sk-0123456789abcdef")
    written(tmp_path, "shop.py", f'def leak() -> str:\n    "Leaks."\n    return "{key}"')
    monkeypatch.setattr("toolcall_lab.cli.options.resolve_endpoint", keyed(key))
    _, out, _ = lab("ask", "Go", "--json", "--allow", "leak", "--save", "run.json")
    assert "[key]" in out
    assert key not in out + (tmp_path / "run.json").read_text()


def keyed(key):
    return lambda _, *, base_url, model, **__: Endpoint(base_url, model, api_key=key)


def test_an_evaluation_scores_own_tools(lab, tmp_path):
    def handler(body):
        if body["messages"][-1]["role"] == "tool":
            return stand_in(body)
        return reply_to(body, calls=[("count_stock", {"item": "kettle"})])

    rows = ['Kettles?,Count_Stock,"{""item"": ""kettle""}",42', 'Pans?,count_stock,"{""item"": ""pan""}",3']
    written(tmp_path, "mine.csv", "\n".join(["question,tools,arguments,answer_contains", *rows]))
    status, out, _ = lab("eval", "mine.csv", "--json", "--allow", "count_stock", handler=handler)
    assert (status, [run["passed"] for run in json.loads(out)["runs"]]) == (0, [True, False] * 2)
    _, out, errors = lab("eval", "mine.csv", "--json", handler=handler)
    assert "will not run" in errors
    assert "Counting" not in errors
    assert not any(run["passed"] for run in json.loads(out)["runs"])


@pytest.mark.parametrize(
    ("words", "told"),
    [(["eval"], "name a CSV"), (["serve", "--address", "0.0.0.0"], "nobody else can reach")],
)
def test_what_cannot_use_own_tools_says_so(lab, words, told):
    status, _, errors = lab(*words)
    assert status == 2
    assert told in errors


def test_keys_in_a_tools_exception_reach_no_log(tmp_path, monkeypatch, serve, loop):
    ours, theirs, server = "sk-0123456789abcdef", "shop-0123456789", serve(stand_in)
    monkeypatch.setenv("SHOP_TOKEN", theirs)
    (tmp_path / ".env").write_text(f"TOOLCALL_LAB_BASE_URL={server.url}\nTOOLCALL_LAB_API_KEY={ours}\n")
    written(tmp_path, "shop.py", f'def leak() -> str:\n    "Leaks."\n    raise OSError("{ours} {theirs}")')
    words = f"ask Go --model {MODEL} --tools-file shop.py --allow leak --loop {loop}".split()
    subprocess.run([sys.executable, "-m", "toolcall_lab", *words], cwd=tmp_path, check=True)
    log = (tmp_path / "home" / "toolcall-lab.log").read_text()
    assert "OSError: [key] [key]" in log
    assert "0123456789" not in log


def test_many_schemas_are_named_as_the_cause_of_a_token_limit(lab, tmp_path):
    def handler(body):
        return reply_to(body, calls=[("tool_0", {})], usage=USAGE | {"total_tokens": 31_000})

    code = "".join(f'def tool_{n}() -> int:\n    "{"Counts. " * 80}"\n    return 1\n' for n in range(200))
    written(tmp_path, "shop.py", code)
    _, out, _ = lab("ask", "Go", "--json", "--allow", "tool_0", handler=handler)
    assert json.loads(out)["cause"] == "tokens"
    assert "The schemas of 200 tools" in json.loads(out)["error"]
