"""An evaluation's runs as a ZIP of trace files, which can stand in for the model later."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from functools import cache

from toolcall_lab.course.evaluation.errors import EvaluationError
from toolcall_lab.course.evaluation.job import Attempt
from toolcall_lab.models.recorded import recorded_source
from toolcall_lab.models.source import Source
from toolcall_lab.paths import DATA
from toolcall_lab.trace.events import Event
from toolcall_lab.trace.files import TraceFileError, read_trace, write_trace
from toolcall_lab.trace.transcript import Transcript

SHIPPED_ARCHIVE = DATA / "eval" / "runs.zip"
MAX_MEGABYTES = 200  # Unpacked.
MAX_RUNS = 2_000


def write_archive(runs: Iterable[Sequence[Event]]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as archive:
        for number, events in enumerate(runs, start=1):
            archive.writestr(f"run-{number:03}.json", write_trace(events))
    return content.getvalue()


def archive_of(attempts: Iterable[Attempt]) -> bytes:
    return write_archive(attempt.events for attempt in attempts)


def read_archive(content: bytes) -> list[Transcript]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            if len(members) > MAX_RUNS or sum(each.file_size for each in members) > MAX_MEGABYTES * 2**20:
                raise EvaluationError("archive_too_large", megabytes=MAX_MEGABYTES, runs=MAX_RUNS)
            runs = [Transcript(read_trace(archive.open(each).read(each.file_size))) for each in members]
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, TraceFileError):
        runs = []
    if not runs:
        raise EvaluationError("bad_archive")
    return runs


@cache
def shipped_source() -> Source:
    return recorded_source(read_archive(SHIPPED_ARCHIVE.read_bytes()))
