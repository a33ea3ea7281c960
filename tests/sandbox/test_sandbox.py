import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from pydantic_monty import Monty

from toolcall_lab.exercises.grading import grade
from toolcall_lab.exercises.loading import load_exercise
from toolcall_lab.sandbox import limits, workers

EXERCISE = load_exercise("limits")


def check(body, language="en"):
    lines = "".join(f"    {line}\n" for line in body.split("\n"))
    return grade(EXERCISE, f"def ending(messages, max_replies):\n{lines}", language)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("while True: pass", "too_slow"),
        ("while True:\n  try:\n    while True: pass\n  except BaseException: pass", "too_slow"),
        ("import time\ntime.sleep(60)", "too_sleepy"),
        ("import time\nwhile True: time.sleep(0.001)", "too_many_host_calls"),
        ("return 'a' * 10**9", "too_big"),
        ("print('a' * 100_000)", "too_loud"),
        ("return ending(messages, max_replies)", "too_recursive"),
        ("#" * limits.CODE_CHARACTERS, "too_long"),
        ("return " + "1+" * 4000 + "1", "too_deep"),
        ("return " + "x+" * 400 + "x", "too_deep"),
    ],
    ids=lambda value: value[:24],
)
def test_a_limit_stops_the_code_and_the_next_check_works(body, cause):
    verdict = check(body)
    assert (verdict.kind, verdict.cause) == ("limit", cause)
    assert grade(EXERCISE, EXERCISE.solution, "en").passed


def test_a_huge_result_or_message_is_cut():
    assert len(check("return list(range(100_000))").happened) <= 600 + len("…")
    assert len(check("raise ValueError('a' * 1_000_000)").happened) <= 600


def test_files_and_the_environment_are_out_of_reach(tmp_path, monkeypatch):
    monkeypatch.setenv("TEST_SECRET", "tulip")
    note = tmp_path / "note.txt"
    note.write_text("tulip")
    for body in [
        f"return open({note.as_posix()!r}).read()",
        f"open({note.as_posix()!r}, 'w').write('changed')",
        "import os\nreturn os.environ['TEST_SECRET']",
        "import os\nreturn os.getenv('TEST_SECRET')",
    ]:
        verdict = check(body)
        assert verdict.cause == "sealed"
        assert "tulip" not in repr(verdict)
    assert note.read_text() == "tulip"


@pytest.mark.parametrize(
    "body",
    [
        "yield 1",
        "import pandas\nreturn pandas.NA",
        "from langchain_openai import ChatOpenAI\nChatOpenAI()",
        "from langgraph.graph import StateGraph\nStateGraph(dict)",
        "import logging\nlogging.captureWarnings(True)",
        "try:\n  vars(messages[0])\nexcept Exception:\n  pass",
        "try:\n  vars(messages[0])\nexcept Exception:\n  raise ValueError('mine')",
        "return vars(messages[0])",
        "return ending.__name__",
        "return messages[-1].content_blocks",
    ],
)
def test_python_that_the_sandbox_lacks_is_not_called_wrong(body):
    verdict = check(body)
    assert verdict.kind == "unsupported", verdict
    assert not verdict.judged


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("# a comment\n\nreturn mesages", "Line 4: The code raised NameError"),
        ("messages.push(1)", "Line 2: The code raised AttributeError"),
        ("return messages[0].tool_calls", "Line 2: The code raised AttributeError"),
        ("if not messages:\n  pass\nelif messages[9]:\n  pass", "Line 4: The code raised IndexError"),
        ("raise NotImplementedError", "Line 2: The code raised NotImplementedError"),
        ("raise TimeoutError('mine')", "Line 2: The code raised TimeoutError: mine"),
        ("from tools.errors import NotFound\nraise NotFound('x')", "Line 3: The code raised NotFound: x"),
    ],
)
def test_a_learners_own_error_is_wrong_and_names_their_line(body, words):
    verdict = check(body)
    assert verdict.kind == "wrong"
    assert verdict.happened.startswith(words)


@pytest.mark.parametrize("code", ["def f(:", "return 1", "x = '\0'", "x = '\ud800'", "x = “a”"], ids=ascii)
def test_unreadable_code_is_a_syntax_error(code):
    assert grade(EXERCISE, code, "ko").cause == "syntax"


def test_empty_code_says_what_is_missing():
    assert "'ending' is not defined" in grade(EXERCISE, "", "en").happened


def test_imports_for_annotations_just_work():
    imports = """\
from __future__ import annotations
from collections.abc import Callable, Sequence
from typing_extensions import Annotated, TypedDict
from langchain.messages import AnyMessage
"""
    assert grade(EXERCISE, imports + EXERCISE.solution, "en").passed


def test_code_saved_on_windows_passes():
    assert grade(EXERCISE, "\ufeff" + EXERCISE.solution.replace("\n", "\r\n"), "en").passed


def test_a_class_is_graded_while_some_code_never_ends():
    codes = ["while True: pass"] * 2 + [EXERCISE.solution] * 50
    with ThreadPoolExecutor(len(codes)) as learners:
        kinds = [verdict.kind for verdict in learners.map(lambda code: grade(EXERCISE, code, "en"), codes)]
    assert kinds == ["limit"] * 2 + ["passed"] * 50


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no nice value")
def test_workers_run_at_a_lower_priority():
    with Monty(max_processes=1) as pool, pytest.MonkeyPatch.context() as patch:
        patch.setattr(workers, "_pool", lambda: pool)
        check("pass")
        with pool.checkout() as session:
            assert os.getpriority(os.PRIO_PROCESS, session.worker_pid) >= 10


def test_with_no_free_worker_the_code_is_not_judged(monkeypatch):
    with ExitStack() as stack:
        pool = stack.enter_context(Monty(max_processes=1, checkout_timeout=0.05))
        stack.enter_context(pool.checkout())
        monkeypatch.setattr(workers, "_pool", lambda: pool)
        verdict = grade(EXERCISE, EXERCISE.solution, "en")
    assert (verdict.kind, verdict.judged) == ("busy", False)
