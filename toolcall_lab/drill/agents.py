"""The two ways to run the user's agent once: as a command, or as a copy of an imported function."""

import json
import os
import signal
import subprocess
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Protocol, cast
from urllib.parse import urlsplit

import psutil

from toolcall_lab.watch import command
from toolcall_lab.watch.sightings import PROBE_FOLDER

Status = Callable[[], int | None]  # None while it runs.


class Agent(Protocol):
    @property
    def secret(self) -> str | None:
        """Of the address that it already knows, if any."""

    def running(self, url: str, variables: Mapping[str, str], folder: Path) -> AbstractContextManager[Status]:
        """What it prints goes to `stdout` and `stderr` in the folder. Leaving the block ends it."""


def function_command(python: str, target: str, question: str) -> list[str]:
    return [python, str(PROBE_FOLDER / "call.py"), target, question]


@dataclass(frozen=True)
class Command:
    words: Sequence[str]
    typed: str | None = None
    secret = None

    @contextmanager
    def running(self, url: str, variables: Mapping[str, str], folder: Path) -> Iterator[Status]:
        with (folder / "stdout").open("ab") as stdout, (folder / "stderr").open("ab") as stderr:
            # In a session of its own, it cannot ask the terminal for anything.
            child = command.start(
                self.words,
                variables,
                start_new_session=True,
                stdin=subprocess.PIPE,
                stdout=stdout,
                stderr=stderr,
            )
        try:
            with suppress(OSError), cast(IO[bytes], child.stdin) as keyboard:
                keyboard.write(b"" if self.typed is None else f"{self.typed}\n".encode())
            yield lambda: None if child.poll() is None else command.status_of(child)
        finally:
            command.end(child, own_group=True)


class Copies:
    """One process imports the agent, and forks for each run."""

    def __init__(
        self, words: Sequence[str], url: str, variables: Mapping[str, str], stderr: IO[bytes]
    ) -> None:
        self._port, self.secret = urlsplit(url).port, url.rpartition("/")[2]
        pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
        self._original = command.start(
            [*words, "--copies"], variables, start_new_session=True, stderr=stderr, **pipes
        )
        self._jobs, self._answers = (
            cast(IO[bytes], self._original.stdin),
            cast(IO[bytes], self._original.stdout),
        )
        self._turn = threading.Lock()

    def is_ready(self, seconds: float) -> bool:
        """False if the import failed. Raises TimeoutError if it takes longer."""
        reader = ThreadPoolExecutor(1)
        line = reader.submit(self._answers.readline)
        reader.shutdown(wait=False)
        return bool(line.result(seconds))

    def close(self) -> None:
        command.end(self._original, own_group=True)
        with suppress(OSError):
            self._jobs.close()

    @contextmanager
    def running(self, url: str, variables: Mapping[str, str], folder: Path) -> Iterator[Status]:
        job = {"folder": str(folder), "variables": variables, "ports": [self._port, urlsplit(url).port]}
        with self._turn:
            self._jobs.write(f"{json.dumps(job)}\n".encode())
            self._jobs.flush()
            pid = int(self._answers.readline())

        def status() -> int | None:
            is_gone = not psutil.pid_exists(pid)
            with suppress(FileNotFoundError):
                return int((folder / "status").read_text())
            return 1 if is_gone else None

        try:
            yield status
        finally:
            for end in (os.killpg, os.kill):  # It may not have its own group yet.
                with suppress(ProcessLookupError, PermissionError):
                    end(pid, signal.SIGKILL)
