"""A learner's `@tool` function as a real tool: the server checks the arguments, the sandbox runs the body."""

import ast
import sys
import threading
from enum import Enum
from inspect import Parameter, Signature
from typing import Any

from langchain_core.tools import BaseTool, tool
from langchain_core.utils.function_calling import convert_to_openai_tool

from toolcall_lab.loops.approval import safe
from toolcall_lab.sandbox import limits, workers
from toolcall_lab.sandbox.problem import CodeProblem
from toolcall_lab.sandbox.program import Program, build_program, parse
from toolcall_lab.sandbox.signature import SignatureReader, unreadable
from toolcall_lab.sandbox.trees import tool_decorator

OUTCOMES = {"NotFound": "not_found", "Denied": "denied"}
TOOL_OPTIONS = {"description", "parse_docstring", "return_direct"}
RESULT_AS_TEXT = """
def _as_text(result):
    import json
    try:
        return result if isinstance(result, str) else json.dumps(result, ensure_ascii=False)
    except TypeError:
        return str(result)
"""


class Declined(Exception):
    """The learner's tool raised NotFound or Denied."""

    def __init__(self, outcome: str, message: str) -> None:
        super().__init__(message)
        self.outcome = outcome


def tool_from_source(code: str) -> BaseTool:
    """Raises CodeProblem if the code makes no tool. A call raises Declined or CodeProblem when it fails."""
    program = build_program(code, needs_imports=False)
    module = parse(code)
    function, decorator = _find_tool(module)
    try:
        made = _decorate(_body(program, function.name), function, decorator, SignatureReader(module))
        convert_to_openai_tool(made)
    except CodeProblem:
        raise
    except Exception as error:
        # LangChain and pydantic refuse a bad definition with many unrelated classes.
        raise CodeProblem("error", "bad_schema", function.lineno, detail=error) from None
    if not (made.name.isascii() and made.name.replace("-", "_").isidentifier() and len(made.name) <= 64):
        raise CodeProblem("error", "bad_tool_name", function.lineno, name=made.name)
    workers.run(program, "None", workers.new_printout())
    return safe(made)  # The sandbox lets it change nothing.


def _find_tool(module: ast.Module) -> tuple[ast.FunctionDef, ast.expr]:
    functions = [node for node in module.body if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]
    found = [(function, decorator) for function in functions if (decorator := tool_decorator(function))]
    if not found:
        raise CodeProblem("error", "no_tool")
    if len(found) > 1:
        raise CodeProblem("error", "several_tools", found[1][0].lineno)
    [(function, decorator)] = found
    if isinstance(function, ast.AsyncFunctionDef):
        raise CodeProblem("unsupported", "lacks_feature", function.lineno, detail="async def")
    return function, decorator


def _decorate(body: Any, function: ast.FunctionDef, decorator: ast.expr, reader: SignatureReader) -> BaseTool:
    """Give `body` the learner's signature, so that the real decorator derives the schema."""
    parameters = reader.parameters(function)
    body.__name__ = function.name
    body.__doc__ = ast.get_docstring(function, clean=sys.version_info >= (3, 13))  # As Python does.
    body.__signature__ = Signature(parameters)
    body.__annotations__ = {p.name: p.annotation for p in parameters if p.annotation is not Parameter.empty}

    name = function.name
    options: dict[str, Any] = {}
    if isinstance(decorator, ast.Call):
        name = str(reader.value(decorator.args[0])) if decorator.args else name
        for keyword in decorator.keywords:
            if keyword.arg == "args_schema":
                options[keyword.arg] = reader.model(keyword.value)
            elif keyword.arg in TOOL_OPTIONS:
                options[keyword.arg] = reader.value(keyword.value)
            else:
                raise unreadable(keyword)
    if not ((body.__doc__ or "").strip() or options.keys() & {"description", "args_schema"}):
        raise CodeProblem("error", "no_docstring", function.lineno)
    made: BaseTool = tool(name, **options)(body)
    return safe(made)  # The sandbox lets it change nothing.


def _body(program: Program, name: str) -> Any:
    limit = limits.RESULT_CHARACTERS
    ending = f"{RESULT_AS_TEXT}\nf'{{_as_text({name}.run(_arguments))}}'[:{limit + 1}]"
    # Parallel calls take turns, so that one learner holds at most one worker.
    turn = threading.Lock()

    def body(**arguments: Any) -> str:
        try:
            with turn:
                result: str = workers.run(
                    program, ending, workers.new_printout(), {"_arguments": _plain(arguments)}
                )
        except CodeProblem as problem:
            if outcome := OUTCOMES.get(str(problem.values.get("error"))):
                raise Declined(outcome, str(problem.values["message"])) from None
            # The model and the direct call name an error by its class, which should be the learner's own.
            kind = str(problem.values.get("error") or "SandboxError")
            raise type(kind, (CodeProblem,), {})(
                problem.kind, problem.reason, problem.line, **problem.values
            ) from None
        return result if len(result) <= limit else f"{result[:limit]}\n[cut at {limit:,} characters]"

    return body


def _plain(value: Any) -> Any:
    """The sandbox has its own enums."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return (
        [*map(_plain, value)]
        if isinstance(value, list)
        else value.value
        if isinstance(value, Enum)
        else value
    )
