"""A saved evaluation: a ZIP of trace files, which can be replayed or resumed."""

import hashlib
import io
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile

from toolcall_lab.evaluation.errors import EvaluationError
from toolcall_lab.evaluation.saved_runs import Events, SavedRuns
from toolcall_lab.evaluation.variants import Setup
from toolcall_lab.paths import DATA, replace_file, user_folder
from toolcall_lab.trace.files import TraceFileError, read_trace, write_trace

SHIPPED_ARCHIVE = DATA / "eval" / "runs.zip"
MAX_MEGABYTES = 2_000  # Unpacked.
MAX_RUNS = 2_000
MAX_KEPT = 20  # Evaluations in the user's folder.
UNFINISHED = b"unfinished"  # The ZIP's comment, until every run has been scored.


class Archive:
    """Grows run by run. With a path, that file is whole and current after each one."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._content = io.BytesIO()
        self._unpacked = 0

    @property
    def content(self) -> bytes:
        return self._content.getvalue()

    def add(self, runs: Mapping[int, Events], *, finished: bool = False) -> None:
        """`runs` go by their place in the evaluation, whatever order they finished in."""
        with zipfile.ZipFile(self._content, "a", zipfile.ZIP_DEFLATED) as archive:
            archive.comment = b"" if finished else UNFINISHED
            for place, events in runs.items():
                trace = write_trace(events)
                self._unpacked += len(trace)
                _check_size(self._unpacked, len(archive.filelist) + 1)
                archive.writestr(f"run-{place + 1:03}.json", trace)
        if self.path:
            try:
                replace_file(self.path, self.content)
            except OSError as error:
                raise EvaluationError("not_saved", path=self.path, reason=error.strerror) from None

    def unfinished_runs(self) -> SavedRuns:
        """What an evaluation that was cut short left in the file."""
        with suppress(OSError, zipfile.BadZipFile, EvaluationError):
            if self.path:
                with zipfile.ZipFile(self.path) as archive:
                    if archive.comment == UNFINISHED:
                        return read_archive(self.path)
        return SavedRuns()


def own_archive(setups: Iterable[Setup]) -> Archive:
    """In the user's folder, under a name that the same evaluation finds again."""
    folder = user_folder() / "evaluations"
    try:
        user_folder().mkdir(parents=True, exist_ok=True, mode=0o700)
        folder.mkdir(exist_ok=True, mode=0o700)
        for old in sorted(folder.glob("runs-*.zip"), key=lambda path: -path.stat().st_mtime)[MAX_KEPT:]:
            old.unlink()
        TemporaryFile(dir=folder).close()
    except OSError:
        return Archive()  # A read-only folder must not stop an evaluation.
    return Archive(folder / f"runs-{hashlib.sha256(repr(list(setups)).encode()).hexdigest()[:12]}.zip")


def read_archive(path: Path) -> SavedRuns:
    """May raise OSError."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            _check_size(sum(each.file_size for each in members), len(members))
            members.sort(key=lambda member: (len(member.filename), member.filename))
            runs = [read_trace(archive.open(each).read(each.file_size)) for each in members]
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, TraceFileError):
        runs = []
    if not runs:
        raise EvaluationError("bad_archive")
    return SavedRuns(runs)


def is_archive(path: Path) -> bool:
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return all(Path(name).match("run-*.json") for name in archive.namelist())
    return False


@cache
def shipped_runs() -> SavedRuns:
    return read_archive(SHIPPED_ARCHIVE)


def _check_size(unpacked: int, runs: int) -> None:
    if runs > MAX_RUNS or unpacked > MAX_MEGABYTES * 2**20:
        raise EvaluationError("archive_too_large", megabytes=MAX_MEGABYTES, runs=MAX_RUNS)
