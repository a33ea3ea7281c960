import threading

import pytest
from langgraph._internal._config import DEFAULT_RECURSION_LIMIT

from tests.support.model_server import HANG, Reply, chunk, error, reply_to
from tests.support.runs import (
    asks,
    echo,
    ended,
    eventually,
    explode,
    first,
    outcomes,
    ping,
    ran,
    save,
    source_for,
    spec_for,
    start,
)
from toolcall_lab.analysis.difference import first_difference
from toolcall_lab.formats.registry import FORMATS
from toolcall_lab.loops.bare import BareAgent, BareManualLoop
from toolcall_lab.loops.limits import Budget
from toolcall_lab.sources.same_replies import with_same_replies
from toolcall_lab.sources.script import ScriptedCall, ScriptedReply
from toolcall_lab.sources.scripted import scripted_source

LOOPS = ("manual", "prebuilt")


@pytest.mark.parametrize("stream", [True, False])
def test_both_loops_send_the_same_bytes(serve, stream):
    server = serve(asks(("echo", {"text": "남해"}), ("ping", {})))
    manual, prebuilt = (start(source_for(server, stream=stream), loop).wait() for loop in LOOPS)
    sent = [request.raw for request in server.requests]
    assert sent[:2] == sent[2:] == [call.request.body.encode() for call in manual.model_calls]
    assert first_difference(manual, prebuilt, "en") is None


def test_identical_requests_are_fetched_once(serve):
    server = serve(delay=0.005)
    source = with_same_replies(source_for(server))
    runs = [start(source, loop) for loop in LOOPS]
    assert [run.wait().ending for run in runs] == ["answered"] * 2
    assert start(source).wait().ending == "answered"
    assert len(server.requests) == 2


def test_different_requests_are_fetched_separately(serve):
    server = serve()
    source = with_same_replies(source_for(server))
    runs = [start(source), start(source, "prebuilt", budget={"result_characters": 3})]
    difference = first_difference(*(run.wait() for run in runs), "en")
    assert (len(server.requests), difference.startswith("The result of call 1")) == (3, True)


def test_one_side_stopping_does_not_cut_the_other_off(serve):
    gate = threading.Event()

    def slowly(body):
        yield chunk({"content": "Wait. "})
        gate.wait(10)
        yield from reply_to(body, "Done.").parts

    server = serve(lambda body: Reply(slowly(body)))
    source = with_same_replies(source_for(server))
    runs = [start(source, loop) for loop in LOOPS]
    eventually(lambda: all(any(event.type == "text" for event in run.log.since()) for run in runs))
    runs[0].stop()
    gate.set()
    assert ([run.wait().answer for run in runs], len(server.requests)) == ([None, "Wait. Done."], 1)


def test_a_fetch_that_everybody_left_is_dropped_and_made_anew(serve):
    server = serve(lambda body: Reply([HANG]))
    source = with_same_replies(source_for(server))
    run = start(source)
    eventually(lambda: server.requests)
    run.stop()
    assert server.hung_up.wait(10)
    server.handler = lambda body: reply_to(body, "Done.")
    assert start(source, "prebuilt").wait().answer == "Done."


def test_a_connection_left_open_after_the_reply_is_closed(serve):
    server = serve(lambda body: Reply([*reply_to(body, "Done.").parts, HANG]))
    source = with_same_replies(source_for(server))
    assert start(source).wait().answer == "Done."
    assert server.hung_up.wait(10)
    assert (start(source, "prebuilt").wait().answer, len(server.requests)) == ("Done.", 1)


@pytest.mark.parametrize(
    ("reply", "cause"), [(error(429, "No"), "rate_limit"), (Reply([chunk()]), "dropped")]
)
def test_a_failure_is_shared_too(serve, reply, cause):
    server = serve(first(reply), delay=0.3)
    source = with_same_replies(source_for(server))
    runs = [start(source, loop) for loop in LOOPS]
    assert [ended(run.wait()) for run in runs] == [("model_error", cause)] * 2


def bare(loop, *calls, tools=(echo, ping, explode), **reply):
    script = {
        "Go.": [ScriptedReply(calls=tuple(ScriptedCall(*c) for c in calls), **reply), ScriptedReply("Done.")]
    }
    run = start(scripted_source(script), loop, tools=tools, bare=True)
    return run, run.wait()


GOOD = ("echo", '{"text": "a"}')
# name: (calls, then the ending, outcomes and tools run of the manual loop and of create_agent)
BARE = {
    "unknown tool": ([("nope", "{}")], ("crashed", [None], 0), ("answered", ["unknown_tool"], 0)),
    "invalid arguments": ([("echo", "{}")], ("crashed", [None], 0), ("answered", ["invalid_arguments"], 0)),
    "broken JSON": ([("echo", "a = b")], ("no_answer", [None], 0), ("no_answer", [None], 0)),
    "broken and valid": (
        [GOOD, ("echo", "a = b")],
        ("model_error", ["ok", None], 1),
        ("answered", ["ok", "invalid_arguments"], 1),
    ),
    "cut off": ([("echo", '{"text": "a')], ("answered", ["ok"], 1), ("answered", ["ok"], 1)),
    "missing ID": ([(*GOOD, "")], ("model_error", [None], 1), ("crashed", [None], 1)),
}


@pytest.mark.parametrize("case", BARE)
def test_what_a_bare_loop_does(loop, case):
    calls, *expected = BARE[case]
    run, transcript = bare(loop, *calls)
    assert (transcript.ending, outcomes(transcript), len(ran(run))) == expected[LOOPS.index(loop)]
    assert transcript.tools_run == len(ran(run))


def test_without_an_id_the_bare_manual_loop_sends_the_result_as_the_user():
    assert bare("manual", (*GOOD, ""))[1].questions == ["Go.", "echo a"]


def test_a_raising_tool_ends_the_bare_manual_loop_before_later_calls():
    run, transcript = bare("manual", ("explode", "{}"), GOOD)
    assert (transcript.ending, ran(run)) == ("crashed", [])


def test_a_raising_tool_ends_bare_create_agent_but_its_sibling_runs():
    """Whether the sibling's result is reported before the crash depends on the threads."""
    run, transcript = bare("prebuilt", ("explode", "{}"), GOOD)
    assert (transcript.ending, ran(run)) == ("crashed", [("echo", "a")])


@pytest.mark.parametrize(("loop", "together"), [("manual", False), ("prebuilt", True)])
def test_parallel_calls_run_in_turn_or_in_threads(loop, together):
    barrier = threading.Barrier(2, timeout=10 if together else 0.1)
    meet = echo.model_copy(update={"func": lambda text: str(barrier.wait())})
    assert (bare(loop, GOOD, GOOD, tools=[meet])[1].ending == "answered") == together


@pytest.mark.parametrize(
    ("loop", "call", "requests"),
    [("manual", GOOD, 2), ("prebuilt", GOOD, 1), ("prebuilt", ("echo", "{}"), 1)],
)
def test_only_create_agent_honours_return_direct(loop, call, requests):
    direct = echo.model_copy(update={"return_direct": True})
    assert len(bare(loop, call, tools=[direct])[1].model_calls) == requests


def test_the_libraries_own_step_limits_are_no_protection():

    manual, agent = (
        kind(FORMATS["chat"].chat_model("m", {}, stream=True), [echo], "", Budget()).compile()
        for kind in (BareManualLoop, BareAgent)
    )
    assert (manual.config or {}).get("recursion_limit", DEFAULT_RECURSION_LIMIT) == 10007
    assert agent.config["recursion_limit"] == 9999


def test_the_outer_limit_stops_a_bare_loop(loop):
    source = scripted_source({"Go.": [ScriptedReply(calls=(ScriptedCall(*GOOD),), repeat=True)]})
    transcript = start(source, loop, bare=True, budget={"model_calls": 3}).wait()
    assert (ended(transcript), len(transcript.model_calls)) == (("limit", "outer_limit"), 3)


def test_a_bare_loop_never_gets_a_live_model_or_an_unapproved_write(serve, loop):
    with pytest.raises(ValueError, match="only on scripted"):
        spec_for(serve(), bare=True)
    run, transcript = bare(loop, ("save", '{"text": "a"}'), tools=[save])
    assert (transcript.ending, ran(run)) == ("crashed", [])


def test_a_bare_run_does_not_send_a_rejected_request_again(loop):
    source = scripted_source(
        {"Go.": [ScriptedReply("temperature and stream_options are unsupported", status=400)]}
    )
    run = start(source, loop, bare=True)
    assert ended(run.wait()) == ("model_error", "bad_request")
    assert sum(event.type == "request" for event in run.log.since()) == 1
