"""Writing to a terminal. Text from models and tools stays text: it cannot move the cursor or set a title."""

import json
import os
import re

from rich.console import Console

CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Nobody reads on, as after `| head`. The command still finishes and saves its files."""
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.file.fileno())


console = _Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
error_console = _Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)


def printable(text: str) -> str:
    return CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def write(text: str, style: str = "", end: str = "\n") -> None:
    console.print(printable(text), style=style, end=end)


def warn(text: str) -> None:
    error_console.out(f"toolcall-lab: {printable(text)}")


def write_json(value: object) -> None:
    console.out(printable(json.dumps(value, ensure_ascii=False, indent=2)))
