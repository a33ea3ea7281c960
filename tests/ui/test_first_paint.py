import subprocess
import sys

import pytest

from toolcall_lab.paths import APP_ROOT
from toolcall_lab.ui import engine, store

SLOW_LIBRARIES = {"langchain_core", "openai", "pandas", "pydantic", "pydantic_monty", "sqlalchemy"}


def test_starting_the_app_waits_for_no_slow_library():
    script = f"import sys, toolcall_lab.cli.serve, app; print({SLOW_LIBRARIES} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", script], cwd=APP_ROOT, capture_output=True, text=True)
    assert done.stdout == "set()\n", done.stderr


@pytest.mark.parametrize("boundary", [engine, store])
def test_every_lazy_name_leads_to_a_module(boundary):
    for name in boundary.__all__:
        assert getattr(boundary, name).__name__.startswith("toolcall_lab.")
