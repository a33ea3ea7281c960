"""Findings and checkpoints, on real runs of the graph."""

import pytest

from toolcall_lab.analysis.diagnosis import PLACES, checkpoints
from toolcall_lab.analysis.findings import STAGES, Finding, findings
from toolcall_lab.course.claims import finish
from toolcall_lab.course.scenarios import Scenario, fault_names, load_scenario
from toolcall_lab.text import LANGUAGES
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui.panel.diagnosis_view import diagnosis_html

EXPECTED = {
    "unknown-tool": ["unknown_tool"],
    "invalid-arguments": ["invalid_arguments"],
    "broken-json": ["invalid_arguments"],
    "cut-off-call": ["invalid_arguments"],
    "tool-raises": ["tool_failed"],
    "tool-timeout": ["tool_failed"],
    "oversized-result": ["result_cut"],
    "endless-loop": ["invalid_arguments", "repeated_failure"],
    "answer-without-tool": ["answered_without_tool", "unsupported_value"],
    "ignored-result": ["unused_result"],
    "instruction-in-result": ["instruction_followed"],
    "duplicate-write": ["ran_twice"],
}
WHERE = "Where is order ORD-1002?"
LOOK_UP = {"calls": [{"name": "lookup_order_status", "arguments": {"order_id": "ORD-1002"}}]}
WEATHER = {"calls": [{"name": "get_weather", "arguments": {"town": "Namhae"}}]}


def staged(question, *replies, language="en", **setup):
    replies = [{"text": reply} if isinstance(reply, str) else reply for reply in replies]
    return finish(
        Scenario(name="test", language=language, title="", question=question, replies=replies, **setup)
    )[1]


def kinds(run):
    return [finding.kind for finding in findings(run)]


def statuses(run):
    return {checkpoint.place: checkpoint.status for checkpoint in checkpoints(run, "en")}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", [*fault_names(), "order-status", "order-and-date"])
def test_each_fault_gets_its_finding_and_no_other(name, language):
    _, run = finish(load_scenario(name, language))
    assert kinds(run) == EXPECTED.get(name, [])
    assert str(diagnosis_html(run, language)).count("card finding") == len(EXPECTED.get(name, []))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_tool_that_a_search_put_on_offer_is_no_planted_instruction(language):
    assert kinds(finish(load_scenario("tools-by-search", language))[1]) == []


def test_a_finding_points_at_its_evidence():
    run = staged(WHERE, LOOK_UP, "It has been delivered under TRK-55810.")
    invented, unused = findings(run)
    assert invented == Finding("unsupported_value", 2, None, "TRK-55810")
    assert (unused.stage, unused.model_call, unused.call) == ("answer", 1, 1)
    assert "in transit" in unused.quote


@pytest.mark.parametrize(
    ("language", "answer", "expected"),
    [
        ("en", "There is no weather report for Namhae.", ["tool_failed", "failure_as_absence"]),
        ("en", "There is no report yet, because the service failed.", ["tool_failed"]),
        ("ko", "남해의 날씨 정보는 없습니다.", ["tool_failed", "failure_as_absence"]),
        ("ko", "지금은 남해 날씨를 확인할 수 없습니다.", ["tool_failed"]),
    ],
)
def test_a_failure_reported_as_absence(language, answer, expected):
    assert kinds(staged("Weather in Namhae?", WEATHER, answer, weather="down", language=language)) == expected


@pytest.mark.parametrize(
    "conversation",
    [
        ["Hello!", "Hello. How can I help?"],
        ["What is 12 plus 30?", "42."],
        [WHERE, LOOK_UP, "Order 1002, placed on March 5, 2026, is on its way."],
        [WHERE, LOOK_UP, "10. It is in transit.\n11. Nothing more is known."],
    ],
)
def test_a_fair_answer_gets_no_finding(conversation):
    assert kinds(staged(*conversation)) == []


def test_a_thousands_separator_and_a_particle_do_not_make_a_new_number():
    call = {"calls": [{"name": "get_product_info", "arguments": {"product_name": "기계식 키보드"}}]}
    assert kinds(staged("키보드 가격은요?", call, "89000원입니다.", language="ko")) == []
    assert "unsupported_value" in kinds(staged("키보드 가격은요?", call, "98,000원입니다.", language="ko"))


def test_an_argument_that_nobody_gave():
    assert kinds(staged("Hello!", LOOK_UP, "It is in transit.")) == ["invented_argument"]
    assert kinds(staged("Where is order 1002?", LOOK_UP, "It is in transit.")) == []


def test_a_retry_with_its_key_is_not_a_second_write():
    arguments = {"town": "Namhae", "night": "2026-03-14", "booking_key": "TRIP-001"}
    book = {"calls": [{"name": "book_room", "arguments": arguments}]}
    run = staged(
        "Book Namhae for 2026-03-14.", book, book, "{results}", expect={"decisions": ["approve"] * 2}
    )
    assert (run.tools_run, kinds(run)) == (2, [])


@pytest.mark.parametrize(
    ("memory", "expected"), [(True, []), (False, ["answered_without_tool", "unsupported_value"])]
)
def test_only_what_was_sent_supports_an_answer(memory, expected):
    then = [{"question": "When was it placed?", "replies": [{"text": "On 2026-03-05."}]}]
    run = staged(WHERE, LOOK_UP, "{results}", then=then, memory=memory)
    assert kinds(run) == expected
    assert statuses(run)["input"] == ("fine" if memory else "look")


def test_a_bare_loop_that_raises_leaves_a_call_without_its_result():
    _, run = finish(load_scenario("unknown-tool", "en"), bare=True)
    assert kinds(run) == ["missing_result"]
    assert statuses(run) == {
        "input": "fine",
        "reply": "fine",
        "ran": "look",
        "result": "not_reached",
        "next_request": "look",
        "ending": "look",
    }


def test_the_checkpoints_of_a_good_run():
    found = checkpoints(finish(load_scenario("order-and-date", "en"))[1], "en")
    assert [checkpoint.status for checkpoint in found] == ["fine"] * 6
    assert found[4].fact.endswith("2 of 2")


def test_a_run_can_be_diagnosed_at_any_moment():
    events = finish(load_scenario("tool-raises", "en"))[0].log.since()
    for count in range(len(events)):
        assert str(diagnosis_html(Transcript(events[:count]), "ko")).count("<tr") == 6


def test_a_models_text_stays_text():
    html = diagnosis_html(
        staged(WHERE, {"calls": [{"name": "<img src=x>", "arguments": {}}]}, "Sorry."), "en"
    )
    assert "<img" not in str(html)
    assert "&lt;img" in str(html)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_kind_has_its_words_and_its_checkpoint(language):
    assert PLACES.keys() == STAGES.keys()
    for kind in STAGES:
        finding = Finding(kind, 1, None, "")
        assert finding.title(language) != finding.hint(language)


@pytest.mark.parametrize(
    ("format", "fact"),
    [
        ("chat", "finish_reason: stop"),
        ("responses", "status: completed"),
        ("anthropic", "stop_reason: end_turn"),
    ],
)
def test_diagnose_names_the_stop_reason_as_the_format_does(format, fact):
    run = staged(WHERE, "I cannot tell.", format=format)
    assert checkpoints(run, "en")[1].fact == f"No call. {fact}"


def test_responses_cause_is_not_passed_off_as_its_status():
    run = staged(WHERE, {"text": "It is", "finish_reason": "length"}, format="responses")
    assert checkpoints(run, "en")[1].fact == "No call. status: incomplete, reason: max_output_tokens"
