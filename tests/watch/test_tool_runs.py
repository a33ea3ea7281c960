"""Each entry into a watched agent's function is shown at the call that asked for it."""

import json
import os
import random
import subprocess
import sys
from collections import Counter

import pytest

from tests.drill.conftest import AGENT as DRILLED
from tests.drill.test_probe import PYTHONS
from tests.support.model_server import ModelServer, reply_to
from toolcall_lab.analysis.diagnosis import checkpoints
from toolcall_lab.analysis.summary import summarise
from toolcall_lab.cli.main import main
from toolcall_lab.drill.report import last_kept
from toolcall_lab.settings.environment import Settings
from toolcall_lab.trace.events import ToolSchema
from toolcall_lab.trace.files import read_trace, write_trace
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui.panel.cards import message_rows
from toolcall_lab.watch import sightings as module
from toolcall_lab.watch.conversations import Conversations
from toolcall_lab.watch.likeness import compared
from toolcall_lab.watch.proxy import Proxy
from toolcall_lab.watch.routes import own_routes, pointing_at
from toolcall_lab.watch.sightings import Sightings
from toolcall_lab.watch.tool_runs import ToolRuns

KEY = "sk-the-agents-own-key-123"
# Its question is a plan: a list of turns, each a list of calls. `how` says what the agent does with one.
AGENT = """
import asyncio, datetime, json, os, subprocess, sys, time, urllib.request
from concurrent.futures import ThreadPoolExecutor

def note(tool, n):
    with open("own.log", "a") as log:
        log.write(json.dumps([tool, n]) + "\\n")

def plain(n, how, day=None, limit=5, token="private-token"):
    note("plain", n)
    return list(map(helper, range(3)))

def helper(n):
    return n

async def awaited(n, how, day):
    note("awaited", n)
    await asyncio.sleep(0.01)
    await asyncio.sleep(0.01)

def of_another_name(given):
    note("listed", given["n"])
    plain.__call__(-1, "inside") if given["how"] == "nests" else None

class Tool:
    name = "method"
    def _run(self, **given):
        note("method", given["n"])

def reports(given):
    note("foreign", given["n"])
    with open(os.environ["TOOLCALL_LAB_RAN"], "a") as log:
        log.write(json.dumps({"tool": "foreign", "arguments": given, "seconds": 0.5}) + "\\n")

TOOLS = {
    "plain": lambda given: plain(**given | {"day": datetime.date.fromisoformat(given["day"])}),
    "awaited": lambda given: asyncio.run(awaited(**given)),
    "listed": of_another_name,
    "method": lambda given: Tool()._run(**given),
    "foreign": lambda given: reports(given),
    "remote": lambda given: None,
}
FIELDS = {"type": "object", "properties": {"n": {}, "how": {}, "day": {}}}
OFFERED = [{"type": "function", "function": {"name": name, "parameters": FIELDS}} for name in TOOLS]

def answer(call):
    given = json.loads(call["function"]["arguments"])
    given["day"] = "2030-01-01" if given["how"] == "changes" else given["day"]
    for _ in range({"skips": 0, "twice": 2}.get(given["how"], 1)):
        TOOLS[call["function"]["name"]](given)
    return {"role": "tool", "tool_call_id": call["id"], "content": "done"}

def talk(plan):
    messages = [{"role": "user", "content": json.dumps(plan)}]
    while True:
        body = json.dumps({"model": "m", "messages": messages, "tools": OFFERED}).encode()
        headers = {"Authorization": "Bearer " + os.environ["OPENAI_API_KEY"]}
        request = urllib.request.Request(os.environ["OPENAI_BASE_URL"] + "/chat/completions", body, headers)
        reply = json.load(urllib.request.urlopen(request))["choices"][0]["message"]
        if not reply.get("tool_calls"):
            return
        messages += [reply, *workers.map(answer, reply["tool_calls"])]

with ThreadPoolExecutor(4) as workers, ThreadPoolExecutor(4) as talkers:
    list(talkers.map(talk, json.loads(sys.argv[1])))
"""


def model(body):
    plan = json.loads(body["messages"][0]["content"])["turns"]
    turn = sum(message["role"] == "assistant" for message in body["messages"])
    if turn == len(plan):
        return reply_to(body, text="Done.")
    calls = [(tool, {"n": n, "how": how, "day": "2026-05-04"}) for tool, n, how in plan[turn]]
    reply = reply_to(body, calls=calls)
    if any(how == "cut" for _, _, how in plan[turn]):
        reply.parts = [reply.parts[0].replace(b': "tool_calls"', b': "length"')]
    return reply


def watched(folder, plans, python=sys.executable):
    (folder / "agent.py").write_text(AGENT)
    (folder / "own.log").touch()
    sightings = Sightings(folder, keeps_all=False)
    conversations = Conversations(tool_runs=ToolRuns(sightings))
    with ModelServer(model) as server:
        proxy = Proxy(own_routes(Settings({"OPENAI_BASE_URL": server.url})), conversations)
        with proxy.listening():
            env = (
                os.environ | pointing_at(proxy, Settings()) | sightings.variables() | {"OPENAI_API_KEY": KEY}
            )
            questions = json.dumps([{"who": who, "turns": turns} for who, turns in enumerate(plans)])
            subprocess.run([python, "agent.py", questions], cwd=folder, env=env, check=True)
            conversations.close()
    return [Transcript(read_trace(write_trace(each.log.since()))) for each in conversations.kept()]


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("seed", range(int(os.environ.get("TEST_SEEDS", "3"))))
def test_what_is_shown_agrees_with_the_tools_own_log(tmp_path, python, seed):
    chance, numbers = random.Random(seed), iter(range(1000))
    tools = ["plain", "awaited", "listed", "method", "foreign", "remote"]

    def call():
        if chance.random() < 0.2:  # The same in several conversations, where only the time can tell.
            return "plain", 1000, "once"
        return (
            chance.choice(tools),
            next(numbers),
            chance.choice(["once", "once", "twice", "skips", "changes"]),
        )

    plans = [[[call() for _ in range(chance.randint(1, 3))] for _ in range(5)] for _ in range(3)]
    runs = watched(tmp_path, plans, python)
    own = Counter(tuple(json.loads(line)) for line in (tmp_path / "own.log").read_text().splitlines())
    assert (len(runs), sum(run.tools_run for run in runs)) == (3, own.total())
    for run in runs:
        ran = {call.name for call in run.calls if own[call.name, call.arguments["n"]]}
        for reply in run.model_calls:
            for each in reply.calls:
                n, how = each.arguments["n"], each.arguments["how"]
                count = 1 if n == 1000 else own[each.name, n]
                assert [json.loads(one.arguments)["n"] for one in each.runs] == [n] * count
                assert run.executed(each) is (bool(count) if each.name in ran else None)
                assert all(one.seconds >= 0.02 * (each.name == "awaited") for one in each.runs)
                expected = {"twice": ["ran_again"], "changes": ["other_arguments"]}.get(how, []) * bool(count)
                assert [notice.kind for notice in reply.notices if notice.call_id == each.id] == expected


def test_a_run_is_shown_with_what_it_got_and_nothing_private(tmp_path):
    [run] = watched(tmp_path, [[[("plain", KEY, "twice"), ("remote", 2, "once")]]])
    ours, remote = summarise(run)["replies"][0]["calls"]
    got = {"n": "[key]", "how": "twice", "day": "<date 2026-05-04>", "limit": 5, "token": "<str>"}
    assert [json.loads(each["arguments"]) for each in ours["runs"]] == [got, got]
    assert (ours["executed"], remote["executed"], summarise(run)["tools_run"]) == (True, None, 2)
    page = "".join(str(row) for _, row in message_rows(run, "en"))
    assert page.count(">ran · ") == 2 and "did not run" not in page and KEY not in page


def test_agents_that_ask_the_same_question_at_once_each_get_their_own_run(tmp_path, monkeypatch):
    monkeypatch.setitem(
        globals(), "AGENT", AGENT.replace("json.dumps(plan)", "json.dumps(plan | {'who': 0})")
    )
    runs = watched(tmp_path, [[[("awaited", 1, "once")]]] * 3)
    assert [run.tools_run for run in runs] == [1, 1, 1]


def test_a_tool_that_another_calls_is_part_of_that_one(tmp_path):
    [run] = watched(tmp_path, [[[("listed", 1, "nests"), ("plain", 2, "once")]]])
    assert (run.tools_run, summarise(run)["notices"]) == (2, [])


def test_a_run_after_a_cut_off_reply_is_pointed_out(tmp_path):
    [run] = watched(tmp_path, [[[("plain", 1, "cut")]]])
    assert [notice["kind"] for notice in summarise(run)["notices"]] == ["ran_after_cut"]
    assert {each.place: each.status for each in checkpoints(run, "en")}["ran"] == "look"


@pytest.mark.parametrize(
    ("fault", "habit", "count"), [("one-call", "twice", 2), ("cut-off-call", "completes", 1)]
)
def test_a_drills_trace_shows_each_run_of_the_tool(tmp_path, monkeypatch, fault, habit, count):
    monkeypatch.chdir(tmp_path)
    main(["drill", "--tool", "price_stay", "--only", fault, "--", *DRILLED, habit])
    run = Transcript(next(row.events for row in last_kept().rows if row.fault == fault))
    shown = [list(json.loads(each.arguments).values()) for call in run.calls for each in call.runs]
    assert shown == list(map(json.loads, (tmp_path / "ran.log").read_text().splitlines()))[-count:]
    assert "".join(str(row) for _, row in message_rows(run, "en")).count(">ran · ") == run.tools_run == count


@pytest.mark.parametrize(
    ("asked", "got", "agree"),
    [
        ("3", 3, True),
        (3, 3.0, True),
        ("true", True, True),
        (None, 10, True),
        ("1.50", "<Decimal 1.5>", True),
        ("2026-05-04T09:00:00Z", "<datetime 2026-05-04 09:00:00+00:00>", True),
        ("./a", "<PosixPath a>", True),
        ('["a"]', ["a"], True),
        ({"a": 1}, {"a": 1, "b": 2}, True),
        ([1, 2], "<set>", True),
        (3, 4, False),
        ("3", 4, False),
        ("a", None, False),
        ("a", "A", False),
        ([1, 2], [1], False),
        ("2026-05-04", "<date 2026-05-05>", False),
    ],
)
def test_a_frameworks_conversion_is_no_change(asked, got, agree):
    assert all(compared({"x": asked}, {"x": got, "context": "<Context>"})) is agree


def test_the_log_stays_small_and_loses_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "LOG_BYTES", 100)
    sightings, heard = Sightings(tmp_path, keeps_all=False), []
    for n in range(300):
        sightings.tell([ToolSchema("find", "", {})])
        with sightings.log.open("a") as log:
            heard += sightings.news()  # It may move the log under this writer.
            log.write(json.dumps({"tool": "find", "arguments": n}) + "\n")
    assert [entry.arguments for entry in heard + sightings.news()] == [str(n) for n in range(300)]
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) < 1000
