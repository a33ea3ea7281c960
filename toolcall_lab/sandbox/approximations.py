"""Python that the sandbox runs, but not quite as Python does. Code that holds any is never called wrong."""

import ast
from collections.abc import Iterator

from langchain_core.messages import AIMessage, ToolMessage

from toolcall_lab.sandbox.idioms import EXCEPTIONS, can_be_lazy
from toolcall_lab.sandbox.imports import shim_text
from toolcall_lab.sandbox.problem import CodeProblem
from toolcall_lab.sandbox.trees import decorated, last_name

EXACT_DUNDERS = {
    f"__{name}__"
    for name in "init post_init name class str repr eq hash call enter exit iter next contains".split()  # noqa: SIM905
}
LOOSE_NAMES = {"ClassVar", "OrderedDict", "SimpleNamespace", "asdict", "classmethod", "issubclass"}
LOOSE_ATTRIBUTES = {"setter", "deleter"}
MESSAGES_HAVE = {name for kind in (AIMessage, ToolMessage) for name in (*dir(kind), *kind.model_fields)}


def first_approximation(tree: ast.Module) -> CodeProblem | None:
    own = decorated(tree, "property"), decorated(tree, "tool")
    found = (
        (getattr(node, "lineno", 0), what) for node in ast.walk(tree) for what in _loose(node, *own) if what
    )
    line, what = min(found, default=(0, ""))
    return CodeProblem("unsupported", "approximates", line, detail=what) if what else None


def _loose(node: ast.AST, properties: set[str], tools: set[str]) -> Iterator[str]:
    match node:
        case ast.Yield() | ast.YieldFrom():
            yield "yield"  # It runs to its end at once.
        case ast.GeneratorExp() if not can_be_lazy(node):
            yield ast.unparse(node)
        case ast.Attribute(_, "content", ast.Store()):
            yield ".content ="  # The message's text does not follow.
        case ast.Attribute(ast.Name(name), "invoke" | "ainvoke") if name in tools:
            yield f"{name}.invoke"  # Nothing checks or converts its arguments.
        case ast.Name(name) | ast.Attribute(_, name) | ast.FunctionDef(name) | ast.alias(name, str()):
            is_special = name.startswith("__") and name.endswith("__") and name not in EXACT_DUNDERS
            is_loose = name in LOOSE_NAMES or (isinstance(node, ast.Attribute) and name in LOOSE_ATTRIBUTES)
            yield name if is_special or is_loose else ""
        case ast.Delete(targets):
            yield from ("del" for each in targets if not isinstance(each, ast.Subscript) or _has_step(each))
        case ast.ExceptHandler(_, str(name)):  # An exception's arguments become one string.
            yield from (f"{name}.args" for each in ast.walk(node) if _is_attribute(each, name, "args"))
        case ast.ClassDef(_, [base, *_], body=body) if last_name(base) in EXCEPTIONS:
            starts = [each for each in body if getattr(each, "name", "") == "__init__"]
            yield from ("__init__" for each in starts if ".__init__(" not in ast.unparse(each))
        case ast.Call(ast.Attribute(_, "text")):
            yield ".text()"
        case ast.Call(ast.Name("getattr" | "hasattr"), [_, ast.Constant(str(name)), *_]):
            is_left_out = (
                name in MESSAGES_HAVE and f".{name}" not in shim_text("langchain") and name != "type"
            )
            yield name if is_left_out or name in properties else ""


def _has_step(target: ast.Subscript) -> bool:
    return isinstance(target.slice, ast.Slice) and target.slice.step is not None


def _is_attribute(node: ast.AST, owner: str, name: str) -> bool:
    return isinstance(node, ast.Attribute) and node.attr == name and last_name(node.value) == owner
