"""The code on screen is read from the files that run."""

import ast
from functools import cache
from textwrap import dedent

from toolcall_lab.paths import source_file


def full_path(path: str, lesson: str | None = None) -> str:
    if path == "example.py":
        return f"lessons/{lesson}/example.py"
    return f"toolcall_lab/{path}" if path.startswith("loops/") else path


@cache
def listing(path: str, *names: str) -> str:
    """The named definitions, such as `State` or `ManualLoop.route`, with the comments above them."""
    source = source_file(path).read_text(encoding="utf-8-sig")
    lines, module = source.splitlines(), ast.parse(source)
    return "\n\n".join(text_of(_find(module, name, path), lines) for name in names)


def _find(scope: ast.Module | ast.ClassDef, dotted: str, path: str) -> ast.stmt:
    name, _, rest = dotted.partition(".")
    for node in scope.body:
        if name in defined_names(node):
            return _find(node, rest, path) if rest and isinstance(node, ast.ClassDef) else node
    raise LookupError(f"{path} does not define {name}.")


def defined_names(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return [node.name]
    targets = node.targets if isinstance(node, ast.Assign) else [getattr(node, "target", None)]
    return [target.id for target in targets if isinstance(target, ast.Name)]


def text_of(node: ast.stmt, lines: list[str]) -> str:
    start = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])]) - 1
    while start and lines[start - 1].lstrip().startswith("#"):
        start -= 1
    return dedent("\n".join(lines[start : node.end_lineno]))
