"""Writing to a terminal. Text from models and tools stays text: it cannot move the cursor or set a title."""

import json
import re
import sys

from rich.console import Console

CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


def printable(text: str) -> str:
    return CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def write(text: str, style: str = "", end: str = "\n") -> None:
    console.print(printable(text), style=style, end=end)


def warn(text: str) -> None:
    print(f"toolcall-lab: {printable(text)}", file=sys.stderr)


def write_json(value: object) -> None:
    print(printable(json.dumps(value, ensure_ascii=False, indent=2)))
