"""Why an evaluation cannot start or go on."""

from toolcall_lab.text import WordedError


class EvaluationError(WordedError):
    phrases = "evaluate.error_"
