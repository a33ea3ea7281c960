"""Grades by behaviour: each case runs the learner's code in a fresh sandbox, until one fails."""

from dataclasses import replace
from functools import cache
from typing import Any

from langchain_core.utils.function_calling import convert_to_openai_tool
from pydantic import ValidationError

from toolcall_lab.exercises.loading import Case, Exercise
from toolcall_lab.exercises.verdict import Verdict
from toolcall_lab.text import Language
from toolcall_lab.toolsets.sandbox import workers
from toolcall_lab.toolsets.sandbox.learner_tool import tool_from_source
from toolcall_lab.toolsets.sandbox.problem import CodeProblem
from toolcall_lab.toolsets.sandbox.program import Program, as_function, build_program

SHOWN_CHARACTERS = 600


def grade(exercise: Exercise, code: str, language: Language) -> Verdict:
    printout = workers.new_printout()
    try:
        program = build_program(code)
        workers.run(program, "None", printout)
        names = _schema_names(code) if exercise.checks_schema else {}
    except CodeProblem as problem:
        return Verdict(
            problem.kind, problem.reason, happened=problem.message(language), printed=printout.output
        )
    for number, case in enumerate(exercise.cases):
        if failure := _check(program, exercise.fixtures, case, names, language):
            return replace(failure, cases_passed=number)
    return Verdict("passed", cases_passed=len(exercise.cases))


def _check(
    program: Program, fixtures: str, case: Case, names: dict[str, Any], language: Language
) -> Verdict | None:
    printout = workers.new_printout()
    failure = Verdict(
        "wrong",
        case.name,
        case=case.title[language],
        ran=case.run.strip(),
        expected=case.expect.strip(),
        advice=case.advice[language],
    )
    try:
        right, happened = workers.run(program, _ending(fixtures, case.run, case.expect), printout, names)
    except CodeProblem as problem:
        right, happened = False, problem.message(language)
        if problem.kind != "error":
            failure = replace(failure, kind=problem.kind, cause=problem.reason, advice="")
    return None if right else replace(failure, happened=happened, printed=printout.output)


@cache
def _ending(fixtures: str, run: str, expect: str) -> str:
    case = as_function(f"{fixtures}\n{run}", "_case")
    right = f"True if _as_lists(_got) == _as_lists({expect}) else False"
    return f"{case}\n_got = _case()\n({right}, f'{{_got!r}}'[:{SHOWN_CHARACTERS}])"


def _schema_names(code: str) -> dict[str, Any]:
    """What a case can ask about the real tool: the `schema` that a model sees, and what it `accepts`."""
    tool = tool_from_source(code)
    arguments_model = tool.get_input_schema()

    def accepts(**arguments: Any) -> bool:
        try:
            arguments_model(**arguments)
        except (ValidationError, TypeError):
            return False
        return True

    return {"schema": convert_to_openai_tool(tool)["function"], "accepts": accepts}
