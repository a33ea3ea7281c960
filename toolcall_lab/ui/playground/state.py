"""What the playground keeps on the visitor's desk."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from toolcall_lab.course.chat import ChatSettings
from toolcall_lab.course.exercises.problem import CodeProblem
from toolcall_lab.ui.desk import Showing
from toolcall_lab.ui.visitor import visitor

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool


@dataclass(frozen=True)
class Build:
    code: str
    tool: "BaseTool | None" = None
    problem: CodeProblem | None = None


@dataclass
class Playground:
    settings: ChatSettings = field(default_factory=ChatSettings)
    conversation: Showing | None = None
    last_question: str = ""
    last_asked_at: float = 0
    build: Build | None = None


def playground() -> Playground:
    state: Playground = visitor().desk.notes.setdefault("playground", Playground())
    return state
