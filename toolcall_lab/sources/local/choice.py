"""Which model to run: a file on the Hugging Face Hub, or a GGUF file of one's own."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from toolcall_lab.paths import user_folder
from toolcall_lab.sources.local.failure import LocalModelError

DEFAULT_REPO = "ggml-org/Qwen3-1.7B-GGUF"
DEFAULT_FILE = "Qwen3-1.7B-Q4_K_M.gguf"
MAX_TEMPLATE_BYTES = 1_000_000

# These names become folders, so none may start with a dot or hold a separator of its own.
_NAME = r"[A-Za-z0-9_][A-Za-z0-9_.+-]{0,150}"


def models_folder() -> Path:
    return user_folder().absolute() / "models"


@dataclass(frozen=True)
class ModelChoice:
    repo: str = DEFAULT_REPO
    file: str = DEFAULT_FILE
    gguf: Path | None = None
    chat_template: Path | None = None

    def __post_init__(self) -> None:
        if not re.fullmatch(f"{_NAME}/{_NAME}", self.repo):
            raise LocalModelError("bad_repo", example=DEFAULT_REPO)
        if not re.fullmatch(rf"({_NAME}/){{0,3}}{_NAME}\.(?i:gguf)", self.file):
            raise LocalModelError("bad_file", example=DEFAULT_FILE)
        if re.search(r"-\d{5}-of-\d{5}\.", self.file):
            raise LocalModelError("split_file")

    @classmethod
    def from_options(
        cls,
        *,
        repo: str | None = None,
        file: str | None = None,
        gguf: str | Path | None = None,
        chat_template: str | Path | None = None,
    ) -> Self:
        """Read command-line options or form fields, where blank means not given."""
        repo, file, own_file = (repo or "").strip(), (file or "").strip(), _typed_path(gguf)
        if own_file and (repo or file):
            raise LocalModelError("two_sources")
        if repo not in ("", DEFAULT_REPO) and not file:
            raise LocalModelError("bad_file", example=DEFAULT_FILE)
        return cls(repo or DEFAULT_REPO, file or DEFAULT_FILE, own_file, _typed_path(chat_template))

    @property
    def path(self) -> Path:
        """Where the model's file is, or will be."""
        return self.gguf.absolute() if self.gguf else models_folder() / self.repo / self.file

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def needs_download(self) -> bool:
        return self.gguf is None and not self.path.is_file()

    def read_template(self) -> str:
        """The chat template's text, or "" for the one inside the GGUF file."""
        if self.chat_template is None:
            return ""
        try:
            if self.chat_template.is_file() and self.chat_template.stat().st_size <= MAX_TEMPLATE_BYTES:
                return self.chat_template.read_text(encoding="utf-8-sig")
        except (OSError, UnicodeError):
            pass
        raise LocalModelError("bad_template", path=self.chat_template)


def require_gguf(path: Path) -> None:
    if not path.is_file():
        raise LocalModelError("no_such_file", path=path)
    with path.open("rb") as file:
        if file.read(4) != b"GGUF":
            raise LocalModelError("not_gguf", name=path.name)


def _typed_path(typed: str | Path | None) -> Path | None:
    text = str(typed or "").strip().strip('"')  # Windows' "Copy as path" adds the quotes.
    try:
        return Path(text).expanduser() if text else None
    except RuntimeError:
        raise LocalModelError("no_such_file", path=text) from None
