"""A conversation of one's own, in the playground or the terminal: its settings, and its next run."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, cast

from toolcall_lab.models.endpoint import Endpoint
from toolcall_lab.text import Language

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool

    from toolcall_lab.models.source import Source
    from toolcall_lab.runs.run import Run
    from toolcall_lab.runs.spec import RunSpec

# Every request repeats the history and is kept for the Wire view, so memory grows with the square of this.
MAX_QUESTIONS = 30
MAX_PROMPT_CHARACTERS = 4_000
MAX_DESCRIPTION_CHARACTERS = 1_000
LIMIT_BOUNDS = {
    "model_calls": (1, 20),
    "tokens": (100, 100_000),
    "seconds": (1, 900),
    "tool_seconds": (1, 60),
    "result_characters": (20, 20_000),
}
FIRST_TOOLS = ("lookup_order_status", "calculate_due_date", "get_weather", "book_room")
OFFLINE_WEATHER = ("sample", "slow", "down")


@dataclass
class ChatSettings:
    tools: Sequence[str] = FIRST_TOOLS
    descriptions: dict[str, str] = field(default_factory=dict)
    own_tool: "BaseTool | None" = None
    system_prompt: str | None = None  # None is the course's own, in the language of the moment.
    loop: str = "manual"
    memory: bool = True
    stepping: bool = False
    limits: dict[str, int] = field(default_factory=dict)
    weather: str = "sample"
    web_search: bool = False
    embeddings: Endpoint | None = None

    def offline(self) -> "ChatSettings":
        """Without whatever lets a tool reach the network."""
        weather = self.weather if self.weather in OFFLINE_WEATHER else "sample"
        return replace(self, weather=weather, web_search=False, embeddings=None)

    @property
    def sample_tools(self) -> list[str]:
        return [*self.tools, *(["search_web"] if self.web_search else [])]


def questions_asked(run: "Run | None") -> int:
    from toolcall_lab.trace.transcript import Transcript

    return len(Transcript(run.log.since()).questions) if run else 0


def chat_spec(
    question: str, source: "Source", language: Language, settings: ChatSettings, previous: "Run | None"
) -> "RunSpec":
    """May raise QuestionError. The ledger is handed on, so a conversation has one whatever else changes."""
    from toolcall_lab.course.embeddings import ServerEmbeddings
    from toolcall_lab.course.prepare import question_spec
    from toolcall_lab.course.toolbox import pick_tools, tool_context
    from toolcall_lab.loops.limits import Budget
    from tools.context import ToolContext

    spec = question_spec(question, source, language, loop=settings.loop)
    own_tools = [settings.own_tool] if settings.own_tool else []
    limits = {
        name: min(max(settings.limits[name], least), most)
        for name, (least, most) in LIMIT_BOUNDS.items()
        if name in settings.limits
    }
    context = tool_context(
        language,
        spec.today,
        weather=settings.weather,
        ledger=cast(ToolContext, previous.spec.configurable["tool_context"]).ledger if previous else [],
        embeddings=ServerEmbeddings(settings.embeddings) if settings.embeddings else None,
    )
    return replace(
        spec,
        tools=[*own_tools, *pick_tools(settings.sample_tools, settings.descriptions)],
        system_prompt=spec.system_prompt if settings.system_prompt is None else settings.system_prompt,
        budget=Budget(**limits),
        configurable=context,
        memory=settings.memory,
        pause_before=("*",) if settings.stepping else (),
    )


def next_run(spec: "RunSpec", previous: "Run | None") -> "Run":
    from toolcall_lab.runs.branches import next_question
    from toolcall_lab.runs.run import Run

    return next_question(previous, spec) if previous else Run(spec).start()
