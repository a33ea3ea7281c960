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
from toolcall_lab.sandbox.problem import CodeProblem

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
LIMIT_SIGNS: list[tuple[type[BaseException], str, str, float]] = [
    (TimeoutError, "sleep limit exceeded", "too_sleepy", limits.SLEEP_SECONDS),
    (TimeoutError, "time limit exceeded", "too_slow", limits.CPU_SECONDS),
    (MemoryError, f"> {limits.PRINTED_BYTES} bytes", "too_loud", limits.PRINTED_BYTES),
    (MemoryError, "", "too_big", limits.MEMORY_MEGABYTES),
    (RecursionError, "", "too_recursive", limits.CALL_DEPTH),
    (RuntimeError, "suspension", "too_many_host_calls", limits.HOST_CALLS),
]


def diagnose(error: BaseException, line: int | None) -> CodeProblem:
    message = str(error)[:500]
    for error_type, sign, cause, limit in LIMIT_SIGNS:
        if isinstance(error, error_type) and sign in message:
            return CodeProblem("limit", cause, line, limit=f"{limit:,g}")
    if type(error) is Exception and (carried := CARRIED.fullmatch(message)):
        return CodeProblem("error", "raised", line, error=carried[1], message=carried[2])
    name = type(error).__name__
    return _lack_in(name, message, line) or CodeProblem("error", "raised", line, error=name, message=message)


def lack_among(swallowed: str) -> CodeProblem | None:
    """The learner's `except` may have caught the sandbox's own complaint."""
    lacks = (_lack_in(name, message) for name, message in re.findall(r"(?m)^(\S+) (.*)", swallowed))
    return next(filter(None, lacks), None)


def _lack_in(name: str, message: str, line: int | None = None) -> CodeProblem | None:
    """What the sandbox lacks, if that is why this exception was raised."""
    if message.startswith("Permission denied: '/") or "not supported in this environment" in message:
        return CodeProblem("unsupported", "sealed", line)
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
        real = REAL_TYPES.get(found[1])
        return found[1] == "_Member" or (
            real is not None and found[2] in [*dir(real), *getattr(real, "model_fields", ())]
        )
    return bool(re.search(r"\b[Mm]onty\b|not yet support|no __dict__ for setting|cannot create '", message))
