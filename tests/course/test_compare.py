"""What Compare says is true of the two columns beside it, for every scenario, format and moment."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product

import pytest

from toolcall_lab.analysis.difference import compare
from toolcall_lab.analysis.moments import count_moments, events_until
from toolcall_lab.course.prepare import own_source, scenario_spec
from toolcall_lab.course.scenarios import LOOPS, load_scenario, scenario_names
from toolcall_lab.runs.branches import fork
from toolcall_lab.runs.run import Run
from toolcall_lab.settings.endpoint import FORMAT_NAMES
from toolcall_lab.text import LANGUAGES
from toolcall_lab.trace.events import Edited, Ended, Relayed
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui.panel.cards import message_rows

CASES = [
    pytest.param(each.name, format, marks=[] if format == "chat" else pytest.mark.slow)
    for each in (load_scenario(name, "en") for name in scenario_names())
    for format in (["chat"] if each.recorded or each.format else FORMAT_NAMES)
    if each.comparable
]


def started(name, loop, *, format="chat", bare=False, pause_before=()):
    scenario = load_scenario(name, "en")
    spec = scenario_spec(scenario, own_source(scenario, format=format), loop=loop, bare=bare)
    return Run(replace(spec, pause_before=pause_before)).start()


def finished(run):
    """Takes every step, and approves every write."""
    while paused := (now := run.wait()).paused:
        if len(now.model_calls) > run.spec.budget.model_calls * len(run.spec.questions):
            run.stop()  # It might never end.
        (run.pauses.step if paused.kind == "step" else run.pauses.approve)(now.event_count)
    return run.log.since()


def column(events):
    """The cards on screen, without what the clock decides: durations, and the order of MCP traffic."""
    run = Transcript(event for event in events if not isinstance(event, Relayed))
    return {place: re.sub(r"\d+ ms", "", str(row)) for place, row in message_rows(run, "en")}


def moments(events):
    return [events_until(events, moment) for moment in range(1, count_moments(events) + 1)]


def check_every_pair_of_moments(logs):
    in_the_end = compare(*map(Transcript, logs), "en")
    sides = [[(Transcript(events), column(events)) for events in moments(log)] for log in logs]
    for (left, left_cards), (right, right_cards) in product(*sides):
        said = compare(left, right, "en")
        assert compare(right, left, "ko").kind == said.kind
        if said.kind in ("same", "same_so_far"):
            assert left_cards == right_cards, said
            assert (said.kind == "same") == bool(left.ended and right.ended)
        elif said.kind == "uneven":
            assert left_cards != right_cards and not (left.ended and right.ended)
        else:
            assert in_the_end.kind == "differs", said  # So it was not merely that one side was behind.
            assert "paused" not in said.sentence
            if "messages were the same" in said.sentence:
                assert list(left_cards.values())[:-1] == list(right_cards.values())[:-1]
    return in_the_end


@pytest.mark.parametrize(("name", "format"), CASES)
def test_compare_is_true_and_step_ends_as_run_does(name, format):
    scenario = load_scenario(name, "en")
    switches = [True] if scenario.bare else [False] if scenario.recorded else [False, True]
    runs = {
        (bare, stops, loop): started(name, loop, format=format, bare=bare, pause_before=stops)
        for bare, stops, loop in product(switches, [(), ("*",)], LOOPS)
    }
    with ThreadPoolExecutor(len(runs)) as pool:  # Some scenarios wait for a slow tool.
        logs = dict(zip(runs, pool.map(finished, runs.values()), strict=True))

    def outline(events):
        run = Transcript(events)
        return run.ending, run.ended.cause, len(run.model_calls), count_moments(events)

    for bare in switches:
        ran, stepped = ([logs[bare, stops, loop] for loop in LOOPS] for stops in [(), ("*",)])
        in_the_end = check_every_pair_of_moments(ran)
        if scenario.expect.cause == "seconds" and not bare:  # The clock decides how far each gets.
            assert {outline(events)[:2] for events in (*ran, *stepped)} == {("limit", "seconds")}
            continue
        assert bare or (in_the_end.kind == "same" and outline(ran[0]) == outline(ran[1])), in_the_end
        assert list(map(outline, stepped)) == list(map(outline, ran))


def test_a_result_that_became_a_user_message_is_named_when_it_appears():
    logs = [finished(started("missing-id", loop, bare=True)) for loop in LOOPS]
    for moment in (3, 4):
        said = compare(*(Transcript(events_until(log, moment)) for log in logs), "en")
        assert said.sentence == "After model call 1, only the manual loop added a user message."


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("decision", ["approve", "reject", "edit"])
def test_deciding_one_side_first_is_no_difference(first, decision):
    runs = [started("book-a-room", loop) for loop in LOOPS]
    kinds = [compare(*(run.wait() for run in runs), "en").kind]
    for run in (runs[first], runs[1 - first]):
        pause = run.wait()
        if decision == "edit":
            run.pauses.approve(pause.event_count, pause.calls[0].arguments | {"night": "2026-03-20"})
        else:
            getattr(run.pauses, decision)(pause.event_count)
        kinds.append(compare(*(run.wait() for run in runs), "en").kind)
    assert kinds == ["same_so_far", "uneven", "same"]


def test_opposite_decisions_are_not_blamed_on_the_loops():
    manual, prebuilt = (started("book-a-room", loop) for loop in LOOPS)
    manual.pauses.approve(manual.wait().event_count)
    prebuilt.pauses.reject(prebuilt.wait().event_count)
    said = compare(manual.wait(), prebuilt.wait(), "en")
    assert said.sentence.startswith("A person rejected call 1 (book_room) in the prebuilt agent")


@pytest.mark.parametrize("language", LANGUAGES)
def test_stopping_one_side_at_any_event_is_no_difference(language):
    manual, prebuilt = (finished(started("order-and-date", loop)) for loop in LOOPS)
    for count in range(len(manual)):
        stopped = Transcript([*manual[:count], Ended("cancelled")])
        assert compare(stopped, Transcript(prebuilt), language).kind == "stopped"


def test_two_crashes_for_different_reasons_are_not_the_same():
    *events, ended = finished(started("nothing-found", "manual", bare=True))
    said = compare(Transcript([*events, ended]), Transcript([*events, replace(ended, detail="Other")]), "en")
    assert said.kind == "differs" and "different reasons" in said.sentence


def test_a_forks_edit_is_a_difference_while_the_original_still_waits(loop):
    original = started("book-a-room", loop)
    [call] = (pause := original.wait()).calls
    forked = fork(original, Edited(call.id, call.arguments | {"night": "2026-03-20"}))
    assert "different arguments" in compare(pause, forked.wait(), "en", ("the original", "the fork")).sentence
