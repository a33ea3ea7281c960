"""Paying for imports and first-use caches before a learner presses Run."""

from toolcall_lab.course.prepare import scenario_spec
from toolcall_lab.course.scenarios import DEFAULT_SCENARIO, load_scenario
from toolcall_lab.runs.run import Run


def warm_up() -> None:
    Run(scenario_spec(load_scenario(DEFAULT_SCENARIO, "en"))).start().wait()
