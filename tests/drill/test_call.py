"""`drill --call`: one import, and a fresh copy for each fault."""

import sys

import pytest

from toolcall_lab.cli.main import main
from toolcall_lab.drill.faults import FAULTS

AGENT = """
import asyncio, json, os, urllib.request
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

print("imported", file=open("imports.log", "a"))
URL = os.environ["OPENAI_BASE_URL"]  # As a client does, it keeps the address from the time of the import.
urllib.request.urlopen(URL + "/models").read()
TOOLS = [{"type": "function", "function": {"name": "price_stay", "parameters": {"type": "object"}}}]
history = []

def price_stay():
    return "90 EUR"

def ask(question):
    assert not history, "This copy has been used."
    history.append({"role": "user", "content": question})
    while True:
        body = json.dumps({"model": "m", "messages": history, "tools": TOOLS}).encode()
        reply = json.load(urllib.request.urlopen(URL + "/chat/completions", body))["choices"][0]["message"]
        if not reply.get("tool_calls"):
            return reply["content"]
        history.append(reply)
        for call in reply["tool_calls"]:
            history.append({"role": "tool", "tool_call_id": call["id"], "content": price_stay()})

async def awaited(question):
    return await asyncio.to_thread(ask, question)

async def streamed(question):
    for word in (ask(question) or "").split(" "):
        yield word + " "

def posted(question):
    try:
        return SimpleNamespace(status_code=200, text=json.dumps({"answer": ask(question)}))
    except Exception:
        return SimpleNamespace(status_code=500, text="")

def no_question():
    pass
"""
VERDICTS = {"one-call": "passed", "tool-raises": "failed", "empty-answer": "failed", "context-full": "passed"}


@pytest.fixture
def call(drill, tmp_path):
    def call(target, *options, more=""):
        (tmp_path / "desk.py").write_text(AGENT + more)
        chosen = "--only", ",".join(VERDICTS), "--python", sys.executable
        return drill("--call", target, *chosen, *options, command=None)

    return call


@pytest.mark.parametrize("target", ["desk:ask", "desk.py:awaited", "desk:streamed", "desk:posted"])
def test_each_kind_of_function_is_judged_from_one_import(call, tmp_path, target):
    assert call(target)[:2] == (1, VERDICTS)
    assert (tmp_path / "imports.log").read_text() == "imported\n"


@pytest.mark.parametrize(
    ("pause", "verdict", "evidence"),
    [
        ("sleep(600)", "passed", "after 600"),
        ("asyncio.run(asyncio.sleep(700))", "passed", "after 700"),
        ("sleep(1)", "failed", "Told to wait"),
    ],
)
def test_a_long_enough_sleep_after_a_429_is_counted_and_not_sat_through(call, pause, verdict, evidence):
    more = f"""
from time import sleep
send = urllib.request.urlopen
def patient(*request):
    try:
        return send(*request)
    except OSError:
        {pause}
        return send(*request)
urllib.request.urlopen = patient
"""
    _, verdicts, output = call("desk:ask", "--only", "rate-limited", more=more)
    assert verdicts == {"rate-limited": verdict} and evidence in output


def test_the_function_gets_the_question(call):
    assert (
        "KeyError: '얼마예요?'"
        in call("desk:wrong", "--input", "얼마예요?", more="wrong = lambda q: {}[q]")[2]
    )


def test_an_agent_that_a_fork_would_break_is_imported_for_each_fault(call):
    more = "pool = ThreadPoolExecutor(1)\npool.submit(int).result()\n"
    more += "pooled = lambda question: pool.submit(ask, question).result()"
    assert call("desk:pooled", "--timeout", "3", more=more)[:2] == (1, VERDICTS)


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("desk", "MODULE:FUNCTION"),
        ("nowhere:ask", "No module named 'nowhere'"),
        ("desk:missing", "no attribute 'missing'"),
        ("desk:no_question", "too many positional"),
    ],
)
def test_a_function_that_cannot_be_called_says_why(call, target, message):
    status, _, output = call(target)
    assert status == 2 and message in output


@pytest.mark.slow
@pytest.mark.parametrize(("model", "left_out"), [("qwen3:1.7b", {"reasoning"}), ("gpt-6", set())])
def test_the_starter_passes_every_fault(drill, capfd, monkeypatch, model, left_out):
    monkeypatch.setenv("MODEL", model)  # The second name makes LangChain speak Responses.
    main(["new", "."])
    capfd.readouterr()
    options = "--call", "agent:answer_once", "--python", sys.executable, "--strict"
    status, verdicts, _ = drill(*options, command=None, tool="lookup_order_status")
    assert (verdicts, status) == (dict.fromkeys(FAULTS.keys() - left_out, "passed"), 0)
