"""A trace file that is written as its run goes on, and opens at any moment."""

import json
from collections.abc import Sequence
from pathlib import Path

from toolcall_lab.paths import replace_file
from toolcall_lab.trace.events import Ended, Event
from toolcall_lab.trace.files import END, GROWING, GROWN, opening
from toolcall_lab.trace.rows import RowWriter


class GrowingTrace:
    """The trace of conversation `number`. The first goes to `first`, and the others beside it."""

    def __init__(self, first: Path, number: int) -> None:
        self.path = first if number == 1 else first.with_stem(f"{first.stem}-{number}")
        self._label = b' "part": %s, ' % json.dumps([first.name, number]).encode()
        self._rows = RowWriter()
        self._written: Sequence[Event] = ()  # Without the ending, which each save replaces.
        self._end_of_rows = self._size = 0

    def exists(self) -> bool:
        """Whether the file says that it is this part. One that a user named or renamed does not."""
        openings = tuple(opening(state + self._label) for state in (GROWING, GROWN))
        if self.path.is_symlink() or not self.path.is_file():
            return False
        with self.path.open("rb") as file:
            return file.read(len(openings[0])) in openings

    def save(self, events: Sequence[Event], *, is_last: bool) -> None:
        """Until a run has an ending, its file says that it was cut short. May raise OSError."""
        ending = events[-1] if isinstance(events[-1], Ended) else Ended("cancelled", at=events[-1].at)
        events = events[:-1] if ending is events[-1] else events
        written, self._written = self._written, ()  # After an error, the next save starts again.
        goes_on = 0 < len(written) <= len(events) and events[len(written) - 1] is written[-1]
        if not (goes_on and self.path.is_file() and self.path.stat().st_size == self._size):
            written, self._rows = (), RowWriter()
        rows = b"".join(self._rows.line(event) + b",\n" for event in events[len(written) :])
        end, head = self._rows.line(ending) + END, opening((GROWN if is_last else GROWING) + self._label)
        if written:
            with self.path.open("r+b") as file:
                file.write(opening(GROWING + self._label))
                file.truncate(file.seek(self._end_of_rows))
                file.write(rows + end)
                file.seek(0)
                file.write(head)
        else:
            replace_file(self.path, head + rows + end)
        self._end_of_rows = (self._end_of_rows if written else len(head)) + len(rows)
        self._written, self._size = events, self._end_of_rows + len(end)


def remove_later_parts(first: Path, after: int) -> None:
    """Those that an earlier run left beside `first`. May raise OSError."""
    for path in list(first.parent.iterdir()):
        number = path.stem.removeprefix(f"{first.stem}-")
        if number.isdecimal() and int(number) > after and (part := GrowingTrace(first, int(number))).exists():
            part.path.unlink()
