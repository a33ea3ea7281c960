"""The rule: a Korean run shows no English sentence.

Left as they are: tool definitions, which are code; a server's own errors; a real model's recorded words.
"""

import json
import re
from datetime import date
from html.parser import HTMLParser
from typing import Annotated, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langchain_core.tools import StructuredTool, tool
from pydantic import Field

from toolcall_lab.course.claims import finish
from toolcall_lab.course.lessons import load_lessons, walk
from toolcall_lab.course.prepare import replay_spec
from toolcall_lab.course.scenarios import LOOPS, Claims, load_scenario, scenario_names
from toolcall_lab.loops.arguments import argument_problems
from toolcall_lab.runs.run import Run
from toolcall_lab.runs.translate import schema_of
from toolcall_lab.translation import translate
from toolcall_lab.ui.pages.tool_blocks import called, lesson_tool
from toolcall_lab.ui.panel.views import RUN_VIEWS, rows_of

# A name in code has an underscore, a dot or a bracket beside it, and a product's name has capitals.
ENGLISH = re.compile(r"(?<![\w./-])[A-Za-z][a-z]* [a-z]+(?![\w(/-]|\.\w)|\\u[a-d][0-9a-f]{3}", re.ASCII)
CALLS = [
    (slug, block)
    for slug, lesson in load_lessons("ko").items()
    for block in walk(lesson.blocks)
    if block.kind == "call"
]


def texts_in(html):
    parser, found = HTMLParser(), []
    parser.handle_data = found.append
    parser.feed(str(html))
    return found


def english_in(run, *, recorded=False):
    replies = [each for each in run.model_calls if not recorded]
    shown = [
        text
        for name, view in RUN_VIEWS.items()
        if name != "wire"  # Its messages are read below, apart from the definitions.
        for row in rows_of(view([run], "ko"))
        for text in texts_in(row)
    ]
    shown += [text for each in replies for text in (each.text, each.reasoning)]
    for message in (message for each in run.model_calls for message in each.request.messages):
        shown += [message.text, *(call.written for call in message.calls)]
    theirs = [listing.received for listing in run.listings] + [tool.description for tool in run.started.tools]
    theirs += [tool.name.replace("_", " ") for tool in run.started.tools]  # As keywords to find a tool by.
    theirs += [each.text for each in run.model_calls if recorded]
    theirs += [run.ended.detail] if run.ending == "model_error" else []
    return {
        text
        for text in shown
        if any(not any(found in own for own in theirs) for found in ENGLISH.findall(text))
    }


@pytest.mark.parametrize("name", scenario_names())
def test_every_scenario_with_every_choice(name):
    scenario = load_scenario(name, "ko")
    choices = [{"slots": {slot: value}} for slot, values in scenario.slots.items() for value in values[1:]]
    choices += [{"loop": loop} for loop in LOOPS if scenario.comparable and loop != scenario.loop]
    for choice in [{}, *choices]:
        assert english_in(finish(scenario, **choice)[1], recorded=scenario.recorded) == set(), choice


@pytest.mark.parametrize("loop", LOOPS)
@pytest.mark.parametrize(
    ("name", "decision"),
    [
        ("book-a-room", {"town": "남해", "night": "2026-03-15"}),
        ("book-a-room", "reject"),
        ("strangers-server", "approve"),
        ("fetch-approved", "approve"),
    ],
)
def test_what_follows_a_decision(name, decision, loop):
    scenario = load_scenario(name, "ko").model_copy(update={"expect": Claims(decisions=[decision])})
    run = finish(scenario, loop=loop)[1]
    assert (run.ending, english_in(run)) == ("answered", set())


def test_an_edit_that_does_not_fit():
    edit = Claims(decisions=[{"town": "남해", "night": "내일"}])
    with pytest.raises(ValueError, match=r"^night: YYYY-MM-DD 형식의 올바른 날짜여야 합니다$"):
        finish(load_scenario("book-a-room", "ko").model_copy(update={"expect": edit}))


def test_the_check_finds_english_and_escapes():
    assert english_in(finish(load_scenario("user-from-runtime", "en"))[1])
    assert ENGLISH.search(json.dumps("남해"))
    assert not ENGLISH.search("Chat Completions에서 read_reviews, my_order 도구로 10 USD")


@pytest.mark.parametrize(("slug", "block"), CALLS, ids=[block.names[0] for _, block in CALLS])
def test_every_direct_call(slug, block):
    target, schema = lesson_tool(block.names[0], slug)
    fields = schema.parameters["properties"]
    arguments = {
        name: int(value) if fields[name].get("type") == "integer" else value
        for name, value in block.options.items()
    }
    assert ENGLISH.findall(" | ".join(texts_in(called(target, arguments, "ko")))) == []


@tool
def fussy(
    count: Annotated[int, Field(ge=1, le=30, multiple_of=2)],
    share: Annotated[float, Field(gt=0, lt=1)],
    code: Annotated[str, Field(min_length=1, max_length=3, pattern="^[A-Z]+$")],
    speed: Literal["slow", "fast"],
    night: date,
    tags: Annotated[list[str], Field(min_length=1, max_length=2)],
    urgent: bool | None,
    extra: dict[str, int],
) -> str:
    """Has each common kind of rule."""
    return ""


as_json_schema = StructuredTool(name="fussy", args_schema=schema_of(fussy).parameters)
VALUES = [
    None,
    True,
    -1,
    0,
    1,
    1.5,
    31,
    "",
    "가",
    "{0}",
    "ABCD",
    "2026-13-01",
    [],
    [1, 2, 3],
    {},
    {"가": "나"},
]


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(st.dictionaries(st.sampled_from([*fussy.args, "colour"]), st.sampled_from(VALUES)))
@pytest.mark.parametrize("checked", [fussy, as_json_schema], ids=["pydantic", "jsonschema"])
def test_each_problem_with_an_argument_is_told_in_korean(checked, arguments):
    problems = argument_problems(checked, arguments, lambda sentence: translate(sentence, "ko"))
    assert len(problems) == len(argument_problems(checked, arguments))
    assert [problem for problem in problems if ENGLISH.search(problem)] == []


def test_a_run_saved_with_pydantics_english_still_replays(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("toolcall_lab.translation._problems", list)
        saved = finish(load_scenario("invalid-arguments", "ko"))[1]
    assert "Input should" in saved.calls[0].result_text
    assert Run(replay_spec(saved)).start().wait().answer == saved.answer
