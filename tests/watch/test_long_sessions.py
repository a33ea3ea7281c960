"""Rules that hold for any session, checked against what the agents and the server themselves recorded."""

import json
import subprocess
import sys
import time
from contextlib import suppress
from random import Random

import httpx2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.model_server import Reply
from tests.support.runs import asks, eventually
from tests.watch.sessions import Agent, play
from toolcall_lab.analysis.diagnosis import checkpoints
from toolcall_lab.analysis.findings import findings
from toolcall_lab.formats.outline import outline
from toolcall_lab.formats.pieces import PieceReader
from toolcall_lab.formats.registry import FORMATS
from toolcall_lab.trace.events import Request
from toolcall_lab.trace.files import TraceFileError, read_trace, write_trace
from toolcall_lab.trace.growing import GrowingTrace
from toolcall_lab.trace.sharing import followed, steps
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui.panel.cards import message_rows
from toolcall_lab.ui.panel.wire_view import wire_rows
from toolcall_lab.watch.conversations import Conversations

SOUND = "growing", "sliding", "pinned", "answers", "edited"
SPELLINGS = {}, {"ensure_ascii": False, "separators": (",", ":")}, {"indent": 2, "sort_keys": True}
KEY = "sk-test-4f9a1c77e0b25d3386aa"


def reopened(conversations):
    return [read_trace(write_trace(each.log.since())) for each in conversations.kept()]


def bodies(events):
    return [event.body.encode() for event in events if isinstance(event, Request)]


def watched(*agents, **options):
    play(conversations := Conversations(**options), agents, Random(0))
    return conversations


@pytest.mark.parametrize("seed", range(60))
def test_each_agent_gets_one_conversation_with_its_own_requests_and_results(seed):
    chance, format = Random(seed), list(FORMATS)[seed % len(FORMATS)]
    agents = [
        Agent(f"agent {number}", format, chance.choice(SOUND), chance, chance.randint(1, 5), failure_rate=0.2)
        for number in range(chance.randint(1, 4))
    ]
    play(conversations := Conversations(), agents, chance)
    logs = sorted(reopened(conversations), key=bodies)
    agents.sort(key=lambda agent: agent.sent)
    assert list(map(bodies, logs)) == [agent.sent for agent in agents]
    for agent, run in zip(agents, map(Transcript, logs), strict=True):
        assert (run.ending, len(run.questions)) == ("answered", agent.questions)
        assert all(text in call.result_text for text, call in zip(agent.results, run.calls, strict=True))
        kinds = {notice.kind for call in run.model_calls for notice in call.notices}
        assert kinds <= (set() if agent.memory == "growing" else {"rewritten_history"})


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(("memory", "kind"), [("no_reply", "missing_reply"), ("forgetful", "forgotten_turn")])
def test_a_reply_that_is_not_sent_back_is_pointed_out(format, memory, kind):
    [events] = reopened(watched(Agent("a", format, memory, Random(0), questions=2, calls=(3, 3))))
    run = Transcript(events)
    assert [[notice.kind for notice in call.notices] for call in run.model_calls if call.calls] == [
        [kind]
    ] * 6
    assert kind in {finding.kind for finding in findings(run)}
    assert {each.place: each.status for each in checkpoints(run, "en")}["next_request"] == "look"


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("memory", SOUND)
def test_a_trace_grows_with_what_is_new(format, memory):
    agent = Agent("a", format, memory, Random(0), questions=2, calls=(30, 30), filler="text " * 2000)
    [conversation] = watched(agent).kept()
    assert len(write_trace(conversation.log.since())) < conversation.log.weight < 4.6 * 60 * 10_000


@pytest.mark.parametrize("seed", range(10))
def test_every_request_comes_back_as_the_server_got_it(serve, watch, seed):
    chance = Random(seed)
    filler = f'남해 🌊 \u2028 "}}, {{"role": \\ {KEY} ' + "x" * (400_000 if seed < 2 else 10)
    agent = Agent("a", "chat", SOUND[seed % 5], chance, 3, (2, 3), 0.1, filler, SPELLINGS[seed % 3])
    url, conversations = watch(server := serve(lambda body: Reply([reply], status)))
    with httpx2.Client(trust_env=False, headers={"authorization": f"Bearer {KEY}"}) as client:
        for body, status, reply in agent.exchanges():
            assert client.post(f"{url}/chat/completions", content=body).content == reply, status
    conversations.close()
    [events] = reopened(conversations)
    assert bodies(events) == [each.raw.replace(KEY.encode(), b"[key]") for each in server.requests]
    assert KEY not in repr(events)


def test_a_full_conversation_says_so_and_the_next_loses_no_request(monkeypatch):
    monkeypatch.setattr("toolcall_lab.watch.conversation.FULL_WEIGHT", 100_000)
    agent, logs = Agent("a", "chat", "growing", Random(0), questions=1, calls=(25, 25)), []
    watched(agent, on_close=lambda each: logs.append(read_trace(write_trace(each.log.since()))))
    assert [body for events in logs for body in bodies(events)] == agent.sent
    assert ({events[-1].cause for events in logs[:-1]}, logs[-1][-1].ending) == ({"trace_size"}, "answered")


@pytest.mark.parametrize("seed", range(30))
def test_steps_rebuild_any_sequence_and_take_no_item_twice(seed):
    chance, now = Random(seed), ()
    for _ in range(30):
        before, at = now, chance.choice([0, len(now), chance.randint(0, len(now))])
        added = chance.choices("abcdef", k=chance.choice([0, 1, 90]))
        now = (*now[:at], *added, *now[at + chance.choice([0, 1, 70]) :])
        made = steps(before, now)
        taken = [place for step in made if isinstance(step, range) for place in step]
        assert (tuple(followed(before, made)), len(taken)) == (now, len(set(taken)))


def test_a_key_is_masked_in_an_old_message_once_it_is_known_and_across_two_blocks():
    conversations = Conversations()
    halves = [{"type": "text", "text": half} for half in (KEY[:9], KEY[9:])]
    history = [{"role": "user", "content": KEY}, {"role": "user", "content": halves}]
    for key in ("", KEY):
        body = json.dumps({"messages": history}).encode()
        conversations.observe("chat/completions", body, key, lambda: (500, [b"No."])).join()
    conversations.close()
    [events] = reopened(conversations)
    request = Transcript(events).model_calls[-1].request
    assert ([message.text for message in request.messages], KEY in request.body) == (["[key]"] * 2, False)


VALUES = st.recursive(
    st.sampled_from([None, 1, 10, 1.5, "", "]", '"}, {', "한"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=6,
)
BODIES = st.dictionaries(st.sampled_from(["messages", "a", "b"]), VALUES, min_size=1)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(BODIES, st.sampled_from(SPELLINGS), st.integers(0, 60)), max_size=6))
def test_reading_in_pieces_agrees_with_reading_whole(sequence):
    reader, held = PieceReader(), []
    for body, spelling, cut in sequence:
        whole = json.dumps(body, **spelling)
        for text in (whole, whole[:cut] + whole[cut + 1 :], whole):
            try:
                expected = json.loads(text)
            except ValueError:
                with pytest.raises(ValueError, match="char"):
                    reader.read(text, "messages")
            else:
                read, pieces = reader.read(text, "messages")
                held.append(pieces)
                assert (read, "".join(piece.text for piece in pieces)) == (expected, text)


def test_wire_shows_the_start_and_the_end_of_a_long_history():
    agent = Agent("a", "chat", "growing", Random(0), questions=1, calls=(100, 100))
    [conversation] = watched(agent).kept()
    history = json.loads(agent.sent[-1])["messages"]
    shown = {field.name: field.value for field in outline(conversation.run.model_calls[-1].request)}
    assert [shown[f"messages[{at}]"] for at in (0, 200)] == [history[0], history[200]]
    assert len(shown) < 60
    assert f"{len(agent.sent[-1]):,} B" in "".join(str(row) for _, row in wire_rows(conversation.run, "en"))


def test_messages_shows_the_latest_calls_and_counts_the_others(monkeypatch):
    monkeypatch.setattr("toolcall_lab.ui.panel.cards.MAX_AT_REST", 4)
    [conversation] = watched(Agent("a", "chat", "growing", Random(0), questions=1, calls=(9, 9))).kept()
    rows = dict(message_rows(conversation.run, "en"))
    assert {turn for turn, *_ in rows if 0 < turn <= 10} == {7, 8, 9, 10}
    assert "not shown: 6." in str(rows[0, 0, 0])


def test_a_file_opens_after_every_step_and_wherever_its_writer_is_killed(tmp_path):
    file, seen = GrowingTrace(tmp_path / "run.json", 1), []

    def save(conversation):
        file.save(conversation.log.since(), is_last=False)
        seen.append(bodies(read_trace(file.path.read_bytes())))

    watched(agent := Agent("a", "chat", "sliding", Random(1), calls=(2, 2)), on_change=save)
    assert seen[::2] == seen[1::2] == [agent.sent[: at + 1] for at in range(len(agent.sent))]
    content = file.path.read_bytes()
    for cut in range(content.index(b",\n") + 2, len(content) - 1, 97):
        events = read_trace(content[:cut])
        assert (events[-1].ending, bodies(events)) == ("cancelled", agent.sent[: len(bodies(events))])
    file.save(read_trace(content), is_last=True)
    with pytest.raises(TraceFileError, match="cut short"):
        read_trace(file.path.read_bytes()[:-50])


ASKER = """
import json, os, sys, urllib.request
for question in sys.argv[1:]:
    body = json.dumps({"model": "m", "messages": [{"role": "user", "content": question}]}).encode()
    urllib.request.urlopen(os.environ["OPENAI_BASE_URL"] + "/chat/completions", body).read()
sys.stdin.read()
"""


def test_a_killed_watch_leaves_its_traces_and_the_next_removes_only_those(serve, tmp_path):
    def start(*questions):
        command = [sys.executable, "-m", "toolcall_lab", "watch", "--json", "--save", tmp_path / "run.json"]
        command += ["--base-url", server.url, "--", sys.executable, "-c", ASKER, *questions]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)

    def questions():
        paths = sorted(tmp_path.glob("run*.json"))
        return {path.stem: Transcript(read_trace(path.read_bytes())).questions[0] for path in paths}

    server = serve()
    with start("A", "B", "C") as first:
        deadline = time.monotonic() + 60
        while not (tmp_path / "run-3.json").exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        first.kill()
    assert questions() == {"run": "A", "run-2": "B", "run-3": "C"}
    (tmp_path / "run-3.json").rename(tmp_path / "run-2027.json")
    (tmp_path / "run-3.json").write_bytes(write_trace(read_trace((tmp_path / "run.json").read_bytes())))
    start("D").communicate()
    assert questions() == {"run": "D", "run-2027": "C", "run-3": "A"}


SLOW_AFTER_ITS_TOOL = """
import json, os, sys, urllib.request
def pay(): pass
tools = [{"type": "function", "function": {"name": "pay", "parameters": {"type": "object"}}}]
body = json.dumps({"model": "m", "messages": [{"role": "user", "content": "Pay."}], "tools": tools}).encode()
urllib.request.urlopen(os.environ["OPENAI_BASE_URL"] + "/chat/completions", body).read()
pay()
sys.stdin.read()
"""


def test_a_tools_run_is_saved_before_any_request_follows_it(serve, tmp_path):
    def is_saved():
        with suppress(OSError, TraceFileError):  # It may be read in the middle of a save.
            return Transcript(read_trace(path.read_bytes())).tools_run == 1

    server, path = serve(asks(("pay", {}))), tmp_path / "run.json"
    command = [
        sys.executable,
        "-m",
        "toolcall_lab",
        "watch",
        "--json",
        "--save",
        path,
        "--base-url",
        server.url,
    ]
    with subprocess.Popen([*command, "--", sys.executable, "-c", SLOW_AFTER_ITS_TOOL], stdin=subprocess.PIPE):
        eventually(is_saved)


def with_requests(*requests, loop="own"):
    [events] = reopened(watched(Agent("a", "chat", "growing", Random(0), questions=1, calls=(0, 0))))
    document = json.loads(write_trace(events))
    first, *_, last = document["events"]
    rows = [{"type": "request", "format": "chat", "messages": [], "body": body} for body in requests]
    return json.dumps(document | {"events": [first | {"loop": loop}, *rows, last]}).encode()


@pytest.mark.parametrize(
    ("requests", "reason"),
    [
        ([["x"], *([[0, 2**n], [0, 2**n]] for n in range(60))], "damaged"),
        ([["x"] * 100_000, *[[[0, 100_000]]] * 2_000], "too_repetitive"),
        ([["x"] * 100_000, *[[[1, 100_000], [0, 1]]] * 60], "too_repetitive"),
        *(([["x", "y"], [step]], "damaged") for step in ([0, 3], [-1, 1], [2, 1], [0], [0, "1"], 7, None)),
    ],
)
def test_steps_that_are_impossible_or_blow_up_are_refused(requests, reason):
    with pytest.raises(TraceFileError) as refusal:
        read_trace(with_requests(*requests))
    assert (refusal.value.reason, "events." in refusal.value.message("ko")) == (reason, True)


def test_only_a_watched_run_may_share():
    assert bodies(read_trace(with_requests(["x", "y"], [[1, 2], "z", [0, 1]]))) == [b"xy", b"yzx"]
    with pytest.raises(TraceFileError, match="damaged"):
        read_trace(with_requests(["x"], loop="manual"))


def test_a_damaged_file_is_refused_or_opens_in_every_view():
    [conversation] = watched(Agent("a", "chat", "sliding", Random(0), calls=(2, 2))).kept()
    content, chance, opened = write_trace(conversation.log.since()), Random(0), 0
    for _ in range(200):
        document = json.loads(content)
        row = chance.choice([row for row in document["events"] if row["type"] == "request"])
        name = chance.choice(["body", "messages", "tools", "format"])
        odd = chance.choice([None, "", "x", "[", "]", 7, [], [0, 1], [[0, 1]], {}, {"role": "user"}])
        if isinstance(row[name], list) and chance.random() < 0.7:
            row[name][chance.randrange(len(row[name]))] = odd
        else:
            row[name] = odd
        with suppress(TraceFileError):
            run, opened = Transcript(read_trace(json.dumps(document).encode())), opened + 1
            assert checkpoints(run, "en") and all(str(row) for _, row in wire_rows(run, "en"))
    assert opened > 10
