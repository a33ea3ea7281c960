"""What every lesson folder must hold, in both languages."""

import re
from itertools import product

import pytest

from toolcall_lab.course.lessons import load_lessons, walk
from toolcall_lab.course.listings import full_path, listing
from toolcall_lab.course.scenarios import load_scenario, scenario_names
from toolcall_lab.exercises.loading import load_exercise
from toolcall_lab.paths import DATA, LESSONS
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


def by_place(place):
    return lambda choices, used: [choices[place % len(choices)]]


def by_length(pick):
    return lambda choices, used: pick(sorted(choices, key=lambda choice: len(choice.text)))


def by_last_place(step):
    return lambda choices, used: [choices[(used[-1] + step) % len(choices)]] if used else choices


PLACE_RULES = [
    *map(by_place, [0, 1, 2, -1]),
    *map(by_last_place, [-1, 0, 1]),
    lambda choices, used: [choice for at, choice in enumerate(choices) if at not in used],
    lambda choices, used: [choice for at, choice in enumerate(choices) if at in used],
    lambda choices, used: choices,
]
WORDING_RULES = [
    *map(
        by_length, [lambda c: c[:1], lambda c: c[-1:], lambda c: c[1:], lambda c: c[:-1], lambda c: c[1:-1]]
    ),
    lambda choices, used: [choice for choice in choices if choice.text.startswith(("No", "없"))],
    lambda choices, used: choices,
]


def score(lessons, *rules):
    """A guesser keeps the choices that all the rules allow, or else that the first allows."""
    chances = []
    for lesson in lessons:
        used = []
        for name in (block.names[0] for block in lesson.blocks if block.kind in ("predict", "check")):
            choices = lesson.questions[name].choices
            first, second = (rule(choices, used) for rule in rules)
            left = [choice for choice in first if choice in second] or first or choices
            chances.append(sum(choice.right for choice in left) / len(left))
            used.append([choice.right for choice in choices].index(True))
    return sum(chances) / len(chances)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_rule_of_place_or_wording_beats_chance_by_much(language):
    lessons = load_lessons(language).values()
    chance = score(lessons, PLACE_RULES[-1], WORDING_RULES[-1])
    assert max(score(lessons, *rules) for rules in product(PLACE_RULES, WORDING_RULES)) < chance + 0.1


def test_korean_has_one_form_of_address():
    for lesson in load_lessons("ko").values():
        choices = [choice for question in lesson.questions.values() for choice in question.choices]
        assert [choice.text for choice in choices if re.search("[^니]다$", choice.text)] == []
    files = [*LESSONS.glob("*/ko.md"), *LESSONS.glob("*/lesson.yaml"), *(DATA / "text").glob("*.yaml")]
    assert [path.name for path in files if re.search("여러분|당신", path.read_text(encoding="utf-8"))] == []
