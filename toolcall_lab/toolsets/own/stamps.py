"""Telling that a file was edited."""

from pathlib import Path

Stamp = str | None


def stamp(file: str) -> Stamp:
    try:
        status = Path(file).stat()
    except OSError:
        return None
    return f"{status.st_mtime_ns} {status.st_size}"
