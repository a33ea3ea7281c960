"""`drill --call` against LLMock under pytest: `python -m benchmarks.drill PYTHON`.

PYTHON has llmock, pytest, langchain and langchain-openai installed. Both run `docs/my_agent.py` in it.
"""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.common import report
from toolcall_lab.paths import APP_ROOT
from toolcall_lab.sources.faults import FAULTS

ROUNDS = 5


def seconds(command: list[str], folder: str, status: int) -> float:
    began, environment = time.monotonic(), {**os.environ, "TOOLCALL_LAB_HOME": folder}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return time.monotonic() - began


def main(python: str) -> None:
    drill = [sys.executable, "-m", "toolcall_lab", "drill", "--tool=count_stock", "--call=my_agent:ask"]
    drill += [f"--python={python}"]
    baseline = [python, "-m", "pytest", "-q", "llmock_faults.py"]
    with TemporaryDirectory() as folder:
        for file in (APP_ROOT / "docs" / "my_agent.py", Path(__file__).with_name("llmock_faults.py")):
            shutil.copy(file, folder)
        for what, only in {
            "The same eleven faults": [f"--only={','.join(FAULTS)}"],
            "Every fault": [],
        }.items():
            rounds = [(seconds(drill + only, folder, 1), seconds(baseline, folder, 0)) for _ in range(ROUNDS)]
            ours, base = map(median, zip(*rounds, strict=True))
            report(what, ours, base, "s")


if __name__ == "__main__":
    main(sys.argv[1])
