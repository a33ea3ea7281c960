"""Why an evaluation cannot start or go on."""

from toolcall_lab.text import Language, say


class EvaluationError(Exception):
    """`reason` names a phrase in `data/text/evaluate.yaml`. Show the message as plain text."""

    def __init__(self, reason: str, /, **values: object) -> None:
        super().__init__(reason)
        self.reason, self.values = reason, values

    def message(self, language: Language) -> str:
        return say(f"evaluate.error_{self.reason}", language, **self.values)
