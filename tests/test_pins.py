"""Whatever the project imports, it pins: a library that comes only with another may change or go."""

import ast
import re
import sys
import tomllib
from functools import cache
from importlib.metadata import distributions

import pytest

from toolcall_lab.paths import APP_ROOT

PROJECT = tomllib.loads((APP_ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
DEV = PROJECT["optional-dependencies"].pop("dev")
FOR_USERS = (APP_ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
FOR_USERS += [line for lines in PROJECT["optional-dependencies"].values() for line in lines]
WRITTEN_BY_NEW = "loops", "order_tools"  # Beside the starter agent.
BASELINES = ("llmock",)  # A benchmark runs it in a Python of its own.


def normal(name):
    return re.sub(r"[-_.]+", "-", name).lower()


@cache
def providers():
    """The library behind each module. One top-level name may have several, as `langgraph` does."""
    found = {}
    for library in distributions():
        name = normal(library.name)
        for path in re.findall(
            r"(?m)^([\w/]+?)(?:/__init__)?\.(?:py|[\w.-]*so|[\w.-]*pyd),", library.read_text("RECORD") or ""
        ):
            found[path.replace("/", ".")] = name
    return found


def library_of(module):
    """An extra that is not installed goes by its module's name."""
    while module not in providers() and "." in module:
        module = module.rpartition(".")[0]
    return providers().get(module, normal(module))


def outside_imports(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not node.level):
            for alias in node.names:
                module = f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
                top = module.partition(".")[0]
                ours = [APP_ROOT / top, APP_ROOT / f"{top}.py", file.with_name(f"{top}.py")]
                if top not in {*sys.stdlib_module_names, *WRITTEN_BY_NEW, *BASELINES} and not any(
                    path.exists() for path in ours
                ):
                    yield module


@pytest.mark.parametrize(
    ("folders", "requirements"),
    [
        pytest.param(["toolcall_lab", "tools", "pages", "lessons", "data"], FOR_USERS, id="users"),
        pytest.param(["tests", "scripts", "benchmarks"], FOR_USERS + DEV, id="developers"),
    ],
)
def test_every_library_that_is_imported_is_pinned(folders, requirements):
    files = [*APP_ROOT.glob("*.py"), *(file for name in folders for file in (APP_ROOT / name).rglob("*.py"))]
    if requirements is FOR_USERS:  # A starter's own tests run wherever the learner has pytest.
        files = [file for file in files if not file.name.startswith("test_")]
    used = {library_of(module): file for file in files for module in outside_imports(file)}
    pinned = {normal(pin[1]) for line in requirements if (pin := re.match(r"([\w.-]+)(\[.*\])?==", line))}
    assert {"streamlit", "langgraph-checkpoint"} <= used.keys()
    assert [f"{library} in {file}" for library, file in used.items() if library not in pinned] == []
