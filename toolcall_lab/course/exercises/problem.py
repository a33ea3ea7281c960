"""Why a learner's code could not run to its end, in a form that can be worded in either language."""

from typing import Literal

from toolcall_lab.text import Language, say

# Only `error` is a fault in the code. `unsupported` may be right Python that the sandbox cannot run.
Kind = Literal["error", "limit", "unsupported", "busy"]


class CodeProblem(Exception):
    """`cause` names a phrase in `data/text/exercise.yaml`. It quotes the learner: show it as text."""

    def __init__(self, kind: Kind, cause: str, line: int | None = None, **values: object) -> None:
        self.kind = kind
        self.cause = cause
        self.line = line
        self.values = {name: str(value)[:500] for name, value in values.items()}
        super().__init__(self.say("en"))

    def say(self, language: Language) -> str:
        words = say(f"exercise.{self.cause}", language, **self.values)
        return say("exercise.at_line", language, line=self.line, words=words) if self.line else words
