"""The pages' way to whatever loads LangChain, pandas or Plotly, so that the first paint waits for none."""

from typing import TYPE_CHECKING

from toolcall_lab.ui.lazy import LazyModule

__all__ = [
    "arguments",
    "branches",
    "chat",
    "evaluate",
    "fields",
    "files",
    "grading",
    "launch",
    "live",
    "matrix",
    "outline",
    "results",
    "samples",
    "scripted",
    "tabs",
    "timeline_chart",
    "tool_blocks",
    "warm_up",
]

if TYPE_CHECKING:
    from toolcall_lab.course import fields, matrix, warm_up
    from toolcall_lab.exercises import grading
    from toolcall_lab.formats import outline
    from toolcall_lab.loops import arguments
    from toolcall_lab.runs import branches, chat
    from toolcall_lab.sources import live, scripted
    from toolcall_lab.toolsets import samples
    from toolcall_lab.trace import files
    from toolcall_lab.ui.pages.evaluate import launch as evaluate
    from toolcall_lab.ui.pages.evaluate import results
    from toolcall_lab.ui.pages.playground import tabs
    from toolcall_lab.ui.panel import launch, timeline_chart
    from toolcall_lab.ui.widgets import tool_blocks
else:
    launch = LazyModule("ui.panel.launch")
    branches = LazyModule("runs.branches")
    chat = LazyModule("runs.chat")
    arguments = LazyModule("loops.arguments")
    live = LazyModule("sources.live")
    scripted = LazyModule("sources.scripted")
    outline = LazyModule("formats.outline")
    matrix = LazyModule("course.matrix")
    fields = LazyModule("course.fields")
    samples = LazyModule("toolsets.samples")
    warm_up = LazyModule("course.warm_up")
    grading = LazyModule("exercises.grading")
    files = LazyModule("trace.files")
    tool_blocks = LazyModule("ui.widgets.tool_blocks")
    timeline_chart = LazyModule("ui.panel.timeline_chart")
    tabs = LazyModule("ui.pages.playground.tabs")
    evaluate = LazyModule("ui.pages.evaluate.launch")
    results = LazyModule("ui.pages.evaluate.results")
