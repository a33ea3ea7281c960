"""A conversation of one's own, in the playground or the terminal."""

from typing import cast

from toolcall_lab.loops.limits import Budget
from toolcall_lab.runs.branches import next_question
from toolcall_lab.runs.chat_settings import LIMIT_BOUNDS, ChatSettings
from toolcall_lab.runs.run import Run
from toolcall_lab.runs.setup import question_spec
from toolcall_lab.runs.spec import RunSpec
from toolcall_lab.sources.source import Source
from toolcall_lab.text import Language
from toolcall_lab.toolsets.embeddings import ServerEmbeddings
from toolcall_lab.toolsets.own.toolbox import Toolbox
from toolcall_lab.toolsets.samples import pick_tools
from tools.context import ToolContext


def chat_spec(
    question: str,
    source: Source,
    language: Language,
    settings: ChatSettings,
    previous: Run | None,
    toolbox: Toolbox | None = None,
) -> RunSpec:
    """May raise a WordedError. The ledger is handed on, so a conversation has one whatever else changes."""
    if toolbox:
        tools = toolbox.offered(settings.left_out, settings.descriptions)
    else:
        tools = [
            *filter(None, [settings.own_tool]),
            *pick_tools(settings.sample_tools, settings.descriptions),
        ]
    limits = {
        name: min(max(settings.limits[name], least), most)
        for name, (least, most) in LIMIT_BOUNDS.items()
        if name in settings.limits
    }
    return question_spec(
        question,
        source,
        language,
        tools=tools,
        system_prompt=settings.system_prompt,
        switches={
            "weather": settings.weather,
            "ledger": cast(ToolContext, previous.spec.configurable["tool_context"]).ledger
            if previous
            else [],
            "embeddings": ServerEmbeddings(settings.embeddings) if settings.embeddings else None,
        },
        loop=settings.loop,
        budget=Budget(**limits),
        memory=settings.memory,
        pause_before=("*",) if settings.stepping else (),
    )


def next_run(spec: RunSpec, previous: Run | None) -> Run:
    return next_question(previous, spec) if previous else Run(spec).start()
