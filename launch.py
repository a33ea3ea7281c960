"""Start Toolcall Lab, or run its tests, with nothing installed but Python.

    python3 launch.py [ARGUMENTS FOR toolcall-lab]
    python3 launch.py test [ARGUMENTS FOR pytest]

The first run installs what it needs into `.venv`, beside this file.
"""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
WORKERS = min((os.cpu_count() or 1) + 1, 6)  # One more than the cores, since a test waits part of the time.
QUICK_TESTS = ["-m", "pytest", "-q", "-n", str(WORKERS), "-m", "not slow"]


def environment_works() -> bool:
    """It stops working when the Python that it was made from is removed, or replaced by another version."""
    try:
        return subprocess.run([PYTHON, "-I", "-c", "import pip"], capture_output=True).returncode == 0
    except OSError:
        return False


def make_environment() -> None:
    # `venv` leaves a link that leads nowhere as it is.
    for stale in [*PYTHON.parent.glob("python*"), *ENVIRONMENT.glob("installed*")]:
        stale.unlink()
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")


def install(extras: str) -> None:
    """Install again only when the dependencies have changed, or this folder has moved."""
    if not environment_works():
        make_environment()
    wanted = (
        os.fsencode(ROOT) + (ROOT / "requirements.txt").read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    )
    stamp = ENVIRONMENT / f"installed{extras}"
    if stamp.is_file() and stamp.read_bytes() == wanted:
        return
    print("Installing into .venv. This takes a few minutes, once.", file=sys.stderr)
    subprocess.run(
        [PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".{extras}"], cwd=ROOT, check=True
    )
    stamp.write_bytes(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Toolcall Lab needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if sysconfig.get_platform() == "win-arm64":
        sys.exit(
            "Some libraries have no build for Windows on ARM. Install the x64 Python, which runs there too."
        )
    testing = arguments[:1] == ["test"]
    try:
        install("[dev]" if testing else "")
        if testing:
            return subprocess.run([PYTHON, *QUICK_TESTS, *arguments[1:]], cwd=ROOT).returncode
        command = [str(PYTHON), "-m", "toolcall_lab", *arguments]
        if os.name != "nt":  # So that Ctrl-C is the lab's to handle.
            os.execv(PYTHON, command)
        return subprocess.run(command).returncode
    except subprocess.CalledProcessError:
        sys.exit("Installing failed; the reason is above. Run the same command to try again.")
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
