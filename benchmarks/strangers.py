"""An open course with 100 learners, beside 5,000 passing visits: `python -m benchmarks.strangers`."""

import asyncio
import random
import time
from pathlib import Path
from typing import Any

import psutil

from benchmarks.client import Tab
from benchmarks.common import lab, p95, report
from benchmarks.load import LEARNERS, LESSON, Learner, open_whole_lesson, within
from toolcall_lab.course.lessons import load_lessons

VISITS, AT_ONCE = 5_000, 4
LINK_SHARE = 0.2  # Of the visits, those that follow a link to a run.
PRESS_EVERY_SECONDS = 60


async def opened(app: Any) -> Tab:
    tab = Tab(app.url)
    await tab.connect()
    return tab


async def pass_by(app: Any, count: int, dice: random.Random) -> None:
    """The costliest kind of crawler: it runs the page's scripts, and keeps no cookie."""
    lessons = load_lessons("en")
    for _ in range(count):
        slug, tab = dice.choice([*lessons]), await opened(app)
        follows = dice.random() < LINK_SHARE
        await tab.open(slug, f"lang=en&scenario={lessons[slug].scenarios[0]}" if follows else "lang=en")
        await tab.close()


async def keep_pressing(learners: list[Learner], crowd: asyncio.Future[Any]) -> list[tuple[float, float]]:
    times = []
    while not crowd.done():
        times += await within(PRESS_EVERY_SECONDS, [each.run for each in learners])
    return times


def footprint(app: Any) -> tuple[float, float]:
    on_disk = sum(file.stat().st_size for file in Path(app.log).parent.rglob("*") if file.is_file())
    return psutil.Process(app.pid).memory_info().rss / 1e6, on_disk / 1e6


async def main() -> None:
    with lab("--public-url", "http://localhost") as app:
        learners = [Learner(await opened(app), number) for number in range(LEARNERS)]
        for learner in learners:
            await learner.tab.open_feed()
            await open_whole_lesson(learner.tab, LESSON)
            await learner.choose_another_order()
        await pass_by(app, 200, random.Random(0))  # Loads every lesson's libraries.
        alone = await within(PRESS_EVERY_SECONDS / 3, [each.run for each in learners])
        first_runs, before, began = [each.tab.query for each in learners], footprint(app), time.monotonic()
        crowd = asyncio.gather(*(pass_by(app, VISITS // AT_ONCE, random.Random(n)) for n in range(AT_ONCE)))
        beside = await keep_pressing(learners[::2], crowd)  # The other half only reads.
        await crowd
        print(f"{VISITS} visits within {time.monotonic() - began:.0f} s")
        for learner, query in zip(learners, first_runs, strict=True):
            await learner.tab.close()
            await learner.tab.connect()
            await learner.tab.open(LESSON, query)
            assert "ending answered" in learner.tab.html, "A learner's run was pushed out."
        for at, what in enumerate(["p95 to the first row", "p95 to the end"]):
            report(what, p95([each[at] for each in beside]), p95([each[at] for each in alone]), "s")
        for what, now, then in zip(["Memory", "On disk"], footprint(app), before, strict=True):
            report(what, now, then, "MB")


if __name__ == "__main__":
    asyncio.run(main())
