"""Steps, forks and replays tell the truth about each step."""

from dataclasses import replace

import pytest

from toolcall_lab.course.prepare import replay_spec, scenario_spec
from toolcall_lab.course.scenarios import LOOPS, load_scenario
from toolcall_lab.runs.branches import fork, next_question, replay_edits
from toolcall_lab.runs.run import Run
from toolcall_lab.trace.events import Edited
from toolcall_lab.ui.panel.cards import message_rows


def ran(name, **options):
    run = Run(scenario_spec(load_scenario(name, "en"), **options)).start()
    run.wait()
    return run


def test_stepping_pauses_at_the_same_nodes_when_a_write_is_offered():
    paths = []
    for loop in LOOPS:
        spec = scenario_spec(load_scenario("instruction-in-result", "en"), loop=loop)
        run, path = Run(replace(spec, pause_before=("*",))).start(), []
        while (now := run.wait()).paused.kind == "step":
            path.append(now.paused.node)
            run.pauses.step(now.event_count)
        paths.append(path)
    assert paths[0] == paths[1] == ["model", "tools"] * (len(paths[0]) // 2)


def test_a_fork_and_its_original_each_book_only_on_their_own_approval(loop):
    original = ran("book-a-room", loop=loop)
    pause = original.wait()
    forked = fork(original, Edited(pause.calls[0].id, pause.calls[0].arguments | {"night": "2026-03-20"}))
    forked.pauses.approve(forked.wait().event_count)
    assert (forked.wait().tools_run, original.wait().ending, original.wait().tools_run) == (1, "paused", 0)
    assert original.spec.configurable["tool_context"].ledger == []
    original.pauses.approve(pause.event_count)
    assert original.wait().tools_run == 1
    ledgers = [run.spec.configurable["tool_context"].ledger for run in (original, forked)]
    assert [[str(row.night) for row in ledger] for ledger in ledgers] == [["2026-03-14"], ["2026-03-20"]]


@pytest.mark.parametrize("night", ["2026-03-14", "2026-03-20"])
def test_a_fork_books_what_its_approval_says(loop, night):
    original = ran("book-a-room", loop=loop)
    [asked] = original.wait().calls
    forked = fork(original, Edited(asked.id, asked.arguments | {"night": "2026-03-20"}))
    [waiting] = forked.wait().calls
    assert waiting.current_arguments["night"] == "2026-03-20"
    forked.pauses.approve(forked.wait().event_count, waiting.current_arguments | {"night": night})
    assert night in forked.wait().calls[0].result_text


@pytest.mark.parametrize("change", [{"arguments": {"order_id": "ORD-1001"}}, {"result": "Lost."}])
def test_a_saved_fork_replays_with_its_edit_and_none_of_the_scripts_words(change, loop):
    original = ran("order-status", loop=loop)
    forked = fork(original, Edited(original.wait().calls[0].id, **change))
    saved = forked.wait()
    assert saved.answer == saved.calls[0].result_text
    again = replay_edits(Run(replay_spec(saved)).start(), forked.log.since()).wait()
    assert (again.answer, again.calls[0].result_text) == (saved.answer, saved.answer)


def test_a_question_that_got_no_answer_is_shown_as_left_out():
    stopped = ran("book-a-room")
    later = next_question(stopped, scenario_spec(load_scenario("order-status", "en"))).wait()
    assert sum("left out" in str(row) for _, row in message_rows(later, "en")) == 1
    assert [message.role for message in later.model_calls[1].request.messages] == ["system", "user"]
