import json
import os
import subprocess
import sys

import pytest

from tests.support.browser import ROOT
from toolcall_lab.cli.main import main
from toolcall_lab.exercises.loading import load_exercise

SOLUTION = load_exercise("limits").solution


@pytest.fixture
def check(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(sys, "stdin", sys.stdin)

    def run(content, *options, slug="limits"):
        (tmp_path / "mine.py").write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main(["check", slug, str(tmp_path / "mine.py"), "--json", *options])
        printed, errors = capsys.readouterr()
        return status, json.loads(printed)["verdict"] if printed else errors

    return run


def test_real_python_grades_what_the_sandbox_cannot(check):
    code = f"import sqlite3\nprint(sqlite3.connect(':memory:'))\n{SOLUTION}"
    assert [check(code), check(code, "--sandbox")] == [(0, "passed"), (1, "unsupported")]


def test_a_file_as_windows_saves_it(check):
    assert check(b"\xef\xbb\xbf" + SOLUTION.replace("\n", "\r\n").encode()) == (0, "passed")
    assert "Save it as UTF-8" in check(SOLUTION.encode("utf-16"))[1]


@pytest.mark.parametrize("start", ["import sys; sys.exit(0)", "input()", "def f(:"])
def test_code_that_exits_or_waits_does_not_pass(check, start):
    assert check(f"{start}\n{SOLUTION}") == (1, "error")


def test_a_lesson_with_no_exercise_lists_those_that_have_one(check):
    status, message = check(SOLUTION, slug="why-tools")
    assert status == 2 and "limits" in message


@pytest.mark.slow
def test_code_that_never_ends_is_stopped(tmp_path):
    (tmp_path / "mine.py").write_text("def ending(messages, max_replies):\n    while True: print(1)")
    command = [sys.executable, "-m", "toolcall_lab", "check", "limits", tmp_path / "mine.py", "--json"]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(ROOT)}, capture_output=True)
    assert (done.returncode, json.loads(done.stdout)["verdict"]) == (1, "limit")
