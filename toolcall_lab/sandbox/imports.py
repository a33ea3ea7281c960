"""Pointing a program's imports at the sandbox's own modules, or at stand-ins for them."""

import ast
import builtins
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path

from toolcall_lab.sandbox.problem import CodeProblem
from toolcall_lab.sandbox.trees import dotted_name, expression, statements

CORE = f"{__package__}.shims.core"
# The server imports these to see what they really hold, so no learner's word may be added to them.
STAND_INS = {
    "langchain": (
        *("langchain.messages", "langchain.tools", "langchain_core.messages", "langchain_core.messages.ai"),
        *("langchain_core.messages.tool", "langchain_core.messages.utils", "langchain_core.tools"),
        *("langchain_core.runnables", "langgraph.constants", "langgraph.graph", "langgraph.graph.message"),
        *("langgraph.prebuilt", "pydantic", "pydantic_core", "tools.errors"),
    ),
    "logs": ("logging", "pprint", "traceback", "warnings"),
    "project": (*("langchain.chat_models", "langchain_core.language_models", "openai", "order_tools"),),
    "standard": (
        *("abc", "asyncio", "collections", "contextlib", "dataclasses", "enum", "functools", "operator"),
        *("concurrent.futures", "string", "sys", "threading", "types", "typing", "typing_extensions", "uuid"),
    ),
}
SHIM_OF = {module: shim for shim, modules in STAND_INS.items() for module in modules}
REAL_NAMES = {"order_tools": "tools.pocket"}  # `toolcall-lab new` makes the one from the other.
NATIVE = {
    *("asyncio", "base64", "binascii", "bisect", "collections", "copy", "dataclasses", "datetime", "decimal"),
    *("functools", "hashlib", "itertools", "json", "math", "os", "pathlib", "random", "re", "statistics"),
    *("sys", "time", "typing", "unicodedata"),
}


@cache
def shim_text(name: str) -> str:
    return (Path(__file__).with_name("shims") / f"{name}.py").read_text(encoding="utf-8")


@cache
def exports(shim: str) -> list[str]:
    body = ast.parse(shim_text(shim)).body
    names = [
        node.name for node in body if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
    ]
    assigned = [target for node in body if isinstance(node, ast.Assign) for target in node.targets]
    names += [node.id for target in assigned for node in ast.walk(target) if isinstance(node, ast.Name)]
    return [name for name in names if not name.startswith("_")]


def check_hints(tree: ast.Module) -> None:
    """The sandbox never looks at a signature's hints, but Python does."""
    bound = {*vars(builtins)}
    for node in ast.walk(tree):
        match node:
            case ast.alias("*" | "annotations"):
                return
            case ast.alias(name, alias):
                bound.add(alias or name.partition(".")[0])
            case ast.Name(name, ast.Store()) | ast.ClassDef(name) | ast.FunctionDef(name):
                bound.add(name)
    hints = (
        getattr(node, "annotation" if isinstance(node, ast.arg) else "returns", None)
        for node in ast.walk(tree)
    )
    for node in (node for hint in hints if hint for node in ast.walk(hint)):
        if isinstance(node, ast.Name) and node.id not in bound:
            message = f"name {node.id!r} is not defined"
            raise CodeProblem("error", "raised", node.lineno, error="NameError", message=message)


class Imports(ast.NodeTransformer):
    """An import that only hints use is dropped, whatever it names. `shims` collects those that are needed."""

    def __init__(self, tree: ast.Module, also_used: frozenset[str] = frozenset()) -> None:
        self.shims: set[str] = set()
        self._used = {node.id for node in _evaluated(tree) if isinstance(node, ast.Name)} | also_used
        for alias in reversed([node for node in tree.body if _type_alias(node)]):
            if _type_alias(alias) in self._used:
                self._used |= {node.id for node in ast.walk(alias) if isinstance(node, ast.Name)}
        self._modules: dict[str, str] = {}  # By the name that the program calls each.

    def visit_Module(self, node: ast.Module) -> ast.AST:
        node.body = [each for each in node.body if _type_alias(each) in ("", *self._used)]
        # A function may use a module that is imported below it.
        for each in ast.walk(node):
            if isinstance(each, ast.Import):
                self._modules |= {alias.asname or alias.name: alias.name for alias in each.names}
            elif isinstance(each, ast.ImportFrom):
                named = {alias.asname or alias.name: f"{each.module}.{alias.name}" for alias in each.names}
                self._modules |= {name: module for name, module in named.items() if module in SHIM_OF}
        return self.generic_visit(node)

    def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
        used = [alias for alias in node.names if (alias.asname or alias.name.partition(".")[0]) in self._used]
        kept = [ast.unparse(alias) for alias in used if alias.name in NATIVE or alias.name not in SHIM_OF]
        return statements(f"import {', '.join(kept)}" if kept else "pass", node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        module, lines = node.module or "", ["pass"]
        names = {alias.asname or alias.name: alias.name for alias in node.names}
        if "*" in names and module in SHIM_OF:
            names = {name: name for name in self._used if hasattr(_real(module), name)}
        for local, name in names.items():
            if local in self._modules or module == CORE:
                continue
            stand_in = self._stand_in(module, name, node)
            if local in self._used or name == "*":
                source = "typing" if module == "typing_extensions" else module
                if source in SHIM_OF.keys() - NATIVE and not stand_in:
                    raise CodeProblem("unsupported", "lacks_import", node.lineno, detail=f"{module}.{name}")
                lines.append(
                    f"{local} = {stand_in}"
                    if stand_in
                    else f"from {source} import {name} as {local}".removesuffix(" as *")
                )
        return statements("\n".join(lines), node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if module := self._modules.get(dotted_name(node.value)):
            if stand_in := self._stand_in(module, node.attr, node):
                return expression(stand_in, node)
            if module in SHIM_OF and module not in NATIVE:
                raise CodeProblem("unsupported", "lacks_import", node.lineno, detail=f"{module}.{node.attr}")
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.annotation = ast.Constant(None)  # A dataclass still needs one to be there.
        return self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    visit_AsyncFunctionDef = visit_FunctionDef

    def _stand_in(self, module: str, name: str, at: ast.stmt | ast.expr) -> str | None:
        if not (shim := SHIM_OF.get(module)):
            return None
        if not hasattr(_real(module), name):
            message = f"cannot import name {name!r} from {module!r}"
            raise CodeProblem("error", "raised", at.lineno, error="ImportError", message=message)
        if name not in exports(shim):
            return None
        self.shims |= {shim, "langchain"} if shim == "project" else {shim}
        return f"_{shim}[{name!r}]"


def _real(module: str) -> object:
    return import_module(REAL_NAMES.get(module, module))


def _type_alias(node: ast.AST) -> str:
    match node:
        case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value) if name[
            0
        ].isupper():
            is_type = isinstance(value, ast.Subscript) or (
                isinstance(value, ast.BinOp) and isinstance(value.op, ast.BitOr)
            )
            is_made = isinstance(value, ast.Call) and dotted_name(value.func).rpartition(".")[2] in (
                "TypeVar",
                "conint",
            )
            return name if is_type or is_made else ""
    return ""


def _evaluated(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    for name, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            is_alias = isinstance(node, ast.Module) and isinstance(child, ast.AST) and _type_alias(child)
            if isinstance(child, ast.AST) and name not in ("annotation", "returns") and not is_alias:
                yield from _evaluated(child)
