"""Starting the user's command, and ending it with all that it started."""

import os
import shutil
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import psutil

from toolcall_lab.watch.routes import WatchError

GRACE_SECONDS = 2


def start(command: Sequence[str], variables: Mapping[str, str], **streams: Any) -> "subprocess.Popen[bytes]":
    try:
        program = shutil.which(command[0]) or command[0]  # On Windows, `npx` is `npx.cmd`.
        return subprocess.Popen([program, *command[1:]], env={**os.environ, **variables}, **streams)
    except OSError as error:
        raise WatchError("cannot_start", program=command[0], problem=error.strerror) from None


def end(child: "subprocess.Popen[bytes]", *, own_group: bool = False, marks: Sequence[str] = ()) -> None:
    """Asks first, and then insists.

    The children of a command that has exited are known by its group. One that shares our terminal cannot
    have a group of its own, so they are known by `marks`, which only its variables hold.
    """
    family = [process for process in psutil.process_iter() if _is_marked(process, marks)] if marks else []
    with suppress(psutil.Error):
        family += psutil.Process(child.pid).children(recursive=True) if child.poll() is None else []
    family = [process for process in dict.fromkeys(family) if process.pid != child.pid]
    for stop in ("terminate", "kill"):
        for process in (child, *family):
            with suppress(psutil.Error):
                getattr(process, stop)()
        deadline = time.monotonic() + GRACE_SECONDS
        with suppress(subprocess.TimeoutExpired):
            child.wait(GRACE_SECONDS)
        while marks and time.monotonic() < deadline and any(_is_marked(each, marks) for each in family):
            time.sleep(0.02)
    if own_group and os.name == "posix":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)


def _is_marked(process: psutil.Process, marks: Sequence[str]) -> bool:
    with suppress(psutil.Error, OSError):
        if process.create_time() >= psutil.Process().create_time() and process.pid != os.getpid():
            return any(mark in value for value in process.environ().values() for mark in marks)
    return False


def status_of(child: "subprocess.Popen[bytes]") -> int:
    """As a shell reports it."""
    return child.returncode if child.returncode >= 0 else 128 - child.returncode
