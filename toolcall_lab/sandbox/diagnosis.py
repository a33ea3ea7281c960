"""Tells a learner's own error from a limit, and from Python that the sandbox lacks."""

import builtins
import collections
import datetime
import re
import sys
import types

from langchain_core import messages
from langchain_core.tools import StructuredTool

from toolcall_lab.sandbox import limits
from toolcall_lab.sandbox.imports import STAND_INS, exports
from toolcall_lab.sandbox.problem import CodeProblem
from toolcall_lab.sandbox.program import Program

CARRIED = re.compile(r"<(\w+)> (.*)", re.DOTALL)  # How `shims/core.py` sends an exception of its own.
SWALLOWED = "f'{_swallowed}'[:6000]"  # In the sandbox: a line for each exception that the code caught.
REAL_TYPES = {
    **vars(collections),
    **vars(datetime),
    **vars(builtins),
    **{
        name: getattr(messages, name)
        for name in ("AIMessage", "HumanMessage", "SystemMessage", "ToolMessage")
    },
    "function": types.FunctionType,
    "StructuredTool": StructuredTool,
}
SIGNS_OF_A_LACK = re.compile(
    r"""\b[Mm]onty\b | not\ yet\ support | no\ __dict__\ for\ setting | cannot\ create\ '
    | \b_(Enum|Member|Static)\b | isinstance\(\)\ arg\ 2 | not\ supported\ between.*'dict_
    | Message'\ object\ is\ not\ iterable | operand.*\ \+:\ '\w+Message'  # As pydantic's models are.
    | ^(\w+\.\w+|<lambda>|map)\(\)\ (got\ an\ unexpected|takes\ no)\ keyword | ^set\.\w+\(\)\ takes""",
    re.VERBOSE,
)
LIMIT_SIGNS: list[tuple[type[BaseException], str, str, float]] = [
    (TimeoutError, "sleep limit exceeded", "too_sleepy", limits.SLEEP_SECONDS),
    (TimeoutError, "time limit exceeded", "too_slow", limits.CPU_SECONDS),
    (MemoryError, f"> {limits.PRINTED_BYTES} bytes", "too_loud", limits.PRINTED_BYTES),
    (MemoryError, "", "too_big", limits.MEMORY_MEGABYTES),
    (RecursionError, "", "too_recursive", limits.CALL_DEPTH),
    (RuntimeError, "suspension", "too_many_host_calls", limits.HOST_CALLS),
]


def diagnose(error: BaseException, lines: list[int], program: Program) -> CodeProblem:
    """`lines` are those of the traceback, in the program's source."""
    message, line = str(error)[:500], next(filter(None, map(program.learner_lines.get, lines[::-1])), None)
    for error_type, sign, cause, limit in LIMIT_SIGNS:
        if isinstance(error, error_type) and sign in message:
            return CodeProblem("limit", cause, line, limit=f"{limit:,g}")
    if type(error) is Exception and (carried := CARRIED.fullmatch(message)):
        return CodeProblem("error", "raised", line, error=carried[1], message=carried[2])
    name = type(error).__name__
    if lines and program.blames_a_stand_in(lines[-1]):
        return CodeProblem("unsupported", "approximates", line, detail=f"{name}: {message}")
    return _lack_in(name, message, line) or CodeProblem("error", "raised", line, error=name, message=message)


def lack_among(swallowed: str) -> CodeProblem | None:
    """The learner's `except` may have caught the sandbox's own complaint."""
    lacks = (_lack_in(name, message) for name, message in re.findall(r"(?m)^(\S+) (.*)", swallowed))
    return next(filter(None, lacks), None)


def _lack_in(name: str, message: str, line: int | None = None) -> CodeProblem | None:
    """What the sandbox lacks, if that is why this exception was raised."""
    if message.startswith("Permission denied: '/") or "not supported in this environment" in message:
        return CodeProblem("unsupported", "sealed", line)
    if "cannot suspend" in message:
        return CodeProblem("unsupported", "cannot_call_out", line)
    if name in ("ImportError", "ModuleNotFoundError"):
        return CodeProblem("unsupported", "lacks_import", line, detail=message)
    return (
        CodeProblem("unsupported", "lacks_feature", line, detail=message)
        if _real_python_has(message)
        else None
    )


def _real_python_has(message: str) -> bool:
    if found := re.fullmatch(r"name '(\w+)' is not defined", message):
        return hasattr(builtins, found[1])
    if found := re.fullmatch(r"module '([\w.]+)' has no attribute '(\w+)'", message):
        return found[1] not in sys.modules or found[2] in vars(sys.modules[found[1]])
    if found := re.fullmatch(
        r"(?:type object )?'(?:\w+\.)?(\w+)' (?:object )?has no attribute '(\w+)'", message
    ):
        if real := REAL_TYPES.get(found[1]):
            return found[2] in [*dir(real), *getattr(real, "model_fields", ())]
        is_ours = found[1].startswith("_") or any(found[1] in exports(shim) for shim in STAND_INS)
        return is_ours or "." in message or found[2] in dir(BaseException)
    return bool(SIGNS_OF_A_LACK.search(message))
