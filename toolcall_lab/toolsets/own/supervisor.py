"""Runs a command, and ends it with all its children once the app is gone, even if the app was killed.

It is started by its path, as the leader of a new process group, so it imports nothing of ours.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress

POLL_SECONDS, GRACE_SECONDS = 0.1, 0.5


def supervise(app: int, command: list[str]) -> None:
    child = subprocess.Popen(command)
    while child.returncode is None and os.getppid() == app:
        with suppress(subprocess.TimeoutExpired):
            child.wait(POLL_SECONDS)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.killpg(os.getpid(), signal.SIGTERM)
    with suppress(subprocess.TimeoutExpired):
        child.wait(GRACE_SECONDS)
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    supervise(int(sys.argv[1]), sys.argv[2:])
