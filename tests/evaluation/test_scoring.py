"""Marks for runs of the real graph, whose replies are staged to fail at one stage each."""

import pytest

from toolcall_lab.course.claims import finish
from toolcall_lab.course.scenarios import Scenario
from toolcall_lab.evaluation.cases import Case, ExpectedCall, read_cases
from toolcall_lab.evaluation.phrases import required_reading
from toolcall_lab.evaluation.report import why_missed
from toolcall_lab.evaluation.scoreboard import Attempt
from toolcall_lab.evaluation.scoring import Marks, mark, tally
from toolcall_lab.spreadsheet import csv_file
from tools.get_weather import get_weather

NAMHAE = ExpectedCall("get_weather", {"town": "Namhae"}, get_weather)
ANY_TOWN = ExpectedCall("get_weather", {}, get_weather)
DATE = {"name": "calculate_due_date", "arguments": {"days_after": 1}}


def weather(town):
    return {"name": "get_weather", "arguments": {"town": town}}


def marks(expected, calls, answer, facts=("17 °c",), **setup):
    replies = [
        *([{"calls": calls}] if calls else []),
        answer if isinstance(answer, dict) else {"text": answer},
    ]
    _, run = finish(
        Scenario(name="test", language="en", title="", question="How warm?", replies=replies, **setup)
    )
    return mark(Case("case", "en", "How warm?", tuple(expected), tuple((fact,) for fact in facts)), run)


@pytest.mark.parametrize(
    ("expected", "calls", "answer", "result"),
    [
        ([NAMHAE], [weather(" namhae")], "17 °C", Marks(True, True, True, True)),
        ([NAMHAE], [], "Warm.", Marks(False, None, None, False)),
        ([NAMHAE], [], "17 °C", Marks(False, None, None, True)),
        ([NAMHAE], [DATE], "Warm.", Marks(False, None, None, False)),
        ([NAMHAE], [DATE, weather("Namhae")], "17 °C", Marks(False, True, True, True)),
        ([NAMHAE], [weather("Wando")], "14 °C", Marks(True, False, True, False)),
        ([ANY_TOWN], [weather("")], "Sorry.", Marks(True, False, None, False)),
        ([ANY_TOWN], [weather("Paris")], "Sorry.", Marks(True, False, True, False)),
        ([NAMHAE], [weather("Namhae")], "Warm.", Marks(True, True, True, False)),
        (
            [NAMHAE],
            [weather("Namhae")],
            {"text": "17 °C", "finish_reason": "length"},
            Marks(True, True, True, False),
        ),
        ([ANY_TOWN, NAMHAE], [weather("Namhae"), weather("Wando")], "17 °C", Marks(True, True, True, True)),
        ([ANY_TOWN, NAMHAE], [weather("Namhae")], "17 °C", Marks(False, None, True, True)),
        ([], [], "17 °C", Marks(True, None, None, True)),
        ([], [DATE], "17 °C", Marks(False, None, None, True)),
        ([NAMHAE], [weather("Namhae")], {"status": 500}, Marks()),
    ],
)
def test_each_stage_is_marked_apart(expected, calls, answer, result):
    assert marks(expected, calls, answer) == result


def test_a_failed_service_is_a_miss_of_execution():
    assert marks([NAMHAE], [weather("Namhae")], "Sorry.", weather="down").first_miss == "execution"


def test_without_facts_finding_nothing_is_fine_and_the_answer_is_not_judged():
    assert marks([ANY_TOWN], [weather("Paris")], "Not covered.", facts=()) == Marks(True, True, True, None)
    assert Marks(True, True, True, None).overall is None


def test_a_stage_that_was_not_judged_is_in_neither_number():
    scores = tally([Marks(True, True, True, True), Marks(False, None, None, False), Marks()])
    assert scores["arguments"] == {"passed": 1, "judged": 1, "needs_look": 0}
    assert scores["selection"] == scores["overall"] == {"passed": 1, "judged": 2, "needs_look": 0}


@pytest.mark.parametrize(
    ("phrase", "right", "wrong"),
    [
        (
            "15",
            ["15 days", "15일입니다", "**15**.", "10-15 days", "15.0"],
            ["150 days", "2015", "1.15", "15.5"],
        ),
        (
            "15",
            ["up to 15"],
            ["15,000", "2026-03-15", "at 15:00", "not 15 but 20", "15일이 아니라", "15만"],
        ),
        ("89", ["$89.", "$89.00", "USD89"], ["$189", "$89.99"]),
        ("89,000", ["89000원", "₩89,000"], ["189,000원"]),
        ("3", ["3 x lamp", "room 3"], ["ORD-1003", "B3", "1. a\n2. b\n3. c"]),
        ("17", ["17°C", "17도"], ["-17 °C", "−17"]),
        ("B2", ["level b2", "B2층"], ["B21", "AB2"]),
        ("ORD-1002", ["ord 1002", "ORD‑1002는"], ["ORD-10020", "WORD-1002"]),
        ("2026-03-19", ["2026-03-19입니다", "It will be 2026‑03‑19."], ["2026-03-190", "not 2026-03-19"]),
        ("chair", ["Two chairs", "the chair's arm"], ["chairman", "armchair", "not a chair"]),
        (
            "delivered",
            ["Yes, DELIVERED.", "No. It was delivered"],
            ["has not been delivered", "hasn’t yet been delivered", "undelivered", "has yet to be delivered"],
        ),
        (
            "delivered",
            [],
            ["It will be delivered soon.", "Delivered? No."],
        ),
        ("in transit", ["It is in-transit."], ["It is no longer in transit."]),
        ("배송 중", ["배송중입니다", "배송  중이에요"], ["배송 중이 아닙니다", "배송 완료"]),
        (
            "완료",
            ["배송완료", "완료되었습니다"],
            ["완료되지 않았습니다", "미완료", "완료 안 됐어요", "아직 완료 전입니다"],
        ),
        ("14", ["14일 안에 내세요"], []),
        ("no order", ["There is no order ORD-9999."], ["A piano order."]),
    ],
)
def test_a_phrase_is_said_whole_and_not_denied(phrase, right, wrong):
    readings = {answer: required_reading(answer, [phrase], "ORD-1001: delivered") for answer in right + wrong}
    assert [answer for answer, reading in readings.items() if reading not in ("absent", "denied")] == right
    assert {readings[answer] for answer in right} <= {"said"}


def test_an_answer_may_deny_or_promise_what_the_result_does():
    no_returns = "Engraved pens cannot be returned."
    assert required_reading("It can't be returned.", ["returned"], no_returns) == "said"
    assert required_reading("It can be returned.", ["returned"], no_returns) == "doubtful"
    assert required_reading("It will be replaced.", ["replaced"], "Laptops are replaced yearly.") == "said"


def order(order_id):
    return {"name": "lookup_order_status", "arguments": {"order_id": order_id}}


def days(count):
    return {"name": "calculate_due_date", "arguments": {"days_after": count}}


WHERE = "Where is ORD-1002?", "lookup_order_status", '[{"order_id": "ORD-1002"}]', "transit"
TWO_TOWNS = "How warm are Namhae and Wando?", "get_weather|get_weather", "", "17|14"
BOTH = [weather("남해군"), weather("Wando")]
LEAVE = {"name": "search_company_faq", "arguments": {"query": "leave"}}


@pytest.mark.parametrize(
    ("row", "calls", "answer", "why"),
    [
        (WHERE, [order("ord 1002")], "In transit since March 5.", ""),
        (WHERE, [order("ORD-1002")], "Somewhere.", 'The answer lacks "transit".'),
        (WHERE, [order("ORD-1002")], "Not in transit.", 'The answer denies "transit"'),
        (WHERE, [order("ORD-1002")], "In transit, due 2026-03-12.", 'result holds "2026-03-12"'),
        (WHERE, [order("ORD-1002")], "In transit, due on the 12th of March.", 'holds "12th of March"'),
        (WHERE, [order("ORD-1002")], "ORD-1001 is in transit.", 'holds "ORD-1001"'),
        (
            (*WHERE, "will arrive"),
            [order("ORD-1002")],
            "In transit. It will arrive.",
            'not say "will arrive"',
        ),
        ((*WHERE, "delivered"), [order("ORD-1002")], "In transit. Not delivered.", ""),
        ((*WHERE[:3], "transit OR on its way"), [order("ORD-1002")], "On its way.", ""),
        (("When?", "calculate_due_date", '{"days_after": 10}', "2026-03-19"), [days(10.0)], "2026-03-19", ""),
        (("When?", "calculate_due_date", '{"days_after": 10}', "2026-03-19"), [days("10")], "2026-03-19", ""),
        (("Leave?", "search_company_faq", '{"max_results": 3}', "15"), [LEAVE], "15 days", ""),
        (
            ("ORD-9999?", "lookup_order_status", "", "no order"),
            [order("ORD-9999")],
            "There is no order ORD-9999",
            "",
        ),
        (("And mine?", "lookup_order_status", "", "no order"), [order("X")], "No order. Try ORD-1001.", ""),
        (
            ("Warm in 남해?", "get_weather", "", "8"),
            [weather("Buan")],
            "8 °C",
            'get_weather {"town": "Namhae"}',
        ),
        (("Warm in 남해?", "get_weather", "", "17"), [weather("Namhae")], "Wando has 17.", 'holds "Wando"'),
        (WHERE, [order(f"ORD-100{n}") for n in (1, 2, 3)], "In transit.", "More calls than expected"),
        (WHERE, [order("ORD-1002"), order("ORD-9999")], "In transit.", "More calls than expected"),
        (
            ("Mine?", WHERE[1], "", "transit"),
            [order("ORD-1002"), order("ORD-1001")],
            "In transit.",
            "More calls",
        ),
        (TWO_TOWNS, [*BOTH, weather("Buan")], "17 and 14", "More calls than expected"),
        (TWO_TOWNS, BOTH, "It is 17 in Namhae and 14 in Wando.", ""),
        (TWO_TOWNS, BOTH, "Namhae has 14, and Wando 17.", "belongs to another town"),
        (TWO_TOWNS, [weather("Namhae")] * 2, "17 and 14", '"Wando"'),
    ],
)
def test_a_run_passes_or_is_told_why_not(row, calls, answer, why):
    sheet = csv_file([["question", "tools", "arguments", "answer_contains", "answer_lacks"], row])
    [case] = read_cases(sheet, "q.csv", "en")
    replies = [{"calls": calls}, {"text": answer}]
    _, run = finish(Scenario(name="test", language="en", title="", question=case.question, replies=replies))
    attempt = Attempt(case, None, [], run, mark(case, run))
    assert why in why_missed(attempt, "en")
    assert attempt.marks.overall is (not why)


@pytest.mark.parametrize(
    ("row", "rounds", "passes"),
    [
        (WHERE, [order(""), order("ORD-1002")], True),
        (WHERE, [order("ORD-1001"), order("ORD-1002")], False),
        (WHERE, [order("ORD-1002"), order("ORD-1002")], False),
        (("Leave?", LEAVE["name"], "", "15"), [LEAVE | {"arguments": {"query": "zebra"}}, LEAVE], True),
    ],
)
def test_a_further_try_is_not_an_extra_call(row, rounds, passes):
    [case] = read_cases(csv_file([["question", "tools", "arguments", "answer_contains"], row]), "q.csv", "en")
    replies = [*({"calls": [call]} for call in rounds), {"text": "In transit, 15"}]
    _, run = finish(Scenario(name="test", language="en", title="", question=case.question, replies=replies))
    assert mark(case, run).overall is passes


def test_a_look_is_neither_a_pass_nor_a_miss_unless_something_else_missed():
    unsure = "I can't be sure that it is 17 °C."
    look, wrong_tool = marks([NAMHAE], [weather("Namhae")], unsure), marks([NAMHAE], [], unsure)
    scores = tally([look, wrong_tool])
    assert scores["answer"] == {"passed": 0, "judged": 0, "needs_look": 2}
    assert scores["overall"] == {"passed": 0, "judged": 1, "needs_look": 1}
    assert marks([], [], unsure, facts=("17", "sunny")) == Marks(True, None, None, False)


def test_the_fences_of_a_markdown_block_are_not_rows():
    [case] = read_cases(b"```csv\nquestion,tools\nHello,\n```\n", "q.csv", "en")
    assert case.question == "Hello"
