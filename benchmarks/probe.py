"""What the probe costs a watched program, as a ratio to the same work without it. Name more Pythons."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from toolcall_lab.trace.events import ToolSchema
from toolcall_lab.watch.sightings import Sightings

PROGRAM = """
import ast, inspect, socket, time

def find(n):
    return sum(range(20_000))

def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)

with socket.create_server(("127.0.0.1", 0)) as server:
    socket.create_connection(server.getsockname()).close()
tree = ast.parse(inspect.getsource(ast))
for work in (lambda: ast.unparse(tree), lambda: fib(24), lambda: list(map(find, range(50)))):
    start = time.process_time()
    for _ in range(3):
        work()
    print(time.process_time() - start)
"""
WORK = "library code", "own tiny functions", "a short tool"


def seconds(python: str, folder: str, variables: dict[str, str]) -> list[float]:
    env = os.environ | variables
    return list(map(float, subprocess.check_output([python, "program.py"], cwd=folder, env=env).split()))


def main() -> None:
    for python in [sys.executable, *sys.argv[1:]]:
        with TemporaryDirectory() as folder:
            Path(folder, "program.py").write_text(PROGRAM, encoding="utf-8")
            sightings = Sightings(Path(folder))
            sightings.tell([ToolSchema("find", "", {"properties": {"n": {}}})])
            rows = zip(WORK, *(seconds(python, folder, v) for v in ({}, sightings.variables())), strict=True)
            print(python, *(f"{name}: {probed / plain:.2f}x" for name, plain, probed in rows), sep="\n  ")


if __name__ == "__main__":
    main()
