"""What the playground keeps for a browser."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from toolcall_lab.runs.chat_settings import ChatSettings
from toolcall_lab.sandbox.problem import CodeProblem
from toolcall_lab.ui.state.visitor import current_visitor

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
    last_question: str = ""
    last_asked_at: float = 0
    build: Build | None = None


def playground() -> Playground:
    return current_visitor().browser.part(Playground)
