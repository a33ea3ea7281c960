"""Our end of the probe: the variables that switch it on, what we tell it, and the entries that it reports."""

import json
import os
import threading
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from toolcall_lab import probe
from toolcall_lab.text import well_formed
from toolcall_lab.trace.events import ToolSchema

PROBE_FOLDER = Path(probe.__file__).resolve().parent
LOG_VARIABLE = "TOOLCALL_LAB_RAN"
QUOTE_BYTES, MAX_LINE_BYTES = 2_000, 200_000
LOG_BYTES = 2**20  # A log that has been read this far makes room for a new one.
MAX_WAITING = 10_000


@dataclass
class Entry:
    arguments: str
    tool: str = ""  # A tool that reports itself need not say.
    function: str = ""
    at: float | None = None  # By the wall clock.
    seconds: float | None = None  # Filled in when it returns.
    inside: bool = False  # Another tool called it.
    raised: bool = False  # The probe made it fail.
    outputs: Sequence[str] = ()  # The agent's output tools, if we asked.
    number: int = 0  # How many came before it.


class Sightings:
    def __init__(self, folder: Path, *, keeps_all: bool = True) -> None:
        self.log, self._order, self._tools = folder / "ran", folder / "ran.order", folder / "ran.tools"
        self._older_log = folder / "ran.old"  # A writer may have opened it before it moved.
        self.log.touch()
        self._tools.touch()
        self._keeps_all = keeps_all
        self._entries: list[Entry] = []
        self._running: OrderedDict[str, Entry] = OrderedDict()
        self._read = {self._older_log: 0, self.log: 0}
        self._told: dict[str, list[str]] = {}
        self._count = self._taken = 0
        self._lock = threading.RLock()

    def variables(self, tool: str = "", *, wide: bool = True) -> dict[str, str]:
        """With no `tool`, it looks for all that are offered. `wide` also finds a function of another name."""
        path = os.pathsep.join(filter(None, [str(PROBE_FOLDER), os.environ.get("PYTHONPATH")]))
        ours = {"TOOL": tool, "WIDE": "1" * wide, "PROBED": ""}
        return {"PYTHONPATH": path, LOG_VARIABLE: str(self.log)} | {
            f"TOOLCALL_LAB_{name}": value for name, value in ours.items()
        }

    def order(self, word: Literal["", "raise", "outputs"]) -> None:
        self._order.write_text(word, encoding="utf-8")

    def tell(self, tools: Iterable[ToolSchema]) -> None:
        """One line for each request, which is empty unless it offers something new."""
        with self._lock, suppress(OSError), self._tools.open("ab") as file:
            news = {}
            for tool in tools:
                fields = tool.parameters.get("properties")
                known = self._told.get(tool.name)
                if (names := sorted({*(known or ()), *(fields if type(fields) is dict else ())})) != known:
                    self._told[tool.name] = news[tool.name] = names
            file.write(f"{json.dumps(news) if news else ''}\n".encode())

    def count(self) -> int:
        """Of all entries so far. It serves as a clock that the agent and we agree on."""
        with self._lock:
            for path in self._read:
                for line in self._new_lines(path):
                    self._take_in(line)
            if not self._keeps_all and self._read[self.log] > LOG_BYTES:
                with suppress(OSError):  # Windows will not move a file that is open.
                    self.log.replace(self._older_log)
                    self._read = {self._older_log: self._read[self.log], self.log: 0}
            return self._count

    def entries(self) -> list[Entry]:
        self.count()
        return self._entries

    def news(self) -> list[Entry]:
        with self._lock:
            self.count()
            news = self._entries[self._taken :]
            if not self._keeps_all:
                self._entries.clear()
            self._taken = len(self._entries)
            return news

    def _new_lines(self, path: Path) -> Iterator[bytes]:
        with suppress(OSError), path.open("rb") as file:
            file.seek(self._read[path])
            for line in file:
                if line.startswith(b"{") and not line.rstrip(b" ").endswith((b"\n", b"}")):
                    return  # It is still being written.
                self._read[path] += len(line)
                if line.strip():
                    yield line[:MAX_LINE_BYTES]

    def _take_in(self, line: bytes) -> None:
        try:
            said = json.loads(line)
            match said:
                case {"probe": 1, "run": str(run), "seconds": float(seconds)}:
                    self._running.pop(run, Entry("")).seconds = seconds
                    return
                case {"probe": 1, "run": str(run)}:
                    facts = {name: said[name] for name in ("function", "at", "inside", "raised", "outputs")}
                    self._running[run] = entry = Entry(_as_text(said["arguments"]), said["tool"], **facts)
                case {"tool": str(tool), "arguments": arguments}:
                    took = said.get("seconds")
                    is_a_time = type(took) in (int, float) and 0 <= took < 10**9
                    entry = Entry(_as_text(arguments), tool, seconds=took if is_a_time else None)
                case _:
                    entry = Entry(_as_text(said))
        except (ValueError, KeyError, RecursionError):  # A tool that reports itself may write any line.
            entry = Entry(line[:QUOTE_BYTES].decode(errors="replace").strip())
        entry.number, self._count = self._count, self._count + 1
        if self._keeps_all or len(self._entries) < MAX_WAITING:
            self._entries.append(entry)
        if len(self._running) > MAX_WAITING:
            self._running.popitem(last=False)


def _as_text(arguments: Any) -> str:
    return well_formed(json.dumps(arguments, ensure_ascii=False))
