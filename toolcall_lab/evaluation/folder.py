"""The evaluations in the user's folder. This module is light enough to import before the first paint."""

import hashlib
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from uuid import uuid4

from toolcall_lab.paths import user_folder

MAX_KEPT = 20


def saved_paths(plan: object = None) -> list[Path]:
    """The one that was written last comes first. With a `plan`, only those that followed it."""
    with suppress(OSError):
        paths = _folder().glob(f"runs-{'' if plan is None else _digest(plan)}*.zip")
        return sorted(paths, key=lambda path: -path.stat().st_mtime_ns)
    return []


def new_path(plan: object) -> Path | None:
    """Starting over leaves the earlier file as it is. A read-only folder gives None, and stops nothing."""
    try:
        user_folder().mkdir(parents=True, exist_ok=True, mode=0o700)
        _folder().mkdir(exist_ok=True, mode=0o700)
        for old in saved_paths()[MAX_KEPT:]:
            old.unlink()
        TemporaryFile(dir=_folder()).close()
    except OSError:
        return None
    number = 1 + max(map(_number, saved_paths(plan)), default=0)
    return _folder() / f"runs-{_digest(plan)}-{number}-{uuid4().hex[:4]}.zip"


def last_begun(plan: object) -> Path | None:
    """Not the one written last: a verdict on an abandoned evaluation must not bring it back."""
    return max(saved_paths(plan), key=_number, default=None)


def _number(path: Path) -> int:
    number = "".join(path.stem.split("-")[2:3])
    return int(number) if number.isdecimal() else 0


def _folder() -> Path:
    return user_folder() / "evaluations"


def _digest(plan: object) -> str:
    return hashlib.sha256(repr(plan).encode()).hexdigest()[:12]
