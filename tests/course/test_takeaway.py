"""Each lesson's script runs by itself, with nothing of this project importable."""

import ast
import os
import subprocess
import sys
from collections import Counter

import pytest

from tests.support.model_server import ModelServer, reply_to, stand_in
from toolcall_lab.course.lessons import load_lessons
from toolcall_lab.course.listings import defined_names
from toolcall_lab.course.takeaway import takeaway_name, takeaway_script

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


@pytest.mark.parametrize("slug", SLUGS)
def test_script_is_short_enough_to_read(slug):
    lines = takeaway_script(slug).splitlines()
    assert len(lines) <= (165 if SLUGS.index(slug) < 6 else 200)
    assert max(map(len, lines)) <= 110


def test_the_mcp_script_asks_for_fastmcp_and_has_no_modules_name():
    assert " fastmcp==" in takeaway_script("mcp")
    assert not takeaway_name("mcp").removesuffix(".py").isidentifier()


def play(slug, handler, monkeypatch, capsys):
    """Returns the results that the script sent back."""
    with ModelServer(handler) as server:
        for name, value in {"OPENAI_BASE_URL": server.url, "OPENAI_API_KEY": "unused", "MODEL": "m"}.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr("builtins.input", lambda _: "y")
        exec(takeaway_script(slug), {"__name__": "__main__"})
    assert capsys.readouterr().out.strip()
    return [m["content"] for sent in server.requests for m in sent.body["messages"] if m["role"] == "tool"]


def asking_for(name, arguments):
    def handler(body):
        is_first = body.get("tools") and body["messages"][-1]["role"] == "user"
        return reply_to(body, calls=[(name, arguments)]) if is_first else stand_in(body)

    return handler


@pytest.mark.parametrize("slug", SLUGS)
def test_script_survives_an_unknown_tool_and_an_unknown_order(slug, monkeypatch, capsys):
    results = play(slug, asking_for("delete_order", {"order_id": "ORD-1002"}), monkeypatch, capsys)
    assert all("no such tool" in result or "not a valid tool" in result or not result for result in results)
    assert results or slug in ("define-a-tool", "bind-tools")  # These two send no result back.
    results = play(slug, asking_for("lookup_order_status", {"order_id": "ORD-9999"}), monkeypatch, capsys)
    assert all(
        "no order ORD-9999" in r or "no such tool" in r or slug in ("tool-errors", "trust") for r in results
    )


@pytest.mark.slow
@pytest.mark.parametrize("slug", SLUGS)
def test_script_runs_against_a_server(slug, tmp_path):
    script = tmp_path / takeaway_name(slug)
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
    assert "NameError" not in done.stdout + done.stderr
