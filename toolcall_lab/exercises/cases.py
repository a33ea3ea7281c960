"""What the two graders share: a case as code, and how its failure is told."""

import ast
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool
from pydantic import ValidationError

from toolcall_lab.exercises.loading import Case, Exercise
from toolcall_lab.exercises.verdict import ExerciseVerdict
from toolcall_lab.sandbox.problem import CodeProblem
from toolcall_lab.text import Language

SHOWN_CHARACTERS = 600

CaseResult = tuple[bool, str | CodeProblem, str]  # Whether it was right, what happened, and what was printed.


@cache
def case_function(fixtures: str, run: str, expect: str) -> str:
    """`_case()` returns the value and the expected one. Its names cannot replace the learner's."""
    *steps, last = ast.parse(f"{fixtures}\n{run}").body
    assert isinstance(last, ast.Expr)
    [function] = ast.parse("def _case(): pass").body
    assert isinstance(function, ast.FunctionDef)
    function.body = [*steps, ast.Return(ast.Tuple([last.value, ast.parse(expect.strip(), mode="eval").body]))]
    return ast.unparse(ast.fix_missing_locations(function))


def through_the_cases(
    exercise: Exercise, language: Language, attempt: Callable[[str], CaseResult]
) -> ExerciseVerdict:
    for number, case in enumerate(exercise.cases):
        right, happened, printed = attempt(case_function(exercise.fixtures, case.run, case.expect))
        if not right:
            return replace(_failure(case, happened, language), cases_passed=number, printed=printed)
    return ExerciseVerdict("passed", cases_passed=len(exercise.cases))


def before_any_case(problem: CodeProblem, language: Language, printed: str) -> ExerciseVerdict:
    return ExerciseVerdict(problem.kind, problem.reason, happened=problem.message(language), printed=printed)


def schema_names(tool: BaseTool) -> dict[str, Any]:
    """What a case can ask about the real tool: the `schema` that a model sees, and what it `accepts`."""
    arguments_model = tool.get_input_schema()

    def accepts(**arguments: Any) -> bool:
        try:
            arguments_model(**arguments)
        except (ValidationError, TypeError):
            return False
        return True

    return {"schema": convert_to_openai_tool(tool)["function"], "accepts": accepts}


def _failure(case: Case, happened: str | CodeProblem, language: Language) -> ExerciseVerdict:
    failure = ExerciseVerdict(
        "wrong",
        case.name,
        case=case.title[language],
        ran=case.run.strip(),
        expected=case.expect.strip(),
        happened=happened if isinstance(happened, str) else happened.message(language),
        advice=case.advice[language],
    )
    if isinstance(happened, CodeProblem) and happened.kind != "error":
        return replace(failure, kind=happened.kind, cause=happened.reason, advice="")
    return failure
