"""Why a learner's code could not run to its end, in a form that can be worded in either language."""

from typing import Literal

from toolcall_lab.text import Language, WordedError, say, shortened

# Only `error` is a fault in the code. `unsupported` may be right Python that the sandbox cannot run.
Kind = Literal["error", "limit", "unsupported", "busy"]


class CodeProblem(WordedError):
    phrases = "exercise."

    def __init__(self, kind: Kind, reason: str, line: int | None = None, **values: object) -> None:
        super().__init__(reason, **{name: shortened(str(value), 500) for name, value in values.items()})
        self.kind, self.line = kind, line

    def message(self, language: Language) -> str:
        words = super().message(language)
        return say("exercise.at_line", language, line=self.line, words=words) if self.line else words
