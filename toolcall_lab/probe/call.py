"""Calls the user's function with a question: `python call.py MODULE:FUNCTION QUESTION [--copies]`.

With `--copies` it imports once, and then forks a copy for each line of JSON that it reads.
"""

from __future__ import annotations

import asyncio
import gc
import importlib.util
import inspect
import json
import os
import signal
import socket
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent


def load(target: str) -> Callable[..., Any]:
    module, _, name = target.rpartition(":")
    sys.path[:] = [os.getcwd(), *(folder for folder in sys.path if Path(folder) != HERE)]
    if module.endswith(".py"):
        sys.path.insert(0, str(Path(module).resolve().parent))
        module = Path(module).stem
    sys.argv[:] = [module]
    function: Any = reduce(getattr, name.split("."), importlib.import_module(module))
    inspect.signature(function).bind("The question.")  # It says now if the function cannot take one.
    return function  # type: ignore[no-any-return]


async def finished(value: Any) -> Any:
    return [part async for part in value] if inspect.isasyncgen(value) else await value


def ask(function: Callable[..., Any], question: str) -> int:
    """Prints what the function returns. One that raises gets the status that a program would."""
    try:
        value = function(question)
        if inspect.isawaitable(value) or inspect.isasyncgen(value):
            value = asyncio.run(finished(value))
        if inspect.isgenerator(value):
            value = list(value)
        if isinstance(value, list) and all(isinstance(part, str) for part in value):
            value = "".join(value)
        if hasattr(value, "status_code"):  # From a web app's test client.
            print(value.text)
            return int(value.status_code >= 400)
        print(value)
    except SystemExit as leaving:
        if isinstance(leaving.code, int | None):
            return leaving.code or 0
        print(leaving.code, file=sys.stderr)
        return 1
    except BaseException:
        traceback.print_exc()
        return 1
    return 0


def left_of(seconds: Any) -> Any:
    """After a 429, one sleep that is as long as the drill asked for is noted down, and not sat through."""
    if isinstance(seconds, int | float) and seconds >= 1 and (log := os.environ.get("TOOLCALL_LAB_RAN")):
        asked, slept = Path(log).with_name("wait"), Path(log).with_name("slept")
        with suppress(OSError, ValueError):
            if seconds >= float(asked.read_text()):
                asked.rename(slept)
                slept.write_text(str(seconds))
                return 0
    return seconds


def watch_sleeps() -> None:
    """Before the import, which may bind these functions to names of its own."""
    sleep, sleep_async = time.sleep, asyncio.sleep

    async def waiting(delay: Any, *more: Any, **named: Any) -> Any:
        return await sleep_async(left_of(delay), *more, **named)

    time.sleep, asyncio.sleep = lambda seconds: sleep(left_of(seconds)), waiting


def start_probe() -> None:
    spec = importlib.util.spec_from_file_location("toolcall_lab_probe", HERE / "sitecustomize.py")
    assert spec and spec.loader
    spec.loader.exec_module(probe := importlib.util.module_from_spec(spec))
    probe.start()


def be_a_copy(function: Callable[..., Any], question: str, job: dict[str, Any]) -> None:
    os.setsid()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    folder = Path(job["folder"])
    for number, name in ((1, "stdout"), (2, "stderr")):
        os.dup2(os.open(folder / name, os.O_WRONLY | os.O_APPEND), number)
    os.environ.update(job["variables"])
    # A client that was made during the import holds the address of that time.
    before, now = (("127.0.0.1", port) for port in job["ports"])
    connect = socket.socket.connect
    socket.socket.connect = lambda self, to: connect(self, now if to == before else to)  # type: ignore[method-assign]
    start_probe()
    status = ask(function, question)
    sys.stdout.flush()
    sys.stderr.flush()
    (folder / "ending").write_text(str(status))
    (folder / "ending").rename(folder / "status")


def serve_copies(target: str, question: str) -> None:
    # The agent may read and print, so our own two streams move out of its way.
    jobs, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    gc.disable()  # A collection in a copy would touch, and so copy, every page of memory.
    watch_sleeps()
    function = load(target)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    print("ready", file=answers)
    for line in jobs:
        if not (pid := os.fork()):
            jobs.close()
            answers.close()
            try:
                be_a_copy(function, question, json.loads(line))
            finally:  # The clean-up at exit belongs to the original.
                os._exit(0)
        print(pid, file=answers)


if __name__ == "__main__":
    target, question, *copies = sys.argv[1:]
    if copies:
        serve_copies(target, question)
    else:
        sys.exit(ask(load(target), question))
