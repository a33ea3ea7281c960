"""Our end of the probe: the variables that switch it on, and the entries into the tool that it reports."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from toolcall_lab import probe

PROBE_FOLDER = Path(probe.__file__).resolve().parent
QUOTE_BYTES = 2_000


@dataclass(frozen=True)
class Entry:
    arguments: str
    raised: bool = False  # The probe made it fail.
    outputs: Sequence[str] = ()  # The agent's output tools, if we asked.


class Sightings:
    def __init__(self, folder: Path) -> None:
        self.log, self._order = folder / "ran", folder / "ran.order"
        self.log.touch()
        self._entries: list[Entry] = []
        self._read = 0

    def variables(self, tool: str, *, wide: bool) -> dict[str, str]:
        """`wide` also looks for a function that has another name than its tool."""
        path = os.pathsep.join(filter(None, [str(PROBE_FOLDER), os.environ.get("PYTHONPATH")]))
        ours = {"RAN": str(self.log), "TOOL": tool, "WIDE": "1" * wide, "PROBED": ""}
        return {"PYTHONPATH": path} | {f"TOOLCALL_LAB_{name}": value for name, value in ours.items()}

    def order(self, word: Literal["", "raise", "outputs"]) -> None:
        self._order.write_text(word, encoding="utf-8")

    def entries(self) -> list[Entry]:
        with self.log.open("rb") as file:
            file.seek(self._read)
            self._entries += [_entry(line) for line in file if line.strip()]
            self._read = file.tell()
        return self._entries


def _entry(line: bytes) -> Entry:
    """A tool that reports itself may write any line."""
    with suppress(ValueError, RecursionError):
        match json.loads(line):
            case {"probe": 1, "arguments": arguments, "raised": bool(raised), "outputs": list(outputs)}:
                return Entry(json.dumps(arguments, ensure_ascii=False), raised, tuple(outputs))
    return Entry(line[:QUOTE_BYTES].decode(errors="replace").strip())
