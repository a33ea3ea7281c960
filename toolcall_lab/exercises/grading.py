"""The browser's grader. Each case runs the learner's code in a fresh sandbox, until one fails."""

from functools import partial
from typing import Any

from pydantic_monty import CollectString

from toolcall_lab.exercises.cases import (
    SHOWN_CHARACTERS,
    CaseResult,
    before_any_case,
    schema_names,
    through_the_cases,
)
from toolcall_lab.exercises.loading import Exercise
from toolcall_lab.exercises.verdict import ExerciseVerdict
from toolcall_lab.sandbox import workers
from toolcall_lab.sandbox.diagnosis import SWALLOWED, lack_among
from toolcall_lab.sandbox.learner_tool import tool_from_source
from toolcall_lab.sandbox.problem import CodeProblem
from toolcall_lab.sandbox.program import Program, build_program
from toolcall_lab.text import Language, shortened

COMPARISON = f"""
_got, _wanted = _case()
_right = True if _as_lists(_got) == _as_lists(_wanted) else False
(_right, f'{{_got!r}}'[:{SHOWN_CHARACTERS + 1}], {SWALLOWED})
"""


def grade(exercise: Exercise, code: str, language: Language) -> ExerciseVerdict:
    printout = workers.new_printout()
    try:
        program = build_program(code)
        _load(program, printout)
        names = schema_names(tool_from_source(code)) if exercise.checks_schema else {}
    except CodeProblem as problem:
        return before_any_case(problem, language, printout.output)
    return through_the_cases(exercise, language, partial(_attempt, program, names))


def _load(program: Program, printout: CollectString) -> None:
    try:
        workers.run(program, "None", printout)
    except CodeProblem as problem:
        raise program.excuse(problem) from None


def _attempt(program: Program, names: dict[str, Any], case: str) -> CaseResult:
    printout = workers.new_printout()
    try:
        right, happened, swallowed = workers.run(
            program, program.followed_by(case) + COMPARISON, printout, names
        )
        happened = shortened(happened, SHOWN_CHARACTERS)
    except CodeProblem as problem:
        right, happened, swallowed = False, program.excuse(problem), ""
    if isinstance(happened, str):
        happened = lack_among(swallowed) or program.approximates or happened
    return right, happened, printout.output
