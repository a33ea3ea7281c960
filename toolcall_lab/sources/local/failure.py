"""Why the in-app model is not running."""

from toolcall_lab.text import WordedError


class LocalModelError(WordedError):
    phrases = "local."


def size_text(size_bytes: int) -> str:
    return f"{size_bytes / 1e9:.1f} GB" if size_bytes >= 1e9 else f"{size_bytes / 1e6:.0f} MB"
