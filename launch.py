"""Start Toolcall Lab, or run its tests, with nothing installed but Python.

    python launch.py [ARGUMENTS FOR toolcall-lab]
    python launch.py test [ARGUMENTS FOR pytest]

The first run installs what it needs into `.venv`, beside this file.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
QUICK_TESTS = ["-m", "pytest", "-q", "-n", "2", "-m", "not slow"]


def install(extras: str) -> None:
    """Install again only when the dependencies have changed."""
    wanted = (ROOT / "requirements.txt").read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    stamp = ENVIRONMENT / f"installed{extras}"
    if stamp.is_file() and stamp.read_bytes() == wanted:
        return
    print("Installing into .venv. This takes a few minutes, once.", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    subprocess.run(
        [PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".{extras}"], cwd=ROOT, check=True
    )
    stamp.write_bytes(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Toolcall Lab needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    testing = arguments[:1] == ["test"]
    try:
        install("[dev]" if testing else "")
        if testing:
            return subprocess.run([PYTHON, *QUICK_TESTS, *arguments[1:]], cwd=ROOT).returncode
        return subprocess.run([PYTHON, "-m", "toolcall_lab", *arguments]).returncode
    except subprocess.CalledProcessError:
        sys.exit("Installing failed; the reason is above. Run the same command to try again.")
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
