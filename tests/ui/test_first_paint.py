import ast
import subprocess
import sys

import pytest

from toolcall_lab.paths import APP_ROOT

SLOW_LIBRARIES = {"langchain_core", "openai", "pandas", "pydantic_monty", "sqlalchemy"}


def imports_of(page):
    """A page draws itself when it is run, so only its imports are taken."""
    lines = ast.parse(page.read_text(encoding="utf-8")).body
    return [ast.unparse(line) for line in lines if isinstance(line, ast.Import | ast.ImportFrom)]


@pytest.mark.parametrize("page", sorted(APP_ROOT.glob("pages/*.py")), ids=lambda page: page.stem)
def test_the_app_and_each_page_wait_for_no_slow_library(page):
    report = f"print(*sorted({SLOW_LIBRARIES} & set(sys.modules)))"
    script = "\n".join(["import sys, toolcall_lab.cli.serve, app", *imports_of(page), report])
    done = subprocess.run([sys.executable, "-c", script], cwd=APP_ROOT, capture_output=True, text=True)
    needed = "sqlalchemy" if page.stem == "classroom" else ""  # All that it shows is in the database.
    assert done.stdout == f"{needed}\n", done.stderr
