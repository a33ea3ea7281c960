import subprocess
import sys

from toolcall_lab.paths import APP_ROOT

SLOW_LIBRARIES = {"langchain_core", "openai", "pandas", "pydantic", "pydantic_monty", "sqlalchemy"}


def test_starting_the_app_waits_for_no_slow_library():
    script = f"import sys, toolcall_lab.cli.serve, app; print({SLOW_LIBRARIES} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", script], cwd=APP_ROOT, capture_output=True, text=True)
    assert done.stdout == "set()\n", done.stderr
