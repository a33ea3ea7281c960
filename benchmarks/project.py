"""The lesson page's drill against `drill --call` on the same loop: `python -m benchmarks.project`."""

import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from timeit import timeit

from benchmarks.common import report
from benchmarks.drill import ROUNDS, seconds
from toolcall_lab.course.project import FIRST_ATTEMPT, whole_loop
from toolcall_lab.drill.sandboxed import TOOL, drill_loop

SLUG = "your-own-agent"
ONCE = """
from langchain_openai import ChatOpenAI
def once(question): return ask(ChatOpenAI(model="script", streaming=True), question)
"""


def main() -> None:
    lab = [sys.executable, "-m", "toolcall_lab"]
    drill = [*lab, "drill", f"--tool={TOOL}", "--call=loop:once", f"--python={sys.executable}"]
    with TemporaryDirectory() as folder:
        seconds([*lab, "new", ".", f"--lesson={SLUG}"], folder, 0)
        for what, file, status in ("The first attempt", FIRST_ATTEMPT, 1), ("The solution", "step_3.py", 0):
            Path(folder, "loop.py").write_text((code := whole_loop(SLUG, file)) + ONCE, encoding="utf-8")
            in_page = partial(drill_loop, code, "en")
            rounds = [(timeit(in_page, number=1), seconds(drill, folder, status)) for _ in range(ROUNDS)]
            ours, base = map(median, zip(*rounds, strict=True))
            report(what, ours, base, "s")


if __name__ == "__main__":
    main()
