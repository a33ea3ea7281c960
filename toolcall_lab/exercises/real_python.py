"""The same cases in real Python, with real LangChain. It has no sandbox, so no page may use it."""

import io
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from types import CodeType, ModuleType
from typing import Any

from langchain_core.tools import BaseTool

from toolcall_lab.exercises.cases import (
    SHOWN_CHARACTERS,
    CaseResult,
    before_any_case,
    schema_names,
    through_the_cases,
)
from toolcall_lab.exercises.loading import Exercise
from toolcall_lab.exercises.verdict import ExerciseVerdict
from toolcall_lab.loops.threads import in_thread
from toolcall_lab.sandbox import limits
from toolcall_lab.sandbox.problem import CodeProblem
from toolcall_lab.sandbox.program import parse
from toolcall_lab.sandbox.shims.core import _as_lists
from toolcall_lab.text import Language, shortened

MODULE, FILE = "exercise", "<learner>"
MAX_CHARACTERS = 1_000_000
IMPORT_SECONDS, CASE_SECONDS = 30, 5


class _Printout(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, limits.PRINTED_BYTES - self.tell())])
        return len(text)


def grade(exercise: Exercise, code: str, language: Language) -> ExerciseVerdict:
    """After the verdict `limit`, the learner's code may still be running in a thread."""
    printout = _Printout()
    try:
        compiled = compile(parse(code, MAX_CHARACTERS), FILE, "exec", dont_inherit=True)
        found = _within(IMPORT_SECONDS, printout, partial(_loaded, compiled))
        names = schema_names(_only_tool(found)) if exercise.checks_schema else {}
    except CodeProblem as problem:
        return before_any_case(problem, language, printout.getvalue())
    return through_the_cases(exercise, language, partial(_attempt, compiled, names))


def _attempt(compiled: CodeType, names: dict[str, Any], case: str) -> CaseResult:
    def run() -> tuple[bool, str]:
        namespace = _loaded(compiled)
        namespace.update(names)
        exec(case, namespace)
        got, wanted = namespace["_case"]()
        return bool(_as_lists(got) == _as_lists(wanted)), shortened(repr(got), SHOWN_CHARACTERS)

    printout = _Printout()
    try:
        right, happened = _within(CASE_SECONDS, printout, run)
    except CodeProblem as problem:
        right, happened = False, problem
    return right, happened, printout.getvalue()


def _loaded(compiled: CodeType) -> dict[str, Any]:
    module = sys.modules[MODULE] = ModuleType(MODULE)  # Dataclasses and pydantic look it up there.
    exec(compiled, vars(module))
    return vars(module)


def _within(seconds: float, printout: _Printout, work: Callable[[], Any]) -> Any:
    with redirect_stdout(printout), redirect_stderr(printout):
        running = in_thread(work)
        try:
            error = running.exception(seconds)
        except TimeoutError:
            raise CodeProblem("limit", "too_slow", limit=seconds) from None
    if error is None:
        return running.result()
    if isinstance(error, RecursionError):
        raise CodeProblem("limit", "too_recursive", limit=sys.getrecursionlimit())
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == FILE]
    if "must have a docstring" in str(error):
        raise CodeProblem("error", "no_docstring", lines[-1])
    raise CodeProblem(
        "error", "raised", lines[-1] if lines else None, error=type(error).__name__, message=error
    )


def _only_tool(namespace: dict[str, Any]) -> BaseTool:
    tools = {id(value): value for value in namespace.values() if isinstance(value, BaseTool)}
    if len(tools) != 1:
        raise CodeProblem("error", "several_tools" if tools else "no_tool")
    return next(iter(tools.values()))
