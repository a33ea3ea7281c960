"""A saved evaluation: a ZIP of trace files and a page of notes, which can be opened, replayed or resumed."""

import io
import threading
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Literal, Self

from pydantic import TypeAdapter, ValidationError

from toolcall_lab.evaluation.cases import QuestionFile
from toolcall_lab.evaluation.errors import EvaluationError
from toolcall_lab.evaluation.saved_runs import Events, SavedRuns
from toolcall_lab.evaluation.variants import Change
from toolcall_lab.paths import DATA, replace_file
from toolcall_lab.trace.files import TraceFileError, read_trace, write_trace

SHIPPED_ARCHIVE = DATA / "eval" / "runs.zip"
MAX_MEGABYTES = 2_000  # Unpacked.
MAX_RUNS = 2_000
UNFINISHED = b"unfinished"  # The ZIP's comment, until every run has been scored.
NOTES_FILE = "evaluation.json"


@dataclass(frozen=True)
class Notes:
    """What the traces do not say. Older archives have none."""

    questions: QuestionFile | None = None
    change: Change = "descriptions"
    other: str = ""  # The second prompt or model.
    model: str = ""
    live: bool = False
    server: str = ""  # The identity of the source that answered.
    address: str = ""  # Its host and port, for people.
    own_tools: bool = False
    verdicts: dict[str, bool] = field(default_factory=dict)  # A person's, by `Attempt.key`.
    version: Literal[1] = 1


NOTES = TypeAdapter(Notes)


class Archive:
    """Grows run by run. With a path, that file is whole and current after each change."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.notes = Notes()
        self._runs = b""  # A ZIP without the notes, which change.
        self._unpacked = 0
        self._seen: tuple[int, int] | None = None  # The file as this archive last read or wrote it.
        self._lock = threading.RLock()

    @classmethod
    def load(cls, file: Path | io.BytesIO) -> Self:
        """May raise OSError."""
        archive, runs = cls(), io.BytesIO()
        if isinstance(file, Path):
            archive.path, archive._seen = file, _stamp(file)
        with _opened(file) as saved, zipfile.ZipFile(runs, "w", zipfile.ZIP_DEFLATED) as copy:
            archive.notes, copy.comment = _notes(saved), saved.comment
            for member in _traces(saved):
                copy.writestr(member.filename, _unpack(saved, member))
        archive._runs = runs.getvalue()
        return archive

    def copy(self) -> "Archive":
        """In memory. Verdicts on it leave this one as it is."""
        twin = Archive()
        twin._runs, twin.notes = self._runs, self.notes
        return twin

    @property
    def content(self) -> bytes:
        whole = io.BytesIO(self._runs)
        with self._lock, zipfile.ZipFile(whole, "a", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(NOTES_FILE, NOTES.dump_json(self.notes, indent=2))
        return whole.getvalue()

    @property
    def places(self) -> list[int]:
        """Of its runs, in order. A file that is not named for a place gives -1."""
        with _opened(io.BytesIO(self._runs)) as archive:
            numbers = [Path(member.filename).stem.removeprefix("run-") for member in _traces(archive)]
        return [int(number) - 1 if number.isdecimal() else -1 for number in numbers]

    @property
    def is_stale(self) -> bool:
        """Something else has written the file since."""
        with self._lock:
            return bool(self.path and self._seen and _stamp(self.path) not in (self._seen, None))

    def add(self, runs: Mapping[int, Events], *, finished: bool = False) -> None:
        """`runs` go by their place in the evaluation, whatever order they finished in."""
        grown = io.BytesIO(self._runs)
        with zipfile.ZipFile(grown, "a", zipfile.ZIP_DEFLATED) as archive:
            archive.comment = b"" if finished else UNFINISHED
            for place, events in runs.items():
                trace = write_trace(events)
                self._unpacked += len(trace)
                _check_size(self._unpacked, len(archive.filelist) + 1)
                archive.writestr(f"run-{place + 1:03}.json", trace)
        with self._lock:
            self._runs = grown.getvalue()
            if self.path and self.is_stale:  # The page can settle a run while a command does the rest.
                self.notes = replace(self.notes, verdicts=read_notes(self.path).verdicts)
            self.save()

    def settle(self, key: str, passed: bool | None) -> None:
        """None takes a verdict back."""
        with self._lock:
            # The file may have gained runs or verdicts elsewhere, and they must stay.
            archive = Archive.load(self.path) if self.path and self.is_stale else self
            verdicts = {name: each for name, each in archive.notes.verdicts.items() if name != key}
            verdicts |= {} if passed is None else {key: passed}
            archive.notes = replace(archive.notes, verdicts=verdicts)
            archive.save()

    def save(self) -> None:
        if self.path:
            try:
                replace_file(self.path, self.content)
            except OSError as error:
                raise EvaluationError("not_saved", path=self.path, reason=error.strerror) from None
            self._seen = _stamp(self.path)


def read_archive(file: Path | io.BytesIO) -> SavedRuns:
    """May raise OSError."""
    with _opened(file) as archive:
        runs = [read_trace(_unpack(archive, member)) for member in _traces(archive)]
        notes = _notes(archive)
    if not runs:
        raise EvaluationError("bad_archive")
    return SavedRuns(runs, notes.server, notes.verdicts)


def read_notes(file: Path | io.BytesIO) -> Notes:
    with suppress(OSError, EvaluationError), _opened(file) as archive:
        return _notes(archive)
    return Notes()


def is_unfinished(path: Path | None) -> bool:
    with suppress(OSError, EvaluationError):
        if path and path.is_file():
            with _opened(path) as archive:
                return archive.comment == UNFINISHED
    return False


def unfinished_runs(path: Path | None) -> SavedRuns:
    """What an evaluation that was cut short left in the file."""
    with suppress(OSError, EvaluationError):
        if path and is_unfinished(path):
            return read_archive(path)
    return SavedRuns()


def is_archive(path: Path) -> bool:
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return all(name == NOTES_FILE or Path(name).match("run-*.json") for name in archive.namelist())
    return False


@cache
def shipped_runs() -> SavedRuns:
    return read_archive(SHIPPED_ARCHIVE)


@contextmanager
def _opened(file: Path | io.BytesIO) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(file) as archive:
            _check_size(sum(each.file_size for each in archive.infolist()), len(_traces(archive)))
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, TraceFileError, ValidationError):
        raise EvaluationError("bad_archive") from None


def _traces(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    members = [each for each in archive.infolist() if not each.is_dir() and not _is_notes(each)]
    return sorted(members, key=lambda member: (len(member.filename), member.filename))


def _notes(archive: zipfile.ZipFile) -> Notes:
    member = next(filter(_is_notes, archive.infolist()), None)
    return NOTES.validate_json(_unpack(archive, member)) if member else Notes()


def _is_notes(member: zipfile.ZipInfo) -> bool:
    return Path(member.filename).name == NOTES_FILE


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    return archive.open(member).read(member.file_size)


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_mtime_ns
    return None


def _check_size(unpacked: int, runs: int) -> None:
    if runs > MAX_RUNS or unpacked > MAX_MEGABYTES * 2**20:
        raise EvaluationError("archive_too_large", megabytes=MAX_MEGABYTES, runs=MAX_RUNS)
