"""How long each command takes, against importing LangChain: `python -m benchmarks.commands`."""

import os
import subprocess
import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.common import report
from toolcall_lab.paths import LESSONS

ROUNDS = 5
BASELINE = ["-c", "import langchain.agents, langchain_openai"]
COMMANDS = {
    "--help": [],
    "new": ["my-agent"],
    "check": ["manual-execution", str(LESSONS / "manual-execution" / "exercise" / "solution.py")],
    "ask": [],
    "compare": [],
    "eval": [],
}


def seconds(arguments: list[str]) -> float:
    with TemporaryDirectory() as folder:
        began, environment = time.monotonic(), {**os.environ, "TOOLCALL_LAB_HOME": folder}
        subprocess.run(
            [sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, check=True
        )
        return time.monotonic() - began


def main() -> None:
    for name, arguments in COMMANDS.items():
        rounds = [
            (seconds(["-m", "toolcall_lab", name, *arguments]), seconds(BASELINE)) for _ in range(ROUNDS)
        ]
        ours, base = map(median, zip(*rounds, strict=True))
        report(f"toolcall-lab {name}", ours, base, "s")


if __name__ == "__main__":
    main()
