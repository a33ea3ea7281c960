"""The one place that builds a `RunSpec`, with the course's defaults."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any

from langchain_core.tools import BaseTool

from toolcall_lab.runs.spec import RunSpec
from toolcall_lab.sources.source import Source
from toolcall_lab.text import Language, say
from toolcall_lab.toolsets.samples import pick_tools, tool_context
from tools.context import SAMPLE_DATE


def build_spec(
    questions: Iterable[str],
    source: Source,
    language: Language,
    *,
    tools: Sequence[BaseTool] | None = None,
    system_prompt: str | None = None,
    today: date = SAMPLE_DATE,
    switches: Mapping[str, Any] | None = None,
    **options: Any,
) -> RunSpec:
    """Call this once for each run: the tools' context, which takes `switches`, holds that run's ledger."""
    return RunSpec(
        questions=tuple(questions),
        source=source,
        tools=pick_tools() if tools is None else tools,
        system_prompt=say("prompt.system", language) if system_prompt is None else system_prompt,
        configurable=tool_context(language, today, **(switches or {})),
        language=language,
        today=today,
        **options,
    )


def question_spec(question: str, source: Source, language: Language, **options: Any) -> RunSpec:
    """For a question of one's own. A real model gets the real date."""
    today = date.today() if source.kind == "live" else SAMPLE_DATE
    return build_spec([question], source, language, today=today, **options)
