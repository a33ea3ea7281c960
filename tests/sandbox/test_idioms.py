"""Where the sandbox differs from Python, it says that it cannot judge. Python gives each right value."""

import ast
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toolcall_lab.exercises.grading import grade
from toolcall_lab.exercises.loading import load_exercise

IDIOMS = Path(__file__).with_name("idioms.txt").read_text(encoding="utf-8").split("\n\n")[1:]
START = """\
from langchain_core.messages import AIMessage, HumanMessage, ToolCall, ToolMessage
asks = AIMessage("", tool_calls=[{"name": "a", "args": {}, "id": "1"}])
ms = [HumanMessage("q"), asks, ToolMessage("r", tool_call_id="1"), AIMessage("ok")]
"""


def verdict_on(idiom):
    *steps, last = map(ast.unparse, ast.parse(idiom).body)
    code, real = "\n".join([START, *steps, f"RESULT = repr([{last}])"]), {"__name__": "__main__"}
    exec(code, real)
    exercise = load_exercise("limits")
    case = exercise.cases[0].model_copy(update={"run": "RESULT", "expect": repr(real["RESULT"])})
    return grade(exercise.model_copy(update={"cases": (case,), "fixtures": ""}), code, "en")


@pytest.mark.filterwarnings("ignore")  # Some are deprecated, and still right.
def test_no_idiom_is_called_wrong():
    verdicts = {idiom: verdict_on(idiom) for idiom in IDIOMS}
    assert {idiom: v.happened for idiom, v in verdicts.items() if v.judged and not v.passed} == {}
    assert sum(verdict.passed for verdict in verdicts.values()) >= 80


STAGES = [
    "(note(x) for x in {})",
    "(x for x in {} if note(x) % 2)",
    "(note(x + y) for x in {} for y in range(2) if y <= x)",
    "map(note, {})",
    "(i + x for i, x in enumerate({}))",
    "(x * y for x, y in zip({}, [3, 1, 2]))",
    "reversed(list({}))",
]
ENDS = ["next({}, None)", "any({})", "all({})", "sum({})", "[*{}]", "2 in {}", "[x for x in {}]"]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.integers(0, 3), max_size=4),
    st.lists(st.sampled_from(STAGES), max_size=3),
    st.sampled_from(ENDS),
)
def test_a_generator_does_the_work_that_python_does_and_no_more(numbers, stages, end):
    source = f"iter({numbers})"
    for stage in stages:
        source = stage.format(source)
    verdict = verdict_on(
        f"seen = []\nnote = lambda x: seen.append(x) or x\n{end.format(source)}, sorted(seen)"
    )
    assert verdict.passed, verdict


@pytest.mark.parametrize(
    "mistake",
    [
        "next(m.tool_calls for m in messages)",
        "messages[0]['content']",
        "[].append(1, 2)",
        "'a' + 1",
        "None.content",
    ],
)
def test_a_real_mistake_is_still_called_wrong(mistake):
    code = f"def ending(messages, max_replies):\n    return {mistake}"
    assert grade(load_exercise("limits"), code, "en").kind == "wrong"
