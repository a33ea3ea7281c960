import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from langchain_core.tools import tool

from tests.support.model_server import reply_to
from tests.support.runs import asks, echo, outcomes, ran, save, spec_for, start
from toolcall_lab.analysis.moments import count_moments
from toolcall_lab.runs.branches import next_question

A, B, READ = ("save", {"text": "a"}), ("save", {"text": "b"}), ("echo", {"text": "r"})


@pytest.fixture
def asked(serve, loop):
    return lambda *calls, **options: start(serve(asks(*calls)), loop, tools=[echo, save], **options)


def test_a_write_waits_for_approval(asked):
    run = asked(A)
    waiting = run.wait()
    assert (waiting.ending, waiting.paused.call_id, outcomes(waiting)) == ("paused", "call_2_0", [None])
    run.pauses.step(waiting.event_count)
    assert (run.wait().ending, ran(run)) == ("paused", [])
    run.pauses.approve(waiting.event_count)
    assert (run.wait().ending, outcomes(run.wait()), ran(run)) == ("answered", ["ok"], [("save", "a")])


def test_an_edit_is_checked_then_run_and_told_to_the_model(asked):
    run = asked(A)
    pause = run.wait().event_count
    for unfit in ({"text": 3}, {}, {"text": "a", "more": 1}, {"text": "\ud800"}):
        with pytest.raises(ValueError):
            run.pauses.approve(pause, unfit)
    run.pauses.approve(pause, {"text": "edited"})
    (call,) = run.wait().calls
    assert (ran(run), call.outcome, call.edit.arguments) == ([("save", "edited")], "ok", {"text": "edited"})
    assert call.result_text.count("edited") >= 2
    assert call.result_text in run.wait().answer


def test_a_rejected_write_does_not_run(asked):
    run = asked(A)
    run.pauses.reject(run.wait().event_count)
    assert (run.wait().ending, outcomes(run.wait()), ran(run)) == ("answered", ["rejected"], [])


def test_a_write_that_cannot_run_is_not_put_to_a_person(asked):
    transcript = asked(("save", '{"text": "a'), ("save", {})).wait()
    assert (transcript.ending, outcomes(transcript)) == ("answered", ["invalid_arguments"] * 2)


@pytest.mark.parametrize("approved", ["ab", "a", "b", ""])
@pytest.mark.parametrize("pause_before", [(), ("*",)])
def test_two_writes_and_a_read_each_run_at_most_once(asked, approved, pause_before):
    run, reviewed = asked(READ, A, B, pause_before=pause_before), []
    while (transcript := run.wait()).paused:
        if transcript.paused.kind == "step":
            run.pauses.step(transcript.event_count)
            continue
        text = next(
            call.arguments["text"] for call in transcript.calls if call.id == transcript.paused.call_id
        )
        reviewed.append(text)
        (run.pauses.approve if text in approved else run.pauses.reject)(transcript.event_count)
    assert (transcript.ending, reviewed) == ("answered", ["a", "b"])
    assert sorted(ran(run)) == [("echo", "r"), *(("save", text) for text in approved)]
    assert outcomes(transcript) == ["ok", *("ok" if text in approved else "rejected" for text in "ab")]
    assert transcript.model_calls[0].stray_results == []


def test_racing_approvals_write_once_and_do_not_reach_the_next_write(asked):
    run = asked(A, B)
    pause = run.wait().event_count
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(run.pauses.approve, [pause] * 8))
    second = run.wait()
    run.pauses.approve(pause)
    run.pauses.reject(pause)
    assert (run.wait().event_count, second.paused.call_id) == (second.event_count, "call_2_1")
    run.pauses.reject(second.event_count)
    run.pauses.approve(second.event_count)
    assert (run.wait().ending, ran(run)) == ("answered", [("save", "a")])


def test_approval_after_stop_writes_nothing(asked):
    run = asked(A)
    pause = run.wait().event_count
    run.stop()
    run.pauses.approve(pause)
    run.pauses.approve(pause + 1)
    assert (run.wait().ending, ran(run)) == ("cancelled", [])


def test_a_write_that_timed_out_is_told_to_the_model_and_at_the_next_approval(serve, loop):
    @tool
    def slow(text: str) -> str:
        """A write."""
        time.sleep(0.5)
        return "saved"

    calls = [("slow", {"text": "a"}), B]
    run = start(serve(asks(*calls)), loop, tools=[slow, save], budget={"tool_seconds": 0.05})
    first = run.wait()
    run.pauses.approve(first.event_count)
    second = run.wait()
    assert (first.paused.may_have_run, second.paused.may_have_run) == ((), ('slow {"text": "a"}',))
    assert "may have taken effect" in second.calls[0].result_text


def test_a_question_that_wrote_stays_in_the_history_although_it_was_stopped(serve, loop):
    server = serve(lambda body: reply_to(body, "Done.", calls=[] if body["messages"][2:] else [A, B]))
    run = start(server, loop, tools=[save])
    run.pauses.approve(run.wait().event_count)
    run.wait()
    assert next_question(run, spec_for(server, loop, tools=[save])).wait().ending == "answered"
    results = [m["content"] for m in server.requests[-1].body["messages"] if m["role"] == "tool"]
    assert results == ["saved a", "The user went on without approving. It did not run."]
    assert ran(run) == [("save", "a")]


def test_both_loops_take_the_same_steps_and_send_the_same_requests(serve):
    def seen(loop):
        server = serve(asks(READ, READ, A, B, READ))
        run = start(server, loop, tools=[echo, save])
        run.pauses.approve(run.wait().event_count, {"text": "남해"})
        run.pauses.reject(run.wait().event_count)
        run.wait()
        return count_moments(run.log.since()), [sent.body for sent in server.requests]

    assert seen("manual") == seen("prebuilt")
