import csv
import json
import re

import pytest
import yaml

from tools.context import DATA_DIR
from tools.errors import NotFound

with (DATA_DIR / "eval" / "questions.csv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file))


def calls_of(case):
    """The expected calls, with arguments that have no one right value taken from the question."""
    towns = iter(re.findall("남해|완도|울진", case["question"]))
    for name, arguments in zip(case["tools"].split("|"), json.loads(case["arguments"]), strict=True):
        if name == "get_weather":
            yield name, arguments or {"town": next(towns)}
        elif name == "get_product_info":
            yield name, {"product_name": case["question"][:60]}
        else:
            yield name, arguments or {"query": case["question"]}


@pytest.mark.parametrize("case", [case for case in CASES if case["tools"]], ids=lambda case: case["id"])
def test_every_fact_comes_from_the_tools_and_not_from_the_question(case, call):
    def results():
        return "\n".join(call(*expected, language=case["language"]) for expected in calls_of(case))

    if not case["answer_contains"]:
        with pytest.raises(NotFound):
            results()
        return
    for fact in case["answer_contains"].rstrip("|").split("|"):
        assert re.search(rf"(?<!\d){re.escape(fact)}(?!\d)", results())
        assert fact not in case["question"]


def test_the_cases_are_balanced():
    assert len({case["id"] for case in CASES}) == len(CASES) == 48
    assert sum(case["language"] == "ko" for case in CASES) == 24
    assert [case["arguments"] for case in CASES if not case["tools"]] == ["[]"] * 8
    assert sum("|" in case["tools"] for case in CASES) == 6


def test_every_tool_in_the_cases_has_a_vague_description():
    vague = yaml.safe_load((DATA_DIR / "eval" / "vague-descriptions.yaml").read_text(encoding="utf-8"))
    assert vague.keys() == {name for case in CASES if case["tools"] for name in case["tools"].split("|")}
