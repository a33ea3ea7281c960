"""What every lesson folder must hold, in both languages."""

from collections import Counter

import pytest

from toolcall_lab.course.lessons import load_lessons, walk
from toolcall_lab.course.listings import full_path, listing
from toolcall_lab.course.scenarios import load_scenario, scenario_names
from toolcall_lab.exercises.loading import load_exercise
from toolcall_lab.text import LANGUAGES
from toolcall_lab.toolsets.samples import find_tool
from toolcall_lab.ui.pages.lesson.blocks import BLOCKS

SLUGS = list(load_lessons("en"))


def blocks(slug, language="en"):
    return list(walk(load_lessons(language)[slug].blocks))


@pytest.mark.parametrize("slug", SLUGS)
def test_both_languages_have_the_same_blocks(slug):
    english, korean = (
        [(b.kind, b.names, list(b.options)) for b in blocks(slug, language)] for language in LANGUAGES
    )
    assert english == korean


@pytest.mark.parametrize("slug", SLUGS)
def test_every_block_names_something_that_exists(slug):
    for block in blocks(slug):
        assert block.kind in {*BLOCKS, "predict", "check"}
        if block.kind in ("run", "compare"):
            assert set(block.names) <= set(scenario_names())
        if block.kind == "compare":
            assert load_scenario(block.names[0], "en").comparable
        if block.kind == "code":
            assert listing(full_path(block.names[0], slug), *block.names[1:])
        if block.kind in ("schema", "call"):
            assert find_tool(block.names[0], slug)
    assert ("exercise" in [block.kind for block in blocks(slug)]) == bool(load_exercise(slug))


@pytest.mark.parametrize("slug", SLUGS)
def test_a_prediction_comes_before_the_first_run_and_every_question_is_asked(slug):
    order = [block.kind for block in blocks(slug) if block.kind in ("predict", "check", "run")]
    assert order[0] == "predict"
    assert "check" in order
    assert all(order[at + 1] == "run" for at, kind in enumerate(order) if kind == "predict")
    asked = [block.names[0] for block in blocks(slug) if block.kind in ("predict", "check")]
    assert sorted(asked) == sorted(load_lessons("en")[slug].questions)


@pytest.mark.parametrize("slug", SLUGS)
def test_no_run_button_is_drawn_twice(slug):
    runs = [
        (name, *block.options.values())
        for block in blocks(slug)
        if block.kind == "run"
        for name in block.names
    ]
    assert len(runs) == len(set(runs))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("slug", SLUGS)
def test_each_question_has_one_right_choice_of_ordinary_length(slug, language):
    for question in load_lessons(language)[slug].questions.values():
        [right] = [choice for choice in question.choices if choice.right]
        others = [len(choice.text) for choice in question.choices if not choice.right]
        assert len(others) >= 2
        assert all(choice.why for choice in question.choices)
        assert min(others) * 0.7 <= len(right.text) <= max(others) * 1.2, question.id


@pytest.mark.parametrize("language", LANGUAGES)
def test_neither_position_nor_length_is_a_winning_strategy(language):
    questions = [
        question for lesson in load_lessons(language).values() for question in lesson.questions.values()
    ]
    wins = Counter()
    for question in questions:
        right = next(choice for choice in question.choices if choice.right)
        by_length = sorted(question.choices, key=lambda choice: len(choice.text))
        wins.update(
            {
                question.choices.index(right): 1,
                "longest": by_length[-1] is right,
                "shortest": by_length[0] is right,
            }
        )
    assert max(wins.values()) <= len(questions) * 0.45, wins
