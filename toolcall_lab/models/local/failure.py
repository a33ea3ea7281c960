"""Why the in-app model is not running."""

from toolcall_lab.text import Language, say


class LocalModelError(Exception):
    """`kind` names a phrase in `data/text/local.yaml`. Show the message as plain text."""

    def __init__(self, kind: str, **values: object) -> None:
        self.kind, self.values = kind, values
        super().__init__(self.message("en"))

    def message(self, language: Language) -> str:
        return say(f"local.{self.kind}", language, **self.values)


def size_text(size_bytes: int) -> str:
    return f"{size_bytes / 1e9:.1f} GB" if size_bytes >= 1e9 else f"{size_bytes / 1e6:.0f} MB"
