"""Everything that a run is handed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Protocol

from langchain_core.tools import BaseTool

from toolcall_lab.loops.approval import ApprovalLoop, write_tools
from toolcall_lab.loops.bare import BareAgent, BareManualLoop
from toolcall_lab.loops.limits import Budget
from toolcall_lab.loops.manual import Graph, ManualLoop
from toolcall_lab.loops.prebuilt import PrebuiltAgent
from toolcall_lab.settings.langsmith import LangSmithExport
from toolcall_lab.sources.source import Source
from toolcall_lab.text import WordedError, well_formed
from toolcall_lab.trace.events import MAX_QUESTION_CHARACTERS


class QuestionError(WordedError, ValueError):
    phrases = "prompt."


class Loop(Protocol):
    def compile(self) -> Graph: ...


LoopClass = Callable[..., Loop]  # From a model, tools, a system prompt and, if it has one, a `budget`.


@dataclass(frozen=True)
class RunSpec:
    questions: tuple[str, ...]
    source: Source
    tools: Sequence[BaseTool]
    system_prompt: str
    loop: str = "manual"
    custom_loop: LoopClass | None = None  # A lesson's own variant; `loop` is then only its label.
    bare: bool = False
    budget: Budget = field(default_factory=Budget)
    configurable: Mapping[str, object] = field(default_factory=dict)  # Passed on to the tools.
    context: Mapping[str, str] = field(default_factory=dict)  # A tool's `runtime.context`.
    memory: bool = True  # Whether a question is sent with the messages before it.
    pause_before: tuple[str, ...] = ()  # Node names, or "*" for every node.
    scenario: str = ""
    language: str = "en"
    today: date = field(default_factory=date.today)
    langsmith: LangSmithExport | None = None

    def __post_init__(self) -> None:
        if self.bare and self.source.kind != "scripted":
            raise ValueError("Bare loops run only on scripted replies.")
        if not self.questions or any(
            not question.strip() or len(question) > MAX_QUESTION_CHARACTERS for question in self.questions
        ):
            raise QuestionError("bad_question", limit=MAX_QUESTION_CHARACTERS)
        # A terminal with another encoding hands over text that no request could carry.
        object.__setattr__(self, "questions", tuple(map(well_formed, self.questions)))
        object.__setattr__(self, "system_prompt", well_formed(self.system_prompt))

    @property
    def guard_language(self) -> str:
        return self.source.guard_language or self.language

    @property
    def loop_class(self) -> LoopClass:
        if self.custom_loop:
            return self.custom_loop
        if self.loop == "prebuilt":
            return BareAgent if self.bare else PrebuiltAgent
        if self.bare:
            return BareManualLoop
        return ApprovalLoop if write_tools(self.tools) else ManualLoop
