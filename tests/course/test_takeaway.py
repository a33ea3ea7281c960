"""Each lesson's script runs by itself, with nothing of this project importable."""

import ast
import os
import subprocess
import sys
from collections import Counter

import pytest

from tests.support.model_server import ModelServer
from toolcall_lab.course.lessons import load_lessons
from toolcall_lab.course.listings import defined_names
from toolcall_lab.course.takeaway import takeaway_script

SLUGS = list(load_lessons("en"))


@pytest.mark.parametrize("slug", SLUGS)
def test_script_imports_nothing_of_ours_and_defines_each_name_once(slug):
    tree = ast.parse(takeaway_script(slug))
    imported = [node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    imported += [name.name for node in ast.walk(tree) if isinstance(node, ast.Import) for name in node.names]
    assert not [name for name in imported if name.partition(".")[0] in ("tools", "toolcall_lab", "lessons")]
    names = Counter(
        name for node in tree.body if not isinstance(node, ast.For) for name in defined_names(node)
    )
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.slow
@pytest.mark.parametrize("slug", SLUGS)
def test_script_runs_against_a_server(slug, tmp_path):
    script = tmp_path / f"{slug}.py"
    script.write_text(takeaway_script(slug), encoding="utf-8")
    with ModelServer() as server:
        settings = {"OPENAI_BASE_URL": server.url, "OPENAI_API_KEY": "unused", "MODEL": "stand-in"}
        done = subprocess.run(
            [sys.executable, script],
            cwd=tmp_path,
            env=os.environ | settings,
            input="y\n" * 5,
            capture_output=True,
            text=True,
            timeout=120,
        )
    assert done.returncode == 0, done.stderr
    assert server.requests
    assert done.stdout.strip()
    assert "FileNotFoundError" not in done.stdout + done.stderr, (
        "Name the file under sample_files in lesson.yaml."
    )
