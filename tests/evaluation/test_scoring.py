"""Marks for runs of the real graph, whose replies are staged to fail at one stage each."""

import pytest

from tests.support.scenario_runs import finish
from toolcall_lab.course.evaluation.cases import Case, ExpectedCall
from toolcall_lab.course.evaluation.scoring import Marks, mark, tally
from toolcall_lab.course.scenarios import Scenario

NAMHAE = ExpectedCall("get_weather", {"town": "Namhae"})
ANY_TOWN = ExpectedCall("get_weather", {})
DATE = {"name": "calculate_due_date", "arguments": {"days_after": 1}}


def weather(town):
    return {"name": "get_weather", "arguments": {"town": town}}


def marks(expected, calls, answer, facts=("17 °c",), **setup):
    replies = [
        *([{"calls": calls}] if calls else []),
        answer if isinstance(answer, dict) else {"text": answer},
    ]
    _, run = finish(Scenario("test", "en", None, "", "How warm?", replies=replies, **setup))
    return mark(Case("case", "en", "How warm?", tuple(expected), facts), run)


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


def test_a_stage_that_was_not_judged_is_in_neither_number():
    scores = tally([Marks(True, True, True, True), Marks(False, None, None, False), Marks()])
    assert scores["arguments"] == {"passed": 1, "judged": 1}
    assert scores["selection"] == scores["overall"] == {"passed": 1, "judged": 2}
