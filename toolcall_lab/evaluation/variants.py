"""Two set-ups that differ in one thing, and the run that a set-up makes of a case."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, Self

from langchain_core.tools import BaseTool

from toolcall_lab.evaluation.cases import Case
from toolcall_lab.evaluation.errors import EvaluationError
from toolcall_lab.loops.limits import Budget
from toolcall_lab.paths import DATA
from toolcall_lab.runs.setup import build_spec
from toolcall_lab.runs.spec import RunSpec
from toolcall_lab.sources.source import Source
from toolcall_lab.text import Language, read_yaml, say
from toolcall_lab.toolsets.samples import pick_tools
from toolcall_lab.trace.events import MAX_QUESTION_CHARACTERS, Event, Prompt, Request, Started, ToolSchema
from tools.catalog import OFFLINE_TOOLS

VAGUE = "Does a task."  # For the user's own tools.
RUN_SECONDS = 1_800  # Waiting out a rate limit counts towards this.


@dataclass(frozen=True)
class Variant:
    name: str
    source: Source
    loop: str = "manual"
    vague: bool = False
    system_prompt: str | None = None  # None is the course's own, in each case's language.

    def __post_init__(self) -> None:
        if self.source.kind not in ("live", "recorded"):
            raise EvaluationError("scripted")

    def label(self, language: Language) -> str:
        return say(f"evaluate.variant_{self.name}", language, model=self.source.model)


Pair = tuple[Variant, Variant]
Change = Literal["descriptions", "loop", "prompt", "model"]


def pair(change: str, source: Source, other: str = "") -> Pair:
    """`other` is the second system prompt, or the name of a second model on the same server."""
    if change == "descriptions":
        return Variant("precise", source), Variant("vague", source, vague=True)
    if change == "loop":
        return Variant("manual", source), Variant("prebuilt", source, loop="prebuilt")
    other = other.strip()
    if not 0 < len(other) <= MAX_QUESTION_CHARACTERS:
        raise EvaluationError(f"no_{change}", limit=MAX_QUESTION_CHARACTERS)
    if change == "prompt":
        return Variant("course_prompt", source), Variant("own_prompt", source, system_prompt=other)
    return Variant("first_model", source), Variant("second_model", replace(source, model=other))


def change_of(variants: Pair) -> tuple[Change, str]:
    """The `change` and `other` from which `pair` makes these."""
    second = variants[1]
    if second.name == "second_model":
        return "model", second.source.model
    if second.system_prompt:
        return "prompt", second.system_prompt
    return "descriptions" if second.vague else "loop", ""


@cache
def vague_descriptions() -> dict[str, str]:
    descriptions: dict[str, str] = read_yaml(DATA / "eval" / "vague-descriptions.yaml")
    return descriptions


@dataclass(frozen=True)
class Setup:
    """All that decides a run. It tells which saved run belongs to which case and variant."""

    question: str
    language: str
    system_prompt: str
    tools: tuple[tuple[str, str], ...]  # Names and descriptions.
    model: str
    format: str
    loop: str

    @classmethod
    def planned(cls, spec: RunSpec) -> Self:
        tools = _described(spec.tools)
        return cls(
            spec.questions[0],
            spec.language,
            spec.system_prompt,
            tools,
            spec.source.model,
            spec.source.format,
            spec.loop,
        )

    @classmethod
    def saved(cls, events: Sequence[Event]) -> Self:
        started = events[0]
        assert isinstance(started, Started)
        prompts = {event.role: event.text for event in events if isinstance(event, Prompt)}
        question, system_prompt = prompts.get("user", ""), prompts.get("system", "")
        tools = _described(started.tools)
        format = next((event.format for event in events if isinstance(event, Request)), "")
        return cls(question, started.language, system_prompt, tools, started.model, format, started.loop)


def _described(tools: Iterable[BaseTool | ToolSchema]) -> tuple[tuple[str, str], ...]:
    return tuple((tool.name, " ".join(tool.description.split())) for tool in tools)


def offered_tools(
    cases: Sequence[Case], variant: Variant, own_tools: Sequence[BaseTool]
) -> Sequence[BaseTool]:
    """The same for every case, and always more than it needs: otherwise there is nothing to select."""
    if own_tools:
        return [
            tool.model_copy(update={"description": VAGUE}) if variant.vague else tool for tool in own_tools
        ]
    wanted = {*vague_descriptions(), *(call.name for case in cases for call in case.calls)}
    names = [name for name in OFFLINE_TOOLS if name in wanted]
    return pick_tools(names, vague_descriptions() if variant.vague else None)


def case_spec(case: Case, variant: Variant, tools: Sequence[BaseTool]) -> RunSpec:
    return build_spec(
        [case.question],
        variant.source,
        case.language,
        tools=tools,
        system_prompt=variant.system_prompt,
        loop=variant.loop,
        budget=Budget(seconds=RUN_SECONDS),
    )
