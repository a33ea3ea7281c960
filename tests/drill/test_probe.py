"""The probe counts each entry into the tool, and changes nothing else. TEST_PYTHONS names further Pythons."""

import json
import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from toolcall_lab.watch.sightings import Sightings

PYTHONS = [sys.executable, *filter(None, os.environ.get("TEST_PYTHONS", "").split(os.pathsep))]
PROGRAM = """
import asyncio, functools, json, multiprocessing, socket, subprocess, sys, threading
from concurrent.futures import ThreadPoolExecutor

def note(n):
    with open("own.log", "a") as log:
        print(n, file=log)

def find(n, *rest, **more):
    note(n)

plain = find

async def find(n):
    note(n)
    await asyncio.sleep(0)
    await asyncio.sleep(0)

awaited = find

def find(n):
    note(n)
    yield 1
    yield 2

generator = find

class Tool:
    def __init__(self, name):
        self.name = name
    def _run(self, n):
        return self.name == "find" and note(n)

def wrapped(n):
    def find(n):
        plain(n)
    find(n)

def in_child(n):
    plain(n)

def in_process(kind, n):
    child = multiprocessing.get_context(kind).Process(target=in_child, args=[n])
    child.start()
    child.join()

WAYS = {
    "plain": plain,
    "awaited": lambda n: asyncio.run(awaited(n)),
    "generator": lambda n: list(generator(n)),
    "pool": lambda n: pool.submit(plain, n).result(),
    "method": Tool("find")._run,
    "another tool": Tool("other")._run,
    "wrapped": wrapped,
    "spawn": functools.partial(in_process, "spawn"),
    "bare environment": lambda n: subprocess.run(
        [sys.executable, "-c", f"import program; program.plain({n})"], env={}
    ),
}

if __name__ == "__main__":
    if "traced" in sys.argv:
        sys.settrace(lambda *_: None)
        threading.settrace(lambda *_: None)
    tracer, pool = sys.gettrace(), ThreadPoolExecutor(1)
    with socket.create_server(("127.0.0.1", 0)) as server:
        pool.submit(socket.create_connection, server.getsockname()).result().close()
    for n, way in enumerate(json.loads(sys.argv[1])):
        WAYS[way](n)
    assert tracer in (None, sys.gettrace())
    print([folder for folder in sys.path if folder.endswith("probe")], getattr(sys, "customised", False))
"""
WRAP = "def wrap(f):\n    def wrapper(**given): return f(**given)\n    return wrapper"
WAYS = [
    "plain",
    "awaited",
    "generator",
    "pool",
    "method",
    "another tool",
    "wrapped",
    "spawn",
    "bare environment",
]


def run(python, folder, program, *arguments, wide=False, order=None):
    (folder / "program.py").write_text(program)
    sightings = Sightings(folder)
    if order is not None:
        sightings.order(order)
    variables = os.environ | sightings.variables("find", wide=wide)
    done = subprocess.run(
        [python, "program.py", *arguments], cwd=folder, env=variables, capture_output=True, text=True
    )
    return done, sightings.entries()


@pytest.mark.parametrize("python", PYTHONS)
def test_the_probe_agrees_with_the_tools_own_log(python, tmp_path_factory):
    @settings(max_examples=8, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
    @given(st.permutations(WAYS), st.integers(3, len(WAYS)), st.booleans(), st.booleans())
    def agrees(ways, count, traced, wide):
        folder = tmp_path_factory.mktemp("probe")
        done, entries = run(
            python, folder, PROGRAM, json.dumps(ways[:count]), *["traced"] * traced, wide=wide
        )
        assert (done.returncode, done.stdout, done.stderr) == (0, "[] False\n", "")
        seen = [json.loads(entry.arguments)["n"] for entry in entries]
        assert seen == [int(line) for line in (folder / "own.log").read_text().split()]

    agrees()


@pytest.mark.parametrize("python", PYTHONS)
def test_the_users_own_sitecustomize_still_runs(python, tmp_path, monkeypatch):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "sitecustomize.py").write_text("import sys; sys.customised = True")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "own"))
    done, entries = run(python, tmp_path, PROGRAM, '["plain"]')
    assert (done.stdout, len(entries)) == ("[] True\n", 1)


@pytest.mark.parametrize("python", PYTHONS)
def test_a_tool_that_is_made_to_raise_does_not_run(python, tmp_path):
    done, [entry] = run(python, tmp_path, PROGRAM, '["plain"]', order="raise")
    assert entry.raised and "RuntimeError: The drill" in done.stderr
    assert not (tmp_path / "own.log").exists()


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize(
    ("registry", "count"),
    [
        ("tools = {'find': search}", 1),
        ("tool = types.SimpleNamespace(name='find', func=search)", 1),
        ("tool = type('T', (), {'__wrapped__': property(lambda _: search)})(); tool.name = 'find'", 1),
        ("tools = {'find': wrap(search)}", 1),
        ("Tool = type('Tool', (), {'name': 'find', 'execute': search})", 1),
        ("tools, checks = {'find': search}, {'find': check}", 0),
        ("tools = {'find': lambda given: search(given)}", 0),
    ],
)
def test_a_function_of_another_name_counts_only_where_nothing_else_could_be_meant(
    python, tmp_path, registry, count
):
    program = f"import types\n{WRAP}\ndef check(q): pass\ndef search(q): pass\n{registry}\n"
    program += "check(1)\nsearch(object())"
    _, entries = run(python, tmp_path, program, wide=True, order="")
    assert [entry.arguments for entry in entries] == ['{"q": "<object>"}'] * count
