"""Starting the user's command, and ending it with all that it started."""

import os
import shutil
import signal
import subprocess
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


def end(child: "subprocess.Popen[bytes]", *, own_group: bool = False) -> None:
    """Asks first, and then insists. A group also holds the children of a command that has exited."""
    family: list[Any] = []
    with suppress(psutil.Error):
        family = psutil.Process(child.pid).children(recursive=True) if child.poll() is None else []
    for stop in ("terminate", "kill"):
        for process in (child, *family):
            with suppress(psutil.Error):
                getattr(process, stop)()
        with suppress(subprocess.TimeoutExpired):
            child.wait(GRACE_SECONDS)
    if own_group and os.name == "posix":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)


def status_of(child: "subprocess.Popen[bytes]") -> int:
    """As a shell reports it."""
    return child.returncode if child.returncode >= 0 else 128 - child.returncode
