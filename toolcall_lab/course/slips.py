"""Typing slips in a scenario that still runs. A lesson may also make such a mistake on purpose."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from langchain_core.tools import BaseTool

from toolcall_lab.course.file_checks import check_name
from toolcall_lab.course.link_checks import spot_of
from toolcall_lab.course.prepare import scenario_spec
from toolcall_lab.course.scenarios import LOOPS, Scenario
from toolcall_lab.course_files import CourseError, Spot, closest
from toolcall_lab.formats.arguments import parse_arguments
from toolcall_lab.loops.arguments import argument_problems
from toolcall_lab.runs.graphs import compiled_for
from toolcall_lab.sources.script import ScriptedCall
from toolcall_lab.sources.scripted import RESULT_SLOT
from toolcall_lab.text import Language, say


def slips_in(scenario: Scenario, language: Language) -> list[str]:
    spot, spec = spot_of(scenario), scenario_spec(scenario)
    tools, outcomes = {tool.name: tool for tool in spec.tools}, iter(scenario.expect.outcomes)
    slips: list[str] = []

    @contextmanager
    def noted(may_be_meant: bool = False) -> Iterator[None]:
        try:
            yield
        except CourseError as slip:
            told = slip.message(language)
            slips.append(say("course.if_meant", language, problem=told) if may_be_meant else told)

    nodes = [*compiled_for(spec).graph.builder.nodes, "*"]
    for key, known in (
        ("descriptions", scenario.tools or [*tools]),
        ("allow", [*tools]),
        ("pause_before", nodes),
    ):
        for at, name in enumerate(getattr(scenario, key)):
            with noted():
                check_name(spot.at(key, at), name, known)
    for at, (question, replies) in enumerate(scenario.script({}).items()):
        turn = spot.at("then", at - 1) if at else spot
        with noted():
            _check_slots(turn.at("question"), question, scenario)
        for number, reply in enumerate(replies):
            with noted():
                texts = [reply.text, *(call.arguments for call in reply.calls)]
                _check_slots(turn.at("replies", number), "\n".join(texts), scenario)
            for position, call in enumerate(reply.calls):
                may_be_the_loops = scenario.loop not in LOOPS and not closest(call.name, tools)
                # Any other outcome is a claim, which a run checks.
                if next(outcomes, "ok") == "ok" and not may_be_the_loops:
                    with noted(may_be_meant=True):
                        _check_call(turn.at("replies", number, "calls", position), call, tools)
    return slips


def _check_slots(spot: Spot, filled: str, scenario: Scenario) -> None:
    for left in re.finditer(r"\{\w+\}", RESULT_SLOT.sub("", filled)):
        if close := closest(left[0][1:-1], [*scenario.slots, "results"]):
            raise CourseError(spot, "mistyped", name=left[0], close=f"{{{close}}}")


def _check_call(spot: Spot, call: ScriptedCall, tools: dict[str, BaseTool]) -> None:
    check_name(spot.at("name"), call.name, tools)
    tool, arguments = tools[call.name], parse_arguments(call.arguments)
    if arguments is not None and (problems := argument_problems(tool, arguments)):
        for name in arguments:
            check_name(spot.at("arguments", name), name, tool.args)
        raise CourseError(spot.at("arguments"), "misfit", name=call.name, detail="; ".join(problems))
