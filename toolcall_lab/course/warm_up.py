"""Paying for imports and first-use caches before a learner presses Run."""

from dataclasses import replace

from toolcall_lab.course.prepare import scenario_spec
from toolcall_lab.course.scenarios import DEFAULT_SCENARIO, load_scenario
from toolcall_lab.runs.run import Run
from tools.catalog import OFFLINE_TOOLS


def warm_up() -> None:
    # The run stops short of its tool, so that the log holds no call that nobody made.
    spec = replace(scenario_spec(load_scenario(DEFAULT_SCENARIO, "en")), pause_before=("tools",))
    Run(spec).start().wait()
    every_tool = dict(OFFLINE_TOOLS)
    every_tool["lookup_order_status"].invoke({"order_id": "ORD-1002"})
