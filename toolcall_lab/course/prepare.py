"""From a scenario, or a question of one's own, to what the engine is handed."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path

from toolcall_lab.course.scenarios import LOOPS, Scenario, load_scenario, scenario_names
from toolcall_lab.course.toolbox import EXAMPLE, from_example, pick_tools, tool_context
from toolcall_lab.loops.limits import Budget
from toolcall_lab.models.recorded import recorded_source
from toolcall_lab.models.scripted import scripted_source
from toolcall_lab.models.shared import SharedServer
from toolcall_lab.models.source import Source
from toolcall_lab.runs.spec import RunSpec
from toolcall_lab.text import Language, say
from toolcall_lab.trace.events import Prompt
from toolcall_lab.trace.files import read_trace
from toolcall_lab.trace.transcript import Transcript
from tools.catalog import OFFLINE_TOOLS
from tools.context import SAMPLE_DATE


def own_source(scenario: Scenario, slots: Mapping[str, str] | None = None, pace: float = 0) -> Source:
    """The scenario's script or recording."""
    if scenario.recorded:
        return recorded_source([_recording(scenario.recording)], pace)
    return scripted_source(scenario.script(slots or {}), pace)


@cache
def _recording(path: Path) -> Transcript:
    return Transcript(read_trace(path.read_bytes()))


def sharing(source: Source) -> Source:
    """Scripts and recordings already answer the same request in the same way."""
    return replace(source, server=SharedServer(source.server)) if source.kind == "live" else source


def scenario_spec(
    scenario: Scenario,
    source: Source | None = None,
    *,
    slots: Mapping[str, str] | None = None,
    loop: str | None = None,
    bare: bool = False,
) -> RunSpec:
    """Call this once for each run: the tools' context holds that run's ledger."""
    source, loop = source or own_source(scenario, slots), loop or scenario.loop
    default_prompt = say("prompt.system", scenario.language)
    return RunSpec(
        questions=scenario.questions(slots or {}),
        source=source,
        tools=pick_tools(scenario.tools, scenario.descriptions, scenario.lesson),
        system_prompt=default_prompt if scenario.system_prompt is None else scenario.system_prompt,
        loop=loop.removeprefix(EXAMPLE),
        custom_loop=from_example(scenario.lesson, loop) if loop.startswith(EXAMPLE) else None,
        bare=bare or scenario.bare,
        budget=Budget(**scenario.budget),
        # Scenarios name dates of their own, so they keep the fixed day with any model.
        configurable=tool_context(scenario.language, weather=scenario.weather),
        memory=scenario.memory,
        pause_before=tuple(scenario.pause_before),
        scenario=scenario.name,
        language=scenario.language,
        today=SAMPLE_DATE,
    )


def question_spec(question: str, source: Source, language: Language, *, loop: str = "manual") -> RunSpec:
    today = date.today() if source.kind == "live" else SAMPLE_DATE
    return RunSpec(
        questions=(question,),
        source=source,
        tools=pick_tools(),
        system_prompt=say("prompt.system", language),
        loop=loop,
        configurable=tool_context(language, today),
        language=language,
        today=today,
    )


def replay_spec(recording: Transcript, *, loop: str | None = None, pace: float = 0) -> RunSpec:
    """Set a saved run up again, with its replies as the model. Only sample tools can run."""
    started = recording.started
    assert started
    language: Language = "ko" if started.language == "ko" else "en"
    source = recorded_source([recording], pace)
    loop = loop or (started.loop if started.loop in LOOPS else None)
    if started.scenario in scenario_names():
        scenario = load_scenario(started.scenario, language)
        spec = scenario_spec(scenario, source, loop=loop, bare=started.bare)
        return replace(spec, questions=tuple(recording.questions))
    prompts = [entry for entry in recording.entries if isinstance(entry, Prompt)]
    described = {tool.name: tool.description for tool in started.tools if tool.name in OFFLINE_TOOLS}
    return RunSpec(
        questions=tuple(recording.questions),
        source=source,
        tools=pick_tools(described, described),
        system_prompt=next((prompt.text for prompt in prompts if prompt.role == "system"), ""),
        loop=loop or "manual",
        configurable=tool_context(language, started.today),
        memory=not any(prompt.forgot for prompt in prompts),
        language=language,
        today=started.today,
    )
