"""Where the app's own files are, and where a user's files go."""

import os
import sys
from pathlib import Path
from uuid import uuid4

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries the app's folders inside the package; a checkout has them beside it.
APP_ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app" / "lessons").is_dir() else _PACKAGE.parent
DATA = APP_ROOT / "data"
LESSONS = APP_ROOT / "lessons"
# An instructor's lessons and tools, by the paths that they would have in a checkout.
ADDED: dict[str, Path] = {}
OWNER_ONLY = 0o600


def lesson_folders() -> dict[str, Path]:
    added = {path.removeprefix("lessons/"): at for path, at in ADDED.items() if path.startswith("lessons/")}
    return {file.parent.name: file.parent for file in sorted(LESSONS.glob("*/lesson.yaml"))} | added


def source_file(path: str) -> Path:
    """The file that has this path in a checkout."""
    top = "/".join(path.split("/")[:2])
    if top in ADDED:
        return ADDED[top] / path.removeprefix(top).lstrip("/")
    return (_PACKAGE.parent if path.startswith(f"{_PACKAGE.name}/") else APP_ROOT) / path


def user_folder() -> Path:
    """The folder for saved progress and indexes. It may not exist yet."""
    return Path(os.environ.get("TOOLCALL_LAB_HOME") or user_data_path("toolcall-lab", appauthor=False))


def replace_file(path: Path, content: bytes) -> None:
    """Leaves the old file or the new one, never half of either. It holds conversations, so it is private."""
    if path.exists() and not path.is_file():  # Such as /dev/stdout.
        path.write_bytes(content)
        return
    target = path.resolve()
    draft = target.with_name(f".{uuid4().hex}.tmp")
    try:
        draft.touch(OWNER_ONLY)
        draft.write_bytes(content)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def make_content_importable() -> None:
    """In an installed copy, `tools` and `lessons` live inside the package. A user's `tools` must not win."""
    if sys.path[:1] != [str(APP_ROOT)]:
        sys.path.insert(0, str(APP_ROOT))
