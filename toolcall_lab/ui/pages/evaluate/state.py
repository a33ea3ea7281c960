"""What the evaluate page keeps for a browser, so that a reload loses neither the job nor the choices."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from toolcall_lab.ui.state.visitor import current_visitor

if TYPE_CHECKING:
    from toolcall_lab.evaluation.scoreboard import Scoreboard

MISSES_AT_A_TIME = 12


@dataclass
class EvaluationState:
    choices: dict[str, str] = field(default_factory=dict)
    others: dict[str, str] = field(default_factory=dict)  # The second prompt, and the second model.
    upload: tuple[str, bytes] | None = None  # The question file's name and content.
    evaluation: "Scoreboard | None" = None
    is_shared: bool = False  # Others may be watching the same replay, so this browser cannot change it.
    replay_verdicts: dict[str, bool] = field(default_factory=dict)  # They outlast one replay.
    unreadable: Path | None = None  # A saved file that would not open, and is not tried at every rerun.
    misses_shown: int = MISSES_AT_A_TIME


def evaluation_state() -> EvaluationState:
    return current_visitor().browser.part(EvaluationState)
