"""A child process that takes one order, reports in JSON lines, and cannot outlive the app."""

import json
import os
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from toolcall_lab.settings.environment import child_environment
from toolcall_lab.sources.local.failure import LocalModelError
from toolcall_lab.text import shortened

REPORT_MARK = "toolcall-lab report "
_IMPORT_ROOT = Path(__file__).resolve().parents[3]


class Child:
    """The app's side. The order goes down a pipe, because any user can read a command line."""

    def __init__(self, module: str, order: Mapping[str, object], environment: Mapping[str, str]) -> None:
        self.last_words: deque[str] = deque(maxlen=4)
        self.process = subprocess.Popen(
            [sys.executable, "-m", f"toolcall_lab.sources.local.{module}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=_IMPORT_ROOT,
            env={**child_environment(), **environment},
            encoding="utf-8",
            errors="replace",
            start_new_session=True,  # Ctrl+C in the terminal is the app's to handle.
        )
        assert self.process.stdin
        with suppress(OSError):  # A child that died at once is explained by its output.
            print(json.dumps(order), file=self.process.stdin, flush=True)

    def reports(self) -> Iterator[dict[str, Any]]:
        """Yield reports until the child ends, and raise the failure that it reports, if any."""
        assert self.process.stdin and self.process.stdout
        try:
            for line in self.process.stdout:
                if line.startswith(REPORT_MARK):
                    content = json.loads(line.removeprefix(REPORT_MARK))
                    if "failure" in content:
                        raise LocalModelError(content["failure"], **content["values"])
                    yield content
                elif line.strip():
                    self.last_words.append(shortened(line.strip(), 300))
            self.process.wait()
        finally:
            self.process.kill()
            self.process.wait()
            self.process.stdout.close()
            with suppress(OSError):
                self.process.stdin.close()

    def ending(self) -> str:
        return "\n".join([*self.last_words, f"exit code {self.process.returncode}"])


def take_order() -> Any:
    return json.loads(sys.stdin.readline())


def end_with_app(clean_up: Callable[[], object] = lambda: None) -> threading.Thread:
    """The system closes the app's end of the pipe however the app ends, even when it is killed."""

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        clean_up()
        os._exit(0)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    return watcher


def report(**content: object) -> None:
    # One write, on a line of its own, since llama.cpp logs to the same pipe.
    try:
        os.write(sys.stdout.fileno(), f"\n{REPORT_MARK}{json.dumps(content, default=str)}\n".encode())
    except OSError:
        threading.Event().wait()  # The app is gone: let end_with_app finish its clean-up and exit.
