"""What a lesson's question box offers the model."""

from typing import Any

from langchain_core.tools import BaseTool

from toolcall_lab.course.lessons import Block, Lesson
from toolcall_lab.course.prepare import scenario_spec
from toolcall_lab.course.scenarios import load_scenario
from toolcall_lab.toolsets.samples import find_tool, pick_tools


def asked_with(lesson: Lesson, ask: Block) -> dict[str, Any]:
    """Options for `build_spec`: the tools that the block names, or else the samples and the lesson's own."""
    specs = [scenario_spec(load_scenario(name, lesson.language)) for name in lesson.scenarios]
    named = [block.names[0] for block in lesson.blocks if block.kind in ("schema", "call")]
    shown = [name for name in named if isinstance(find_tool(name, lesson.slug), BaseTool)]
    tools = pick_tools(ask.names or None, lesson=lesson.slug)
    if not ask.names:
        tools += [*pick_tools(shown, lesson=lesson.slug), *(tool for spec in specs for tool in spec.tools)]
    return {
        "tools": list({tool.name: tool for tool in tools}.values()),
        "context": {name: value for spec in specs for name, value in spec.context.items()},
    }
