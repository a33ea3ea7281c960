"""The final project from the lesson's listings alone, and the page's drill beside the real one."""

import json
import re
import subprocess
import sys

import pytest

from tests.drill.test_sandboxed import FIRST, LOOPS, SLUG, not_passed
from toolcall_lab.cli.main import main
from toolcall_lab.course.lessons import load_lessons, walk
from toolcall_lab.course.project import whole_loop
from toolcall_lab.drill.sandboxed import TOOL, drill_loop

HINTS = [whole_loop(SLUG, *b.names) for b in walk(load_lessons("en")[SLUG].blocks) if b.kind == "paste"]
MENDED = [
    {"parallel-calls", "text-with-call", "long-history"},
    {"unknown-tool", "invalid-arguments", "broken-json", "tool-raises"},
    {"cut-off-call", "dropped-stream", "cut-off-answer", "refusal", "empty-answer", "endless-loop"},
]
# For --call, which imports the libraries once. The model is the one that agent.py's `main` makes.
ONCE = "from agent import *\ndef once(question): return ask(ChatOpenAI(model='m', streaming=True), question)"


@pytest.fixture
def paste(tmp_path, monkeypatch):
    """Puts code in place of `ask` in a new project, or else just above `main`."""
    monkeypatch.chdir(tmp_path)
    main(["new", ".", "--lesson", SLUG])
    (tmp_path / "once.py").write_text(ONCE)

    def into_the_file(code, *, instead=True):
        text = (tmp_path / "agent.py").read_text()
        end = text.index("def main(")
        start = text.index("def ask(") if instead else end
        (tmp_path / "agent.py").write_text(f"{text[:start]}{code}\n\n{text[end:]}")

    return into_the_file


def really_not_passed(capfd):
    capfd.readouterr()
    how = ["--call=once:once", f"--python={sys.executable}"]
    main(["drill", "--json", "--jobs=2", f"--tool={TOOL}", *how])
    faults = json.loads(capfd.readouterr().out)["faults"]
    assert len(faults) == 18
    return {name for name, row in faults.items() if row["verdict"] != "passed"}


def its_tests():
    done = subprocess.run([sys.executable, "-m", "pytest", "-q"], capture_output=True, text=True)
    return re.findall(r"\d+ (?:passed|failed)", done.stdout.splitlines()[-1])


@pytest.mark.parametrize("step", [1, 2, 3])
def test_in_the_page_each_hint_mends_its_own_faults(step):
    assert not_passed(drill_loop(HINTS[step - 1], "en")) == set().union(*MENDED[step:])


def test_the_projects_readme_holds_each_hint(paste, tmp_path):
    assert re.findall(r"(?s)```python\n(.*?)```", (tmp_path / "README.md").read_text()) == HINTS


@pytest.mark.slow
def test_the_whole_project_from_the_listings_alone(paste, capfd):
    assert really_not_passed(capfd) == set().union(*MENDED) == not_passed(drill_loop(FIRST, "en"))
    for step, hint in enumerate(HINTS[:3], start=1):
        paste(hint)
        assert really_not_passed(capfd) == set().union(*MENDED[step:])
    assert its_tests() == ["1 failed", "3 passed"]
    paste(HINTS[3], instead=False)
    assert its_tests() == ["4 passed"]
    assert really_not_passed(capfd) == set()
    assert (
        main(["drill", "--only=one-call", f"--tool={TOOL}", "--strict", "--", sys.executable, "agent.py"])
        == 0
    )


@pytest.mark.slow
def test_the_last_hint_needs_no_other(paste):
    paste(HINTS[3], instead=False)
    assert its_tests() == ["4 passed"]


@pytest.mark.slow
@pytest.mark.parametrize("name", LOOPS)
def test_real_python_fails_the_faults_that_the_sandbox_fails(name, paste, capfd):
    paste(LOOPS[name]["code"])
    assert really_not_passed(capfd) == set(LOOPS[name]["fails"])
