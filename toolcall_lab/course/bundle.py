"""Gathering definitions from the project's files into one, with only what they use."""

import ast
import symtable
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import PackageNotFoundError, version

from toolcall_lab.course.listings import defined_names, text_of
from toolcall_lab.paths import source_file

OWN_PACKAGES = ("tools", "toolcall_lab")
NEEDED_BY = {"langchain.mcp": "fastmcp"}  # What a module's own package does not install.
LINE_WIDTH = 110


class Bundle:
    def __init__(self, path: str, *names: str, moved: Mapping[str, str] | None = None) -> None:
        """A module in `moved` is not copied in, but imported under its new name."""
        self._kept: dict[str, set[ast.stmt]] = {}
        self._imports: dict[str, set[str]] = {}  # "" holds the modules that are imported whole.
        self._path, self._moved = path, moved or {}
        for name in names:
            self._keep(path, name)

    @property
    def packages(self) -> set[str]:
        modules = {*self._imports, *self._imports.get("", ())} - {""}
        extras = {package for module, package in NEEDED_BY.items() if module in modules}
        return {module.partition(".")[0] for module in modules} | extras

    @property
    def code(self) -> str:
        whole = [f"import {module}" for module in sorted(self._imports.get("", ()))]
        partial = [
            _import_line(module, sorted(names)) for module, names in sorted(self._imports.items()) if module
        ]
        code, after_block = "\n".join([*whole, *partial]) + "\n", False
        for path in _in_import_order(self._path):
            for node in sorted(self._kept.get(path, ()), key=lambda node: node.lineno):
                is_block = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
                code += "\n" * (3 if is_block or after_block else 1) + text_of(node, _text(path).splitlines())
                after_block = is_block
        return code.replace("\n" * 4, "\n" * 3) + "\n"

    def _keep(self, path: str, name: str) -> None:
        kept = self._kept.setdefault(path, set())
        for node in parsed(path).body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    if (alias.asname or alias.name.partition(".")[0]) != name:
                        continue
                    module = getattr(node, "module", "")
                    if module not in self._moved and (own := _own_path(node, path)):
                        self._keep(own, alias.name)
                    else:
                        self._imports.setdefault(self._moved.get(module, module), set()).add(
                            ast.unparse(alias)
                        )
            elif name in defined_names(node) and node not in kept:
                kept.add(node)
                for used in _globals_in(symtable.symtable(ast.unparse(node), path, "exec")):
                    self._keep(path, used)


def _import_line(module: str, names: list[str]) -> str:
    line = f"from {module} import {', '.join(names)}"
    return line if len(line) <= LINE_WIDTH else f"from {module} import (\n    {', '.join(names)},\n)"


def pinned(modules: set[str]) -> list[str]:
    packages = sorted(module.replace("_", "-") for module in modules - sys.stdlib_module_names)
    return list(map(_pinned, packages))


def _pinned(package: str) -> str:
    try:
        return f"{package}=={version(package)}"
    except PackageNotFoundError:  # Its module has another name.
        return package


@cache
def parsed(path: str) -> ast.Module:
    return ast.parse(_text(path))


@cache
def _text(path: str) -> str:
    return source_file(path).read_text(encoding="utf-8-sig")


def _globals_in(scope: symtable.SymbolTable) -> Iterator[str]:
    yield from (symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global())
    for inner in scope.get_children():
        yield from _globals_in(inner)


def _own_path(node: ast.stmt, importer: str) -> str | None:
    module = (node.module or "") if isinstance(node, ast.ImportFrom) else ""
    if module == "example":
        return f"{importer.rpartition('/')[0]}/example.py"
    return f"{module.replace('.', '/')}.py" if module.partition(".")[0] in OWN_PACKAGES else None


@cache
def _in_import_order(path: str) -> tuple[str, ...]:
    needed = filter(None, (_own_path(node, path) for node in parsed(path).body))
    return *dict.fromkeys(each for own in needed for each in _in_import_order(own)), path
