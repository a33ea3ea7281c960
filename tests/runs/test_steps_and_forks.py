from dataclasses import replace

import pytest

from tests.support.model_server import HANG, Reply, stand_in
from tests.support.runs import asks, echo, ended, eventually, outcomes, ran, save, source_for, spec_for, start
from toolcall_lab.analysis.difference import first_difference
from toolcall_lab.analysis.moments import count_moments, events_until
from toolcall_lab.runs.branches import fork, forkable_calls, next_question
from toolcall_lab.runs.run import Run
from toolcall_lab.sources.recorded import recorded_source
from toolcall_lab.sources.script import ScriptedCall, ScriptedReply
from toolcall_lab.sources.scripted import played_source, scripted_source
from toolcall_lab.trace.events import Edited
from toolcall_lab.trace.files import read_trace, write_trace
from toolcall_lab.trace.transcript import Transcript

PAIR = asks(("echo", {"text": "a"}), ("echo", {"text": "b"}))
FIRST, SECOND = "call_2_0", "call_2_1"
CALL = ScriptedReply(calls=(ScriptedCall("echo", '{"text": "a"}', "c1"),))


def finished(run):
    run.wait()
    return run


def test_stepping_pauses_before_each_node_as_scrubbing_back_shows_it(serve, loop):
    def facts(moment):
        return moment.paused.node, len(moment.model_calls), moment.tools_run

    run, seen = start(serve(PAIR), loop, pause_before=("*",)), []
    while (transcript := run.wait()).paused:
        seen.append(facts(transcript))
        assert len(ran(run)) == transcript.tools_run
        run.pauses.step(transcript.event_count)
        run.pauses.step(transcript.event_count)  # A double click.
    assert (seen, transcript.ending) == ([("model", 0, 0), ("tools", 1, 0), ("model", 1, 2)], "answered")
    events = run.log.since()
    assert [facts(Transcript(events_until(events, moment))) for moment in (1, 2, 3)] == seen
    assert events_until(events, count_moments(events)) == events


def test_a_pause_costs_no_budget_and_can_be_the_last(serve, loop):
    run = start(serve(), loop, pause_before=("*",), budget={"seconds": 60})
    run.pauses.step(run.wait().event_count)
    pause = run.wait().event_count
    run.log._origin -= 100
    run.pauses.step(pause, keep_pausing=False)
    assert run.wait().ending == "answered"


def test_a_fork_with_other_arguments_runs_the_tool_again(serve, loop):
    run = finished(start(serve(), loop))
    before = run.log.since()
    branch = fork(run, Edited(FIRST, {"text": "new"}))
    assert branch.wait().answer == "The tools said: echo new"
    assert (run.log.since(), run.session.messages()[2].text) == (before, "echo sample")
    assert "different arguments" in first_difference(run.wait(), branch.wait(), "en")
    assert read_trace(write_trace(branch.log.since())) == branch.log.since()


def test_a_fork_with_another_result_runs_nothing_again(serve, loop):
    run = finished(start(serve(PAIR), loop))
    transcript = fork(run, Edited(FIRST, result="lost")).wait()
    assert (transcript.answer, len(ran(run))) == ("The tools said: lost echo b", 2)
    assert [call.result_text for call in transcript.calls] == ["lost", "echo b"]


def test_a_fork_can_mend_a_broken_call(serve, loop):
    run = finished(start(serve(asks(("echo", '{"te'))), loop))
    assert outcomes(fork(run, Edited(FIRST, {"text": "a"})).wait()) == ["ok"]


def test_a_fork_from_a_pause_leaves_the_original_paused(serve, loop):
    run = finished(start(serve(), loop, pause_before=("tools",)))
    assert fork(run, Edited(FIRST, {"text": "new"})).wait().answer == "The tools said: echo new"
    with pytest.raises(ValueError, match="once every call"):
        fork(run, Edited(FIRST, result="early"))
    run.pauses.step(run.wait().event_count)
    assert run.wait().answer == "The tools said: echo sample"


def test_a_run_that_failed_can_be_forked(serve, loop):
    run = finished(start(serve(), loop, budget={"model_calls": 1}))
    assert ended(fork(run, Edited(FIRST, {"text": "new"})).wait()) == ("limit", "model_calls")
    assert ran(run)[-1] == ("echo", "new")


def test_forks_of_forks_show_every_edit_that_is_in_force(serve, loop):
    run = finished(start(serve(PAIR), loop))
    for edit, said, arguments in [
        (Edited(FIRST, {"text": "x"}), ["echo x", "echo b"], [{"text": "x"}, None]),
        (Edited(SECOND, {"text": "y"}), ["echo x", "echo y"], [{"text": "x"}, {"text": "y"}]),
        (Edited(FIRST, result="one"), ["one", "echo y"], [{"text": "x"}, {"text": "y"}]),
        (Edited(SECOND, result="two"), ["one", "two"], [{"text": "x"}, {"text": "y"}]),
        (Edited(SECOND, {"text": "z"}), ["echo x", "echo z"], [{"text": "x"}, {"text": "z"}]),
    ]:
        run = fork(run, edit)
        transcript = run.wait()
        assert transcript.answer == f"The tools said: {' '.join(said)}"
        assert [call.result_text for call in transcript.calls] == said
        assert [call.edit and call.edit.arguments for call in transcript.calls] == arguments


def test_a_fork_neither_undoes_nor_skips_an_approval(serve, loop):
    run = finished(start(serve(), loop, tools=[save]))
    run = fork(run, Edited(FIRST, {"text": "new"}))
    assert (run.wait().paused.kind, ran(run)) == ("tool_approval", [])
    run.pauses.approve(run.wait().event_count)
    assert (run.wait().ending, forkable_calls(run), ran(run)) == ("answered", [], [("save", "new")])
    with pytest.raises(ValueError, match="cannot be forked"):
        fork(run, Edited(FIRST, {"text": "new"}))


def test_a_script_answers_a_fork_only_from_its_results(serve, loop):
    quoting, fixed = (
        finished(start(scripted_source({"Go.": [CALL, ScriptedReply(text)]}), loop))
        for text in ("{results}", "A.")
    )
    edit = Edited("c1", result="lost")
    assert fork(quoting, edit).wait().answer == "lost"
    assert ended(fork(fixed, edit).wait()) == ("model_error", "off_script")
    rescued = fork(fixed, edit, source_for(serve())).wait()
    assert rescued.answer == "The tools said: lost"
    assert [kind for kind, _ in rescued.sources] == ["scripted", "live"]


@pytest.mark.parametrize("stream", [True, False])
def test_a_recording_stands_in_until_the_conversation_leaves_it(serve, loop, stream):
    server = serve()
    original = start(source_for(server, stream=stream)).wait()
    source = recorded_source([original])
    run = start(source, loop)
    assert (run.wait().answer, ran(run), source.kind) == (original.answer, [("echo", "sample")], "recorded")
    assert [call.response.repairs for call in run.wait().model_calls] == [(), ()]
    assert ended(fork(run, Edited(FIRST, result="lost")).wait()) == ("model_error", "off_recording")
    assert ended(start(source, loop, question="Other.").wait()) == ("model_error", "off_recording")
    assert len(server.requests) == 2


def test_a_saved_script_does_not_pass_for_a_recording():
    saved = start(scripted_source({"Go.": [ScriptedReply("A.")]})).wait()
    assert recorded_source([saved]).kind == "scripted"


def test_a_learner_plays_the_model(loop):
    run = start(played_source(), loop)
    pause = run.wait().event_count
    run.pauses.step(pause)
    assert run.wait().paused.kind == "play"
    run.pauses.play(pause, CALL)
    second = run.wait().event_count
    run.pauses.play(pause, ScriptedReply("Stale."))
    run.pauses.play(second, ScriptedReply("It says a."))
    assert (run.wait().answer, ran(run), run.wait().started.source) == (
        "It says a.",
        [("echo", "a")],
        "played",
    )


def test_a_fork_waits_for_the_learner_who_plays_the_model(loop):
    run = start(played_source(), loop)
    run.pauses.play(run.wait().event_count, CALL)
    run.pauses.play(run.wait().event_count, ScriptedReply("It says a."))
    run.wait()
    for edit in (Edited("c1", result="b"), Edited("c1", {"text": "b"})):
        forked = fork(run, edit)
        assert forked.wait().paused.kind == "play"
        forked.pauses.play(forked.wait().event_count, ScriptedReply("It says b."))
        assert forked.wait().answer == "It says b."


def questions_in(request):
    return [message["content"] for message in request.body["messages"] if message["role"] == "user"]


@pytest.mark.parametrize("memory", [True, False])
@pytest.mark.parametrize("one_run", [True, False])
def test_the_next_question_carries_the_history_only_with_memory(serve, loop, memory, one_run):
    server = serve()
    spec = spec_for(server, loop, memory=memory, budget={"model_calls": 2})
    if one_run:
        run = Run(replace(spec, questions=("Go.", "Again."))).start()
    else:
        run = next_question(finished(Run(spec).start()), replace(spec, questions=("Again.",)))
    transcript = run.wait()
    assert (transcript.ending, transcript.questions) == ("answered", ["Go.", "Again."])
    assert outcomes(transcript) == ["ok", "ok"]
    assert not any(call.stray_results for call in transcript.model_calls)
    assert questions_in(server.requests[-1]) == (["Go.", "Again."] if memory else ["Again."])


def test_a_stopped_turn_is_left_out_of_the_history(serve, loop):
    server = serve()
    run = finished(start(server, loop))
    run = finished(
        next_question(run, spec_for(server, loop, question="Never mind.", pause_before=("tools",)))
    )
    assert next_question(run, spec_for(server, loop, question="Again.")).wait().ending == "answered"
    assert questions_in(server.requests[-1]) == ["Go.", "Again."]


def test_a_stopped_fork_leaves_no_open_call_in_the_history(serve, loop):
    server = serve()
    run = finished(start(server, loop, tools=[echo]))
    server.handler = lambda body: Reply([HANG])
    branch = fork(run, Edited(FIRST, {"text": "new"}))
    eventually(lambda: len(server.requests) == 3)
    branch.stop()
    server.handler = stand_in
    assert next_question(branch, spec_for(server, loop, question="Again.")).wait().ending == "answered"


def test_a_fork_leaves_its_original_waiting_for_an_approval_of_its_own(serve, loop):
    original = finished(start(serve(), loop, tools=[save]))
    forked = finished(fork(original, Edited(FIRST, {"text": "new"})))
    forked.pauses.approve(len(forked.log))
    assert (forked.wait().ending, ran(forked)) == ("answered", [("save", "new")])
    assert (original.wait().paused.kind, original.wait().tools_run) == ("tool_approval", 0)
    original.pauses.reject(len(original.log))
    assert (original.wait().ending, ran(original)) == ("answered", [("save", "new")])
