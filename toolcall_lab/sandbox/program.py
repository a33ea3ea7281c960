"""Turns ordinary LangChain code into a program that the sandbox can run. Nothing is executed here."""

import ast
import re
from dataclasses import dataclass, field
from functools import cache
from textwrap import indent

from toolcall_lab.sandbox import limits
from toolcall_lab.sandbox.approximations import first_approximation
from toolcall_lab.sandbox.idioms import Idioms, lacking_exceptions
from toolcall_lab.sandbox.imports import Imports, check_hints, exports, shim_text
from toolcall_lab.sandbox.problem import CodeProblem
from toolcall_lab.sandbox.trees import statements
from toolcall_lab.sandbox.turns import asker


@dataclass(frozen=True)
class Program:
    source: str
    learner_lines: dict[int, int]
    """For a line of `source`, the line that the learner wrote it on."""
    shims: frozenset[str] = frozenset()
    approximates: CodeProblem | None = None
    """What to say in place of any failure, which may come from how the code was respelt."""
    asker: str = field(default_factory=asker.get)

    def excuse(self, problem: CodeProblem) -> CodeProblem:
        return self.approximates if self.approximates and problem.kind in ("error", "limit") else problem

    def blames_a_stand_in(self, line: int) -> bool:
        """For an error on this line of `source`. Not where one raises on purpose, or runs others' code."""
        is_inside = shim_text("core").count("\n") < line < min(self.learner_lines, default=0)
        return is_inside and not re.search("raise|await|func", self.source.split("\n")[line - 1])

    def followed_by(self, code: str) -> str:
        """Source for our own code, to run after the learner's."""
        tree, shims = _adapted_text(code)
        return "".join(map(_shim_source, sorted(shims - self.shims))) + tree


def parse(code: str, limit: int = limits.CODE_CHARACTERS) -> ast.Module:
    if len(code) > limit:
        raise CodeProblem("limit", "too_long", limit=f"{limit:,}")
    try:
        tree = ast.parse(code.removeprefix("\ufeff"))
        # Only the compiler notices a `return` that has slipped out of its function.
        compile(tree, "<learner>", "exec")
    except SyntaxError as error:
        raise CodeProblem("error", "syntax", error.lineno, detail=error.msg) from None
    except ValueError as error:
        raise CodeProblem("error", "syntax", detail=error) from None
    except (RecursionError, MemoryError):
        raise CodeProblem("limit", "too_deep") from None
    # A script's own copies of these two would not catch what the lab's tools raise.
    for at, node in enumerate(tree.body):
        if isinstance(node, ast.ClassDef) and node.name in ("NotFound", "Denied"):
            tree.body[at : at + 1] = statements(f"from tools.errors import {node.name}", node)
    return tree


def build_program(code: str, *, needs_imports: bool = True, leaving_out: str = "") -> Program:
    """Without `needs_imports`, LangChain's names are there from the start. `leaving_out` names a function."""
    try:
        tree = parse(code)
        _leave_out(tree, leaving_out)
        if needs_imports:
            check_hints(tree)
        approximates, shims = first_approximation(tree), _adapt(tree)
        adapted = ast.unparse(tree)
        pairs = zip(_statements(ast.parse(adapted)), _statements(tree), strict=True)
    except RecursionError:
        raise CodeProblem("limit", "too_deep") from None
    given = [] if needs_imports else [f"{name} = _langchain[{name!r}]\n" for name in exports("langchain")]
    shims |= {"langchain"} if given else set()
    start = "".join([shim_text("core"), *map(_shim_source, sorted(shims)), *given, lacking_exceptions(tree)])
    lines = {start.count("\n") + new.lineno: old.lineno for new, old in pairs}
    return Program(start + adapted, lines, frozenset(shims), approximates)


def _leave_out(tree: ast.Module, function: str) -> None:
    """Unless something uses it, other than an `if __name__` block."""
    others = [node for node in tree.body if getattr(node, "name", None) != function]
    inside = (each for node in others if not isinstance(node, ast.If) for each in ast.walk(node))
    if not any(isinstance(each, ast.Name) and each.id == function for each in inside):
        tree.body = others


def _adapt(tree: ast.Module, also_used: frozenset[str] = frozenset()) -> set[str]:
    Idioms(tree).visit(tree)
    (imports := Imports(tree, also_used)).visit(tree)
    ast.fix_missing_locations(tree)
    return imports.shims


@cache
def _adapted_text(code: str) -> tuple[str, frozenset[str]]:
    shims = _adapt(tree := ast.parse(code))
    return lacking_exceptions(tree) + ast.unparse(tree), frozenset(shims)


@cache
def _shim_source(name: str) -> str:
    """In a function, so that its names cannot meet the learner's."""
    names = exports(name)
    _adapt(tree := ast.parse(shim_text(name)), frozenset(names))
    found = ", ".join(f"{each!r}: {each}" for each in names)
    return (
        f"def _{name}():\n{indent(ast.unparse(tree), '    ')}\n    return {{{found}}}\n_{name} = _{name}()\n"
    )


def _statements(tree: ast.AST) -> list[ast.stmt]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]
