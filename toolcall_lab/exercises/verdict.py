"""The result of checking a learner's code, already worded in their language."""

from dataclasses import dataclass
from typing import Literal

from toolcall_lab.sandbox.problem import Kind


@dataclass(frozen=True)
class ExerciseVerdict:
    kind: Literal["passed", "wrong"] | Kind
    cause: str = ""
    """The name of the failed case or of the problem."""
    cases_passed: int = 0
    case: str = ""
    ran: str = ""
    expected: str = ""
    happened: str = ""
    advice: str = ""
    printed: str = ""

    @property
    def passed(self) -> bool:
        return self.kind == "passed"

    @property
    def judged(self) -> bool:
        """False when the sandbox could not tell whether the code is right."""
        return self.kind not in ("unsupported", "busy")
