"""Why the user's own tools cannot be offered."""

from toolcall_lab.text import WordedError


class OwnToolsError(WordedError):
    phrases = "own_tools."
