"""Each row's fix is enough to pass it."""

import ast
import sys
from pathlib import Path

import pytest

from toolcall_lab.drill.faults import FAULTS
from toolcall_lab.text import say

NAIVE = Path(__file__).with_name("naive.py")
# These two flaws would hide the others, so the agent has them only when asked.
EXTRA_FLAWS = {"one-call": ["forgets"], "long-history": ["trims"]}


def test_the_agent_applies_each_fix_as_it_is_written():
    calls = [node for node in ast.walk(ast.parse(NAIVE.read_text())) if isinstance(node, ast.Call)]
    applied = {call.args[0].value: call.args[1].value for call in calls if ast.unparse(call.func) == "fixed"}
    assert applied == {fault: say(f"drill.fix_{fault}", "en") for fault in FAULTS}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_fails_until_its_fix_is_applied(drill, fault):
    command = [sys.executable, str(NAIVE), *EXTRA_FLAWS.get(fault, ())]
    assert drill("--only", fault, command=command)[:2] == (1, {fault: "failed"})
    assert drill("--only", fault, command=[*command, fault])[:2] == (0, {fault: "passed"})
