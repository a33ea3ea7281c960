from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.runs import asks, echo, outcomes, ran, save, start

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
