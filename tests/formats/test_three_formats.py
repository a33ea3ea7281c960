"""What holds in every format, streamed or not, through both loops."""

import json
from dataclasses import replace

import pytest

from tests.support.model_server import DROP, Reply, error
from tests.support.runs import echo, ended, outcomes, ran, save, source_for, spec_for, start
from tests.support.wire_formats import FORMATS, STOPS, as_chat, named, opens_with, reply_in
from toolcall_lab.analysis.diagnosis import checkpoints
from toolcall_lab.analysis.difference import first_difference
from toolcall_lab.analysis.summary import summarise
from toolcall_lab.course.claims import facts, finish
from toolcall_lab.course.prepare import own_source
from toolcall_lab.course.scenarios import LOOPS, fault_names, load_scenario, scenario_names
from toolcall_lab.runs.branches import fork, next_question
from toolcall_lab.sources.recorded import recorded_source
from toolcall_lab.sources.same_replies import with_same_replies
from toolcall_lab.sources.script import ScriptedCall, ScriptedReply
from toolcall_lab.sources.scripted import played_source
from toolcall_lab.trace.events import Edited
from toolcall_lab.trace.files import read_trace, write_trace
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui.panel.views import RUN_VIEWS

KEY = "sk-ant-0123456789abcdefghij"
TWO = [("echo", {"text": "남해"}), ("ping", {})]
THINKING = {
    "anthropic": [
        {"type": "thinking", "thinking": "Hm.", "signature": "c2ln"},
        {"type": "redacted_thinking", "data": "b3BhcXVl"},
        {"type": "server_tool_use", "id": "srv_1", "name": "web_search", "input": {"query": "ferries"}},
        {"type": "web_search_tool_result", "tool_use_id": "srv_1", "content": [{"title": "Timetable"}]},
    ],
    "responses": [
        {
            "type": "reasoning",
            "id": "rs_1",
            "summary": [{"text": "Hm."}],
            "encrypted_content": "c2ln",
            "content": [],
        },
        {"type": "web_search_call", "id": "ws_1", "status": "completed", "action": {"query": "ferries"}},
    ],
}


@pytest.fixture(params=[True, False], ids=["streamed", "whole"])
def streamed(request):
    return request.param


@pytest.fixture
def source(serve, format, streamed):
    def make(*reply, key="", **options):
        server = serve(opens_with(format, *reply, **options), format=format)
        return replace(source_for(server, stream=streamed, api_key=key), model="stand-in"), server

    return make


def test_both_loops_send_the_same_bytes_and_every_view_draws(source, format, streamed):
    live, server = source("One moment.", TWO)
    runs = [start(live, loop) for loop in LOOPS]
    manual, prebuilt = (run.wait() for run in runs)
    assert (manual.answer, manual.tokens) == ("Results: echo 남해 | pong", 60)
    assert [call.finish_reason for call in manual.model_calls] == [
        STOPS[format][s] for s in ("calls", "answer")
    ]
    assert [call.response.repairs for call in manual.model_calls] == [(), ()]
    assert first_difference(manual, prebuilt, "en") is None
    assert {request.raw for request in server.requests} == {
        c.request.body.encode() for c in manual.model_calls
    }
    assert [request.body["stream"] for request in server.requests] == [streamed] * 4
    assert "temperature" not in server.requests[0].body
    assert [m.role for m in manual.model_calls[1].request.messages] == [
        "system",
        "user",
        "assistant",
        "tool",
        "tool",
    ]
    assert {each.status for each in checkpoints(manual, "en")} == {"fine"}
    assert all("".join(map(str, view([manual], "ko"))) for view in RUN_VIEWS.values())
    assert "=call_" in "".join(map(str, RUN_VIEWS["wire"]([manual], "en")))
    assert read_trace(write_trace(runs[0].log.since())) == runs[0].log.since()


@pytest.mark.parametrize("written", ["", "{", '{"host": 30', '{"host": 30}'])
def test_a_cut_off_call_never_runs(source, loop, written):
    run = start(source("", [TWO[0], ("ping", written)], stop="cut")[0], loop)
    transcript = run.wait()
    assert (outcomes(transcript), ran(run)) == (["ok", "invalid_arguments"], [("echo", "남해")])
    assert (transcript.ending, transcript.calls[1].arguments) == ("answered", None)


def test_a_cut_off_answer_is_none(source, loop):
    assert start(source("It is", stop="cut")[0], loop).wait().ending == "truncated"


@pytest.mark.parametrize("ending", [[], [DROP]])
def test_a_dropped_stream_runs_nothing(serve, format, loop, ending):
    server = serve(lambda body: Reply([*reply_in(format, body, "", TWO).parts[:-2], *ending]), format=format)
    run = start(server, loop)
    assert (ended(run.wait()), ran(run)) == (("model_error", "dropped"), [])


@pytest.mark.parametrize("format", THINKING)
def test_reasoning_and_the_providers_own_calls_go_back_as_they_came(source, format, loop):
    live, server = source("Let me see.", TWO, before=THINKING[format])
    run = start(live, loop)
    reply = summarise(run.wait())["replies"][0]
    assert (reply["text"], reply["reasoning"], run.wait().tools_run) == ("Let me see.", "Hm.", 2)
    assert [call["name"] for call in reply["calls"]] == ["echo", "ping"]
    assert [(call["name"], "ferries" in call["arguments"]) for call in reply["provider_calls"]] == [
        ("web_search", True)
    ]
    assert "Run by the provider" in "".join(map(str, RUN_VIEWS["messages"]([run.wait()], "en")))

    forked = fork(run, Edited(reply["calls"][0]["id"], {"text": "edited"})).wait()
    assert forked.answer == "Results: echo edited | pong"
    for request in server.requests[1:]:
        sent = request.body["input"][2:] if format == "responses" else request.body["messages"][1]["content"]
        assert sent[: len(THINKING[format])] == THINKING[format]
    assert "edited" in as_chat(server.requests[-1].body)[-3]["tool_calls"][0]["function"]["arguments"]


@pytest.mark.parametrize("then", FORMATS)
def test_a_conversation_can_change_format_and_still_replays(serve, format, then):
    first, second = (
        serve(opens_with(f, "", TWO[:1], before=THINKING.get(f, ())), format=f) for f in (format, then)
    )
    run = start(first)
    run.wait()
    chat = next_question(run, spec_for(second, question="Again.")).wait()
    assert chat.answer == "Results: echo 남해 | echo 남해"
    assert ("c2ln" in second.requests[0].raw.decode()) == (format == then != "chat")
    again = start(recorded_source([chat]))
    again.wait()
    assert next_question(again, replace(again.spec, questions=("Again.",))).wait().answer == chat.answer


def test_a_shared_reply_is_fetched_once(source):
    live, server = source("", TWO)
    both = with_same_replies(live)
    assert [start(both, loop).wait().ending for loop in LOOPS] == ["answered"] * 2
    assert len(server.requests) == 2


def test_a_played_reply_and_an_approval(format, loop, streamed):
    run = start(replace(played_source(format), stream=streamed), loop, tools=[echo, save])
    run.pauses.play(run.wait().event_count, ScriptedReply(calls=(ScriptedCall("save", '{"text": "a"}'),)))
    run.pauses.approve(run.wait().event_count, {"text": "b"})
    run.pauses.play(run.wait().event_count, ScriptedReply("Saved."))
    assert (run.wait().answer, ran(run), summarise(run.wait())["format"]) == (
        "Saved.",
        [("save", "b")],
        format,
    )


def test_the_token_budget_counts(serve, format, loop):
    server = serve(lambda body: reply_in(format, body, "", TWO), format=format)
    assert ended(start(server, loop, budget={"tokens": 50}).wait()) == ("limit", "tokens")
    assert len(server.requests) == 2


def test_only_the_endpoints_key_is_sent_and_an_echo_is_struck(source, format, monkeypatch):
    for name in ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "OPENAI_API_KEY"):
        monkeypatch.setenv(name, "canary")
    live, server = source(KEY, [("echo", {"text": KEY})], key=KEY)
    run = start(live)
    assert run.wait().answer == "Results: echo [key]"
    headers = server.requests[0].headers
    assert headers["x-api-key" if format == "anthropic" else "authorization"].endswith(KEY)
    assert "canary" not in str(headers)
    assert KEY.encode() not in write_trace(run.log.since())


def test_responses_are_not_stored_and_a_rejected_option_is_dropped(serve):
    def handler(body):
        return (
            error(400, "Unknown parameter: 'include'.")
            if "include" in body
            else reply_in("responses", body, "Hi.")
        )

    server = serve(handler, format="responses")
    assert start(server).wait().answer == "Hi."
    assert [request.body["store"] for request in server.requests] == [False, False]


@pytest.mark.parametrize(
    "kept",
    [
        ("response.completed",),
        ("response.output_item.done", "response.completed"),
        ("response.f", "response.output_item.added", "response.completed"),
    ],
)
def test_a_responses_stream_may_leave_events_out(serve, kept):
    def handler(body):
        parts = opens_with("responses", "Hm.", TWO)(body).parts
        return Reply([part for part in parts if part.decode().removeprefix("event: ").startswith(kept)])

    transcript = start(serve(handler, format="responses")).wait()
    assert (transcript.model_calls[0].text, transcript.answer) == ("Hm.", "Results: echo 남해 | pong")


@pytest.mark.parametrize(
    ("format", "event", "cause"),
    [
        (
            "anthropic",
            {"type": "error", "error": {"type": "overloaded_error", "message": "Busy"}},
            "stream_error",
        ),
        ("responses", {"type": "error", "code": "rate_limit_exceeded", "message": "Busy"}, "rate_limit"),
        (
            "responses",
            {"type": "response.failed", "response": {"error": {"message": "Busy"}}},
            "stream_error",
        ),
    ],
)
def test_an_error_inside_a_stream(serve, format, event, cause):
    server = serve(
        lambda body: Reply([*reply_in(format, body, "", TWO).parts[:-2], *named(event)]), format=format
    )
    end = start(server).wait().ended
    assert (end.cause, end.detail) == (cause, "Busy")


@pytest.mark.parametrize("spoken", FORMATS)
def test_a_reply_in_another_format_is_named_as_that(serve, format, spoken):
    transcript = start(serve(lambda body: reply_in(spoken, body, "Hi."), format=format)).wait()
    assert transcript.ended.cause == (None if format == spoken else "not_a_reply")


@pytest.mark.parametrize("name", scenario_names())
def test_every_scenario_comes_out_the_same_in_every_format(name):
    scenario = load_scenario(name, "en")
    if scenario.bare or scenario.weather == "slow":
        scenario = scenario.model_copy(update={"bare": False, "weather": "sample"})

    def outcome(format, stream):
        found = facts(*finish(scenario, source=replace(own_source(scenario), format=format, stream=stream)))
        return {fact: value for fact, value in found.items() if fact not in ("finish_reasons", "repairs")}

    needs_stream = scenario.expect.cause == "dropped"
    assert outcome("responses", needs_stream) == outcome("anthropic", True) == outcome("chat", True)


@pytest.mark.parametrize("name", [name for name in fault_names() if name != "tool-timeout"])
@pytest.mark.parametrize("format", FORMATS[1:])
def test_a_bare_loop_meets_every_fault_with_a_whole_trace(name, format, loop):
    scenario = load_scenario(name, "en")
    run, transcript = finish(scenario, source=own_source(scenario, format=format), loop=loop, bare=True)
    assert json.dumps(summarise(Transcript(read_trace(write_trace(run.log.since())))))
    if name == "cut-off-call":
        assert transcript.tools_run == 1
