"""Why a drill cannot run."""

from toolcall_lab.text import WordedError


class DrillError(WordedError):
    phrases = "drill."
