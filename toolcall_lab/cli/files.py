"""Files named on the command line. A bad path is found before the model's time is spent."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from toolcall_lab.cli.options import UsageError
from toolcall_lab.paths import replace_file


@contextmanager
def naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}.") from None


def read_file(path: Path, megabytes: int) -> bytes:
    """One byte more than the limit, which is how a reader knows that the file is too large."""
    with naming(path), path.open("rb") as file:
        return file.read(megabytes * 2**20 + 1)


def check_output(path: Path, kind: str, is_that_kind: Callable[[Path], bool]) -> None:
    with naming(path):
        if path.is_dir() or not path.parent.is_dir():
            raise UsageError(f"{path}: name a file in a folder that exists.")
        if path.is_file() and path.stat().st_size and not is_that_kind(path):
            raise UsageError(f"{path}: this file is not {kind}, so it is not overwritten. Name another.")
        if path.exists() and not os.access(path, os.W_OK):
            raise UsageError(f"{path}: this file is read-only.")
        if path.is_file() or not path.exists():
            TemporaryFile(dir=path.resolve().parent).close()


def write_file(path: Path, content: bytes) -> None:
    with naming(path):
        replace_file(path, content)
