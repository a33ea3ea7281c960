"""Turns ordinary LangChain code into a program that the sandbox can run. Nothing is executed here."""

import ast
from dataclasses import dataclass
from pathlib import Path

from toolcall_lab.toolsets.sandbox import limits
from toolcall_lab.toolsets.sandbox.problem import CodeProblem

SHIMS = Path(__file__).with_name("shims.py").read_text(encoding="utf-8")
SHIMMED_PACKAGES = {"langchain", "langchain_core", "langgraph", "pydantic", "tools"}
SHIMMED_NAMES = {
    *("BaseMessage", "AnyMessage", "SystemMessage", "HumanMessage", "AIMessage", "ToolMessage", "ToolCall"),
    *("tool", "BaseTool", "StructuredTool", "BaseModel", "Field", "START", "END", "NotFound", "Denied"),
}
TYPING_MODULES = {"typing", "typing_extensions", "collections.abc"}
TYPED_DICT_NAMES = {"TypedDict", "NotRequired"}


@dataclass(frozen=True)
class Program:
    source: str
    learner_lines: dict[int, int]
    """For a line of `source`, the line that the learner wrote it on."""


def parse(code: str) -> ast.Module:
    if len(code) > limits.CODE_CHARACTERS:
        raise CodeProblem("limit", "too_long", limit=f"{limits.CODE_CHARACTERS:,}")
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
    return tree


def build_program(code: str) -> Program:
    try:
        tree = ast.fix_missing_locations(_Adapter().visit(parse(code)))
        adapted = ast.unparse(tree)
        pairs = zip(_statements(ast.parse(adapted)), _statements(tree), strict=True)
    except RecursionError:
        raise CodeProblem("limit", "too_deep") from None
    offset = SHIMS.count("\n")
    return Program(SHIMS + adapted, {offset + new.lineno: old.lineno for new, old in pairs})


def as_function(code: str, name: str) -> str:
    """Wrap code in a function that returns its last expression, so its names cannot replace the learner's."""
    *steps, last = _Adapter().visit(ast.parse(code)).body
    [function] = ast.parse(f"def {name}(): pass").body
    assert isinstance(function, ast.FunctionDef)
    function.body = [*steps, ast.Return(last.value)]
    return ast.unparse(ast.fix_missing_locations(function))


def tool_decorator(function: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.expr | None:
    for decorator in function.decorator_list:
        if ast.unparse(decorator.func if isinstance(decorator, ast.Call) else decorator) == "tool":
            return decorator
    return None


def _statements(tree: ast.AST) -> list[ast.stmt]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]


def _in_place_of(node: ast.stmt, code: str) -> ast.stmt:
    return ast.copy_location(ast.parse(code).body[0], node)


class _Adapter(ast.NodeTransformer):
    """Points imports at the shims, and respells a few everyday idioms that the sandbox lacks."""

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
        module = node.module or ""
        if module in TYPING_MODULES:
            names = [ast.unparse(alias) for alias in node.names if alias.name not in TYPED_DICT_NAMES]
            return _in_place_of(node, f"from typing import {', '.join(names)}" if names else "pass")
        if module == "__future__":
            return _in_place_of(node, "pass")
        if module.partition(".")[0] not in SHIMMED_PACKAGES:
            return node
        for alias in node.names:
            if alias.name not in SHIMMED_NAMES or alias.asname:
                detail = f"from {module} import {ast.unparse(alias)}"
                raise CodeProblem("unsupported", "lacks_import", node.lineno, detail=detail)
        return _in_place_of(node, "pass")

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        if node.name in ("NotFound", "Denied"):
            return _in_place_of(node, "pass")
        if [ast.unparse(base) for base in node.bases] == ["TypedDict"]:
            return _in_place_of(node, f"{node.name} = dict")
        return self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        if decorator := tool_decorator(node):
            # A function in the sandbox knows neither its name nor its docstring.
            named = decorator.args[:1] if isinstance(decorator, ast.Call) else []
            facts = [*(named or [ast.Constant(node.name)]), ast.Constant(ast.get_docstring(node) or "")]
            node.decorator_list[node.decorator_list.index(decorator)] = ast.Call(ast.Name("_tool"), facts, [])
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node:
            case ast.Call(func=ast.Name("next"), args=[ast.GeneratorExp(), *_]):
                node.func = ast.Name("_first")
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if node.attr == "__class__" and isinstance(node.ctx, ast.Load):
            return ast.Call(ast.Name("type"), [node.value], [])
        return node
