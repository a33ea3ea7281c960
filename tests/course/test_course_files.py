"""The rule: an instructor's file loads whole, or is refused with its line and its cause."""

import json
import random
import re
import subprocess
import sys

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.browser import ROOT
from tests.support.courses import LESSON, write_course
from toolcall_lab.course.lesson_tools import asked_with
from toolcall_lab.course.lessons import Block, load_lessons, read_blocks, walk
from toolcall_lab.course.link_checks import check_links
from toolcall_lab.course.scenarios import load_scenario
from toolcall_lab.course.slips import slips_in
from toolcall_lab.course_files import CourseError, read_values
from toolcall_lab.text import LANGUAGES

SEEDED = settings(max_examples=300, derandomize=True, deadline=None, database=None)
# Each @ becomes a word that stands nowhere else, so that a lost one shows.
LINES = [
    *["@ @", "## @", "- @", "> @", "    @", "", "@\u2028::: end", "@ ::: @", "```", "```py", "~~~", "````"],
    *[
        ":::",
        "::: ",
        ":::\t",
        "::::",
        "::: end",
        ":::END ",
        "::: end @",
        "::: aside",
        "::: aside @",
        "::: text @",
    ],
    *[
        "::: run @",
        "  ::: run @, @",
        ":: code @ @",
        "::: @",
        '::: call @ @="@ @"',
        "::: call a=@ a=@",
        "::: =@",
    ],
]
SIGNS = [
    *",:#'\"{}[]&*!|>%@`?-~=\\\t\n\0\x85\xa0",
    ": ",
    " #",
    "  ",
    ":::",
    "\n::: end\n",
    "no",
    "null",
    "<<: ",
]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    def write(text, file=tmp_path_factory.mktemp("lesson") / "file"):  # noqa: B008
        file.write_text(text, encoding="utf-8")
        return file

    return write


def line_of(error):
    assert all(map(error.message, LANGUAGES))
    return int(error.where.rpartition(":")[2])


@SEEDED
@given(st.lists(st.sampled_from(LINES), max_size=10))
def test_no_word_of_a_lesson_is_lost(written, lines):
    words = (f"w{number}x" for number in range(100))
    text = re.sub("@", lambda _: next(words), "\n".join(lines))
    try:
        blocks = list(walk(read_blocks(written(text))))
    except CourseError as error:
        assert re.match(r"\s*(::|```|~~~)", lines[line_of(error) - 1])
    else:
        kept = str([(block.kind, block.text, block.names, block.options) for block in blocks])
        assert re.findall(r"w\d+x", kept) == re.findall(r"w\d+x", text)


def test_a_block_may_be_written_loosely_and_shown_in_a_fence(written):
    shown = "```md\n::: run x\n```"
    text = f' :::Aside  More \n{shown}\n::: \n:::: run a, b\t\n::: call f x="desk lamp" y=f("a")\nAfter.'
    aside, run, call, after = read_blocks(written(text))
    assert (aside.text, [block.text for block in aside.inside]) == ("More", [shown])
    assert (run.names, run.line, after.text) == (("a", "b"), 6, "After.")
    assert call.options == {"x": "desk lamp", "y": 'f("a")'}


@pytest.mark.parametrize(
    "word", ["yes", "No", "off", "true", "42", "1.50", "007", "12:30", "2027-02-30", "="]
)
def test_a_key_or_a_text_stays_as_written(written, word):
    assert read_values(written(f"{word}:\n  text: {word}  # A comment")) == {word: {"text": word}}


def test_arguments_have_the_types_of_json(written):
    text = "arguments: {n: 3, kg: 1.50, gift: true, note: null, id: '3', country: NO, at: 12:30, zip: 01234}"
    typed = {"n": 3, "kg": 1.5, "gift": True, "note": None, "id": "3"}
    assert read_values(written(text))["arguments"] == typed | {"country": "NO", "at": "12:30", "zip": "01234"}


def test_aliases_and_merges_are_read_as_yaml_has_them(written):
    text = "a: &a {x: p, y: q}\nb: &b {y: r, z: s}\nc: {<<: [*a, *b], x: t}\nd: *a"
    assert read_values(written(text)) == yaml.safe_load(text)


@SEEDED
@given(
    st.sampled_from(["제목: 가\nwhy: @", "a: {text: 가, why: @}", "hints:\n  - @"]),
    st.lists(
        st.sampled_from(["", " ", ", ", ": ", " #", "'", '"', "{", "}", "[", "]", "!", "&", "*", "`"]),
        max_size=4,
    ),
)
def test_no_word_of_a_text_in_yaml_is_lost(written, shape, signs):
    text = shape.replace("@", "".join(f"{sign}w{at}x" for at, sign in enumerate(signs)))
    try:
        kept = str(read_values(written(text)))
    except CourseError as error:
        assert line_of(error) == text.count("\n") + 1
    else:
        assert re.findall(r"w\d+x", kept) == re.findall(r"w\d+x", text)


def test_a_question_box_offers_the_tools_it_names_or_else_the_lessons_and_the_samples():
    lesson = load_lessons("en")["trust"]
    named, every = (asked_with(lesson, Block("ask", names=names)) for names in [("example.my_order",), ()])
    assert [tool.name for tool in named["tools"]] == ["my_order"] and named["context"]
    assert {"my_order", "get_weather"} <= {tool.name for tool in every["tools"]}


@pytest.mark.parametrize("slug", ["define-a-tool", "many-tools", "three-formats"])
def test_lists_of_tools_descriptions_and_a_loops_own_tools_are_no_slips(slug):
    check_links(slug)
    scenarios = [load_scenario(name, "en") for name in load_lessons("en")[slug].scenarios]
    assert [slip for scenario in scenarios for slip in slips_in(scenario, "en")] == []


def spoilt(text, dice):
    lines = text.splitlines(keepends=True)
    at, cut = dice.randrange(len(lines)), dice.randrange(len(text))
    return dice.choice(
        [
            text[:cut] + dice.choice(SIGNS) + text[cut:],
            text[:cut] + dice.choice(SIGNS) + text[cut + 3 :],
            text[:cut] + text[cut + 1 :],
            text[:cut],
            "".join(lines[:at] + lines[at + 1 :]),
            "".join(lines[: at + 1] + lines[at:]),
            "".join([*lines[:at], lines[at].lstrip(), *lines[at + 1 :]]),
        ]
    )


DRAW_EVERY_LESSON = """
import json, pathlib, sys
from streamlit.testing.v1 import AppTest
from toolcall_lab.course.instructor_course import add_course, added_lessons

problems = [problem.message("ko") and str(problem) for problem in add_course(pathlib.Path(sys.argv[1]))]
page = AppTest.from_string('''
import streamlit as st
from app import menu
from toolcall_lab.course.lessons import load_lessons
from toolcall_lab.ui import shell
from toolcall_lab.ui.pages.lesson.page import draw_lesson
from toolcall_lab.ui.state import saved
visitor = shell.begin()
visitor.pages = {each.url_path or "home": each for section in menu("en").values() for each in section}
saved.reach(st.session_state.slug + "/whole")
draw_lesson(load_lessons("en")[st.session_state.slug])
''', default_timeout=120)
drawn = {}
for page.session_state.slug in added_lessons():
    drawn[page.session_state.slug] = [each.message for each in page.run().exception]
print(json.dumps([problems, drawn]))
"""


def test_each_spoilt_lesson_is_drawn_or_left_out_with_its_line(tmp_path, seed=0):
    dice, slugs = random.Random(seed), [f"lesson-{number}" for number in range(80)]
    for slug in slugs:
        file = write_course(tmp_path, slug) / dice.choice([name for name in LESSON if name[-3:] != ".py"])
        file.write_text(spoilt(file.read_text(), dice), encoding="utf-8")
    command = [sys.executable, "-c", DRAW_EVERY_LESSON, tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    problems, drawn = json.loads(done.stdout)
    left_out = [re.search(r"(lesson-\d+)\W[\w/\\]+\.(yaml|md):\d+: .", problem) for problem in problems]
    assert all(left_out), problems
    assert sorted([*drawn, *(found[1] for found in left_out)]) == sorted(slugs)
    assert len(drawn) > 10 and not any(drawn.values()), drawn
    assert [problem for problem in problems if "Error:" in problem] == []  # Each cause is in our own words.
