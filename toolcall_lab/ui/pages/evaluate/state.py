"""What the evaluate page keeps for a browser, so that a reload loses neither the job nor the choices."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from toolcall_lab.ui.state.visitor import current_visitor

if TYPE_CHECKING:
    from toolcall_lab.evaluation.job import Evaluation

MISSES_AT_A_TIME = 12


@dataclass
class EvaluationState:
    choices: dict[str, str] = field(default_factory=dict)
    others: dict[str, str] = field(default_factory=dict)  # The second prompt, and the second model.
    upload: tuple[str, bytes] | None = None  # The question file's name and content.
    result_of: tuple[str, str] = ("", "")  # The choice of questions behind `evaluation`, and its file.
    evaluation: "Evaluation | None" = None
    is_replay: bool = False  # Others may be watching the same one, so this browser cannot stop it.
    misses_shown: int = MISSES_AT_A_TIME


def evaluation_state() -> EvaluationState:
    return current_visitor().browser.part(EvaluationState)
