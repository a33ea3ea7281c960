import json
import sys
from pathlib import Path

import pytest

from toolcall_lab.cli.main import main

AGENT = sys.executable, str(Path(__file__).with_name("agent.py"))


@pytest.fixture
def drill(capfd, tmp_path, monkeypatch):
    """Gives the exit status, each fault's verdict, and all that was printed."""
    monkeypatch.chdir(tmp_path)

    def run(*options, command=AGENT, tool="price_stay"):
        named = ["--tool", tool] if tool else []
        status = main(["drill", "--json", *named, *options, *(["--", *command] if command else [])])
        printed, errors = capfd.readouterr()
        faults = json.loads(printed)["faults"] if printed else {}
        return status, {name: row["verdict"] for name, row in faults.items()}, printed + errors

    return run
