"""A lesson's code as one script, put together from the files that the app itself runs."""

import ast
import sys
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version

from toolcall_lab.course.listings import defined_names
from toolcall_lab.paths import DATA, LESSONS, source_file
from toolcall_lab.text import read_yaml

OWN_PACKAGES = ("tools", "toolcall_lab")

HEADER = '''"""{about}

Run it against any server that speaks OpenAI's Chat Completions:

    pip install {requirements}
    export OPENAI_BASE_URL=http://localhost:11434/v1  # Leave this out for OpenAI.
    export OPENAI_API_KEY=unused  # Your key, if the server wants one.
    export MODEL=qwen3:1.7b
    python {slug}.py

The lesson's own code is at the end. This script leaves out Toolcall Lab's
repair of server dialects, so it needs a server that keeps to the format.
It does not stream: LangChain completes streamed arguments that were cut off.
"""'''

SAMPLE_DATA = """SAMPLE_FILES: dict[str, str] = {{
{files}}}
DATA_FOLDER = TemporaryDirectory()
DATA_DIR = Path(DATA_FOLDER.name)
for sample_name, sample_text in SAMPLE_FILES.items():
    (DATA_DIR / sample_name).parent.mkdir(parents=True, exist_ok=True)
    (DATA_DIR / sample_name).write_text(sample_text, encoding="utf-8")"""


@cache
def takeaway_script(slug: str) -> str:
    example = f"lessons/{slug}/example.py"
    paths = list(dict.fromkeys(_with_dependencies(example)))
    imports = [
        node for path in paths for node in _tree(path).body if _is_import(node) and not _own_path(node)
    ]
    if "tools/context.py" in paths:
        imports += ast.parse("from tempfile import TemporaryDirectory").body
    anywhere = [node for path in paths for node in ast.walk(_tree(path)) if isinstance(node, ast.stmt)]
    requirements = _requirements([node for node in anywhere if _is_import(node) and not _own_path(node)])
    header = HEADER.format(about=ast.get_docstring(_tree(example)), requirements=requirements, slug=slug)
    sections = [f"# {f' {path} ':-^70}\n\n{_body(path, slug)}" for path in paths]
    return "\n\n\n".join([f"{header}\n\n{_merged(imports)}", *sections]) + "\n"


@cache
def _tree(path: str) -> ast.Module:
    return ast.parse(source_file(path).read_text(encoding="utf-8"))


def _is_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.Import | ast.ImportFrom)


def _own_path(node: ast.stmt) -> str | None:
    module = (node.module or "") if isinstance(node, ast.ImportFrom) else ""
    return f"{module.replace('.', '/')}.py" if module.partition(".")[0] in OWN_PACKAGES else None


def _with_dependencies(path: str) -> Iterator[str]:
    for node in _tree(path).body:
        if needed := _own_path(node):
            yield from _with_dependencies(needed)
    yield path


def _body(path: str, slug: str) -> str:
    """The file without its docstring and imports."""
    lines, tree = source_file(path).read_text(encoding="utf-8").splitlines(), _tree(path)
    for node in reversed(tree.body):
        span = slice(node.lineno - 1, node.end_lineno)
        if _is_import(node) or (node is tree.body[0] and ast.get_docstring(tree)):
            lines[span] = []
        elif "DATA_DIR" in defined_names(node):
            lines[span] = [_sample_data(slug)]
    return "\n".join(lines).strip()


def _sample_data(slug: str) -> str:
    patterns = read_yaml(LESSONS / slug / "lesson.yaml").get("sample_files", ())
    files = [file for pattern in patterns for file in sorted(DATA.glob(pattern))]
    rows = [
        f"    {file.relative_to(DATA).as_posix()!r}: {file.read_text(encoding='utf-8')!r},\n"
        for file in files
    ]
    return SAMPLE_DATA.format(files="".join(rows))


def _merged(imports: list[ast.stmt]) -> str:
    whole = {ast.unparse(node) for node in imports if isinstance(node, ast.Import)}
    names: dict[str, set[str]] = {}
    for node in imports:
        if isinstance(node, ast.ImportFrom):
            names.setdefault(node.module or "", set()).update(map(ast.unparse, node.names))
    partial = [f"from {module} import {', '.join(sorted(found))}" for module, found in sorted(names.items())]
    return "\n".join([*sorted(whole), *partial])


def _requirements(imports: list[ast.stmt]) -> str:
    modules = {line.split()[1].partition(".")[0] for line in _merged(imports).splitlines()}
    packages = sorted(module.replace("_", "-") for module in modules - sys.stdlib_module_names)
    return " ".join(f"{package}=={version(package)}" for package in packages)
