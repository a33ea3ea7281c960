"""From a scenario or a saved run to what the engine is handed."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, cast

from toolcall_lab.course.scenarios import LOOPS, Scenario, load_scenario, scenario_names
from toolcall_lab.loops.limits import Budget
from toolcall_lab.runs.setup import build_spec
from toolcall_lab.runs.spec import RunSpec
from toolcall_lab.settings.endpoint import FormatName
from toolcall_lab.sources.recorded import recorded_source
from toolcall_lab.sources.scripted import scripted_source
from toolcall_lab.sources.source import Source
from toolcall_lab.text import Language
from toolcall_lab.toolsets.samples import EXAMPLE, from_example, pick_tools, served_tools
from toolcall_lab.trace.events import Prompt
from toolcall_lab.trace.files import read_trace
from toolcall_lab.trace.transcript import Transcript
from tools.catalog import OFFLINE_TOOLS


def own_source(
    scenario: Scenario, slots: Mapping[str, str] | None = None, pace: float = 0, format: FormatName = "chat"
) -> Source:
    """The scenario's script, or its recording, which keeps the format that it was made in."""
    if scenario.recorded:
        return recorded_source([_recording(scenario.recording)], pace)
    return scripted_source(scenario.script(slots or {}), pace, scenario.format or format)


@cache
def _recording(path: Path) -> Transcript:
    return Transcript(read_trace(path.read_bytes()))


def scenario_spec(
    scenario: Scenario,
    source: Source | None = None,
    *,
    slots: Mapping[str, str] | None = None,
    loop: str | None = None,
    bare: bool = False,
) -> RunSpec:
    """Scenarios name dates of their own, so they keep the fixed day with any model."""
    loop = loop or scenario.loop
    return build_spec(
        scenario.questions(slots or {}),
        source or own_source(scenario, slots),
        scenario.language,
        tools=served_tools(scenario.mcp, scenario.lesson, tuple(scenario.allow))
        if scenario.mcp
        else pick_tools(scenario.tools, scenario.descriptions, scenario.lesson),
        context=scenario.context,
        system_prompt=scenario.system_prompt,
        switches={"weather": scenario.weather},
        loop=loop.removeprefix(EXAMPLE),
        custom_loop=from_example(scenario.lesson, loop) if loop.startswith(EXAMPLE) else None,
        bare=bare or scenario.bare,
        budget=Budget(**cast(dict[str, Any], scenario.budget)),
        memory=scenario.memory,
        pause_before=tuple(scenario.pause_before),
        scenario=scenario.name,
    )


def replay_spec(recording: Transcript, *, loop: str | None = None, pace: float = 0) -> RunSpec:
    """Set a saved run up again, with its replies as the model. Only sample tools can run."""
    started = recording.started
    assert started
    if recording.is_watched:
        raise ValueError("Another program's tools cannot run here.")
    language: Language = "ko" if started.language == "ko" else "en"
    source = recorded_source([recording], pace)
    loop = loop or (started.loop if started.loop in LOOPS else None)
    if started.scenario in scenario_names():
        scenario = load_scenario(started.scenario, language)
        spec = scenario_spec(scenario, source, loop=loop, bare=started.bare)
        return replace(spec, questions=tuple(recording.questions))
    prompts = [entry for entry in recording.entries if isinstance(entry, Prompt)]
    described = {tool.name: tool.description for tool in started.tools if tool.name in OFFLINE_TOOLS}
    return build_spec(
        recording.questions,
        source,
        language,
        tools=pick_tools(described, described),
        system_prompt=next((prompt.text for prompt in prompts if prompt.role == "system"), ""),
        loop=loop or "manual",
        memory=not any(prompt.forgot for prompt in prompts),
        today=started.today,
    )
