import csv
import re
from itertools import cycle

import pytest
import yaml

from toolcall_lab.evaluation.cases import shipped_cases
from toolcall_lab.evaluation.phrases import mentions
from tools.context import DATA_DIR
from tools.errors import NotFound

with (DATA_DIR / "eval" / "questions.csv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file))


@pytest.mark.parametrize("case", [case for case in shipped_cases() if case.calls], ids=lambda case: case.id)
def test_every_fact_comes_from_the_tools_and_not_from_the_question(case, call):
    def result(expected, clause):
        words = "product_name" if expected.name == "get_product_info" else "query"
        try:
            return call(expected.name, expected.arguments or {words: clause[:60]}, language=case.language)
        except NotFound as nothing:
            return str(nothing)

    results = "\n".join(map(result, case.calls, cycle(re.split(", and|그리고", case.question))))
    for first, *_ in case.required:
        assert any(each.reading != "denied" for each in mentions(results, [first]))
        assert not mentions(case.question, [first])


def test_every_answer_can_be_judged():
    assert all(case.required for case in shipped_cases())


def test_the_cases_are_balanced():
    assert len({case["id"] for case in CASES}) == len(CASES) == 48
    assert sum(case["language"] == "ko" for case in CASES) == 24
    assert [case["arguments"] for case in CASES if not case["tools"]] == ["[]"] * 8
    assert sum("|" in case["tools"] for case in CASES) == 6


def test_every_tool_in_the_cases_has_a_vague_description():
    vague = yaml.safe_load((DATA_DIR / "eval" / "vague-descriptions.yaml").read_text(encoding="utf-8"))
    assert vague.keys() == {name for case in CASES if case["tools"] for name in case["tools"].split("|")}
