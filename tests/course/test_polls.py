"""For every question of the course: what a hold keeps back, and what it leaves."""

import pytest

from toolcall_lab.course.lessons import load_lessons
from toolcall_lab.course.polls import blocks_held_back, positions, runs_before, telling_runs


@pytest.mark.parametrize("language", ["en", "ko"])
def test_nothing_but_its_own_run_follows_a_held_question(language):
    for lesson in load_lessons(language).values():
        assert blocks_held_back(lesson, [], lesson.questions) == set()
        for name, at in positions(lesson).items():
            hidden, own = blocks_held_back(lesson, [name], []), lesson.predicted_runs.get(name)
            shown = [block for place, block in enumerate(lesson.blocks) if place not in hidden]
            assert shown[: at + 1] == list(lesson.blocks[: at + 1])
            assert [block.names for block in shown[at + 1 :]] == ([own] if own else [])
            assert set(own or ()) <= telling_runs(lesson, name)


def test_a_second_poll_can_be_reached_past_the_first():
    lesson = load_lessons("en")["why-tools"]
    hidden = blocks_held_back(lesson, ["no-tool"], ["first-reply"])
    shown = [block.names for at, block in enumerate(lesson.blocks) if at not in hidden]
    assert shown == [(), ("no-tool",), ("no-tool-invents",), ("first-reply",), ("order-status",)]
    assert runs_before(lesson, "first-reply") == {"no-tool-invents", "no-tool-declines"}
    assert {"no-tool-declines", "order-status"} & telling_runs(lesson, "no-tool") == {"no-tool-declines"}
