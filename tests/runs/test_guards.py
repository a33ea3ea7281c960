import itertools
import json
import threading

import psutil
import pytest
from langchain_core.tools import tool

from tests.support.model_server import HANG, USAGE, Reply, chunk, reply_to
from tests.support.runs import (
    asks,
    echo,
    ended,
    eventually,
    explode,
    first,
    outcomes,
    part,
    ping,
    ran,
    spec_for,
    start,
    stream,
    wait,
)
from toolcall_lab.analysis.summary import summarise
from toolcall_lab.loops.approval import safe
from toolcall_lab.runs.endings import ending_from
from toolcall_lab.runs.run import Run
from toolcall_lab.runs.spec import QuestionError
from toolcall_lab.trace.files import read_trace, write_trace
from toolcall_lab.trace.transcript import Transcript

NEVER_ENDING = {
    "no headers": lambda body: Reply([HANG]),
    "silence": lambda body: Reply([chunk({"content": "It arrives"}), HANG]),
    "chatter": lambda body: Reply(itertools.cycle([chunk({"content": "and "}), 0.01])),
}


@pytest.fixture
def gate():
    gate = threading.Event()
    yield gate
    gate.set()


def test_every_call_gets_exactly_one_result(serve, loop):
    calls = [
        ("echo", "{"),
        ("nope", {}),
        ("explode", {}),
        ("echo", {"text": 3}),
        ("ping", {"x": 1}),
        ("ping", {}),
    ]
    server = serve(asks(*calls))
    run = start(server, loop, tools=[echo, ping, explode])
    transcript = run.wait()
    invalid = "invalid_arguments"
    assert outcomes(transcript) == [invalid, "unknown_tool", "failed", invalid, invalid, "ok"]
    assert [call.executed for call in transcript.calls] == [False, False, True, False, False, True]
    sent = [(m["tool_call_id"], m["content"]) for m in server.requests[1].body["messages"][3:]]
    assert sorted(sent) == [(call.id, call.result_text) for call in transcript.calls]
    assert "private detail" not in str(sent)
    assert (transcript.ending, transcript.model_calls[0].stray_results) == ("answered", [])


def test_a_slow_tool_times_out_and_the_run_goes_on(serve, loop, gate):
    transcript = start(serve(), loop, tools=[wait], gate=gate, budget={"tool_seconds": 0.1}).wait()
    assert (transcript.ending, outcomes(transcript)) == ("answered", ["timeout"])


def test_a_long_result_is_cut_and_says_so(serve, loop):
    run = start(serve(asks(("echo", {"text": "x" * 95}))), loop, budget={"result_characters": 10})
    assert run.wait().calls[0].result_text == "echo xxxxx\n[Cut: the first 10 of 100 characters.]"


@pytest.mark.parametrize(
    ("budget", "usage", "cause", "requests"),
    [
        ({"model_calls": 3}, USAGE, "model_calls", 3),
        ({"tokens": 50}, USAGE, "tokens", 2),
        ({"tokens": 1000}, None, "tokens", 2),
    ],
)
def test_a_budget_stops_a_model_that_never_answers(serve, loop, budget, usage, cause, requests):
    server = serve(lambda body: reply_to(body, "Nearly.", [("echo", {"text": "x" * 1200})], usage))
    transcript = start(server, loop, budget=budget).wait()
    assert (ended(transcript), transcript.answer) == (("limit", cause), None)
    assert outcomes(transcript) == ["ok"] * len(server.requests) == ["ok"] * requests


@pytest.mark.parametrize("kind", NEVER_ENDING)
def test_the_time_budget_ends_a_reply_that_does_not_end(serve, loop, kind):
    server = serve(NEVER_ENDING[kind])
    for seconds in (0.3, 1, 3, 10):  # On a busy machine, a short budget can be over before the request.
        transcript = start(server, loop, budget={"seconds": seconds}).wait()
        assert (ended(transcript), transcript.answer) == (("limit", "seconds"), None)
        if server.requests:
            break
    assert server.hung_up.wait(10)


@pytest.mark.parametrize("kind", NEVER_ENDING)
def test_stop_hangs_up_and_leaves_nothing_behind(serve, loop, kind):
    server = serve(NEVER_ENDING[kind])
    threads = set(threading.enumerate())
    run = start(server, loop)
    eventually(lambda: server.requests)
    run.stop()
    assert run.log.ended
    assert server.hung_up.wait(10)
    eventually(lambda: set(threading.enumerate()) <= threads)
    assert not [
        c for c in psutil.Process().net_connections() if c.raddr and c.raddr.port == server.server_port
    ]
    assert (run.wait().ending, run.wait().answer) == ("cancelled", None)


def test_a_finished_run_leaves_nothing_behind(serve, loop):
    server = serve()
    threads = set(threading.enumerate())
    assert start(server, loop).wait().ending == "answered"
    eventually(lambda: set(threading.enumerate()) <= threads)
    assert not [
        c for c in psutil.Process().net_connections() if c.raddr and c.raddr.port == server.server_port
    ]


def test_no_tool_or_request_starts_after_stop(serve, gate):
    server = serve(asks(("wait", {}), ("ping", {})))
    threads = set(threading.enumerate())
    run = start(server, tools=[wait, ping], gate=gate)
    eventually(lambda: ran(run))
    run.stop()
    gate.set()
    eventually(lambda: set(threading.enumerate()) <= threads)
    assert (ran(run), len(server.requests), run.wait().ending) == ([("wait", None)], 1, "cancelled")


def test_a_run_stopped_while_paused_cannot_go_on(serve, loop):
    run = start(serve(), loop, pause_before=("tools",))
    pause = run.wait().event_count
    run.stop()
    run.pauses.step(pause)
    assert (run.wait().ending, ran(run)) == ("cancelled", [])


def test_a_run_stopped_at_once_is_still_a_whole_trace(serve, loop):
    run = start(serve(NEVER_ENDING["silence"]), loop)
    run.stop()
    assert Transcript(read_trace(write_trace(run.log.since()))).questions == ["Go."]


AWKWARD = {
    "30 digits": ("9" * 30, "ok"),
    "5,000 digits": ("9" * 5000, "invalid_arguments"),
    "infinity": ("1e999", "invalid_arguments"),
    "not a number": ("NaN", "invalid_arguments"),
    "lone surrogate": ('"\\ud800"', "invalid_arguments"),
    "null character": ('"\\u0000"', "ok"),
    "31 levels": ("[" * 31 + "]" * 31, "ok"),
    "198 levels": ("[" * 198 + "]" * 198, "invalid_arguments"),
    "50,000 levels": ("[" * 50_000 + "]" * 50_000, "invalid_arguments"),
}


@pytest.mark.parametrize("kind", AWKWARD)
def test_awkward_arguments_survive_a_pause_and_a_file(serve, loop, kind):
    value, outcome = AWKWARD[kind]
    run = start(serve(asks(("ping", f'{{"host": {value}}}'))), loop, pause_before=("tools",))
    run.pauses.step(run.wait().event_count)
    transcript = run.wait()
    assert (transcript.ending, outcomes(transcript)) == ("answered", [outcome])
    assert read_trace(write_trace(run.log.since())) == run.log.since()


def test_lone_surrogates_from_every_side_do_not_crash_a_run(serve, loop):
    @tool
    def listing(text: str) -> str:
        """A file name that is not UTF-8."""
        return "caf\udce9"

    parts = [chunk({"content": "HALF", "reasoning": "HALF"}), part('{"text": "HALF"}', "listing", "cHALF")]
    reply = stream(*(each.replace(b"HALF", b"\\ud83d") for each in parts))
    run = start(serve(first(reply)), loop, question="caf\udce9?", tools=[safe(listing)])
    transcript = run.wait()
    assert (transcript.ending, transcript.questions) == ("answered", ["caf\ufffd?"])
    assert json.dumps(summarise(transcript), ensure_ascii=False).encode()
    assert read_trace(write_trace(run.log.since())) == run.log.since()


@pytest.mark.parametrize("question", ["", " \n", "x" * 4001])
def test_an_empty_or_huge_question_is_refused(serve, question):
    with pytest.raises(QuestionError):
        Run(spec_for(serve(), question=question))


def test_a_crash_does_not_quote_a_key(monkeypatch):
    monkeypatch.setenv("SHOP_API_KEY", "shop-0123456789")
    assert ending_from(OSError("GET /?key=shop-0123456789")).detail == "OSError: GET /?key=[key]"
