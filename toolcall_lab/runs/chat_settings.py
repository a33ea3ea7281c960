"""What a learner can set for a conversation. It is light enough for a page's first paint."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from toolcall_lab.settings.endpoint import Endpoint
from toolcall_lab.trace.transcript import Transcript

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool

    from toolcall_lab.runs.run import Run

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
    left_out: Sequence[str] = ()  # Of the user's own tools. One that is added to their file is offered.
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
    return len(Transcript(run.log.since()).questions) if run else 0
