"""Starting the apps, and printing figures."""

import math
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from tests.support.browser import ROOT, free_port, running_app

# The two settings that make a rerun cheap. Without them the baseline would flatter us.
BASELINE_FLAGS = [
    "--runner.postScriptGC=false",
    "--server.fileWatcherType=none",
    "--server.address=127.0.0.1",
    "--server.headless=true",
    "--browser.gatherUsageStats=false",
]


@contextmanager
def lab(*flags: str) -> Iterator[Any]:
    with TemporaryDirectory() as home, running_app(home, *flags, cold=True) as process:
        yield process


@contextmanager
def baseline(name: str = "baselines.py") -> Iterator[Any]:
    port, script = free_port(), Path(ROOT) / "benchmarks" / name
    command = [sys.executable, "-m", "streamlit", "run", script, f"--server.port={port}", *BASELINE_FLAGS]
    with TemporaryDirectory() as home, running_app(home, port=port, command=command) as process:
        yield process


def cpu_milliseconds(server: Any) -> float:
    return float(sum(psutil.Process(server.pid).cpu_times()[:2])) * 1000


def p95(values: Sequence[float]) -> float:
    return sorted(values)[math.ceil(0.95 * len(values)) - 1]


def report(what: str, ours: float, base: float, unit: str) -> None:
    print(f"{what:<58} {ours:9.2f} {unit:<3} baseline {base:8.2f} {unit:<3} {ours / base:6.2f}×", flush=True)
