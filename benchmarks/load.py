"""A class on one process: `python -m benchmarks.load [rerun] [burst] [memory] [full]`."""

import asyncio
import random
import re
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from statistics import median
from typing import Any
from urllib.parse import urlsplit

import psutil

from benchmarks.client import Tab
from benchmarks.common import baseline, cpu_milliseconds, lab, p95, report
from tests.support.classes import CLASS, printed
from toolcall_lab.course.lessons import load_lessons
from toolcall_lab.course.scenarios import load_scenario
from toolcall_lab.ui.pages.classroom import news

LEARNERS, FULL_CLASS = 100, 300
LESSON, SCENARIO, RUN_BOX = "why-tools", "order-status", "order-status-1"
ORDERS = load_scenario(SCENARIO, "en").slots["order_id"]
BURST_SECONDS = [20, 0]  # Within which everybody presses Run.
MEASURES = [
    ("p95 to the first row", "s"),
    ("p95 to the end", "s"),
    ("p95 wait beyond a lone run", "s"),
    ("CPU for one press", "ms"),
]
ROUNDS = 3
RERUNS = 15
MEMORY_ROUNDS = 20
POLL_SECONDS = 3

Times = tuple[float, float]  # Seconds to the first row, and to the end of the run.


@dataclass
class Learner:
    tab: Tab
    turn: int  # Neighbours start at different numbers, so they ask about different orders.

    @property
    def order(self) -> str:
        return ORDERS[self.turn % len(ORDERS)]

    async def choose_another_order(self) -> None:
        self.turn += 1
        self.tab.set(f"slot-run-{RUN_BOX}-order_id", self.order)
        await self.tab.rerun()

    async def run(self) -> Times:
        """Press Run, and check that the run that comes back is whole, new and this learner's."""
        to_first, to_last, first_rows = await self.tab.run(SCENARIO)
        assert self.order in first_rows, "The first rows were another run's."
        panel = next(body for each in self.tab.elements.values() if "card user" in (body := each.html.body))
        assert "ending answered" in panel and panel.count('class="card ') == 5, "A run was lost."
        assert set(re.findall(r"ORD-\d+", panel)) == {self.order}, "Two runs were mixed up."
        return to_first, to_last


async def join(app: Any, number: int) -> Tab:
    tab = Tab(app.url)
    await tab.connect()
    await tab.open_feed()
    await tab.open("class", urlsplit(printed(app, "Join link")).query)
    tab.set("class-nickname", f"Learner {number}")
    await tab.press("class-join-button")
    assert f"Learner {number}" in tab.html
    return tab


async def open_whole_lesson(tab: Tab, slug: str) -> None:
    """With every block drawn and a run in the panel, which is when a rerun costs most."""
    await tab.open(slug, f"lang=en&scenario={load_lessons('en')[slug].scenarios[0]}")
    if tab.has("show-rest"):
        await tab.press("show-rest")
    assert tab.has("takeaway")


async def poll(tab: Tab) -> None:
    """What a member's page does in the background."""
    host, port = tab.address.split(":")
    request = f"GET {news.PATH}?page={LESSON} HTTP/1.1\r\nHost: {tab.address}\r\nCookie: {tab.cookie}\r\n\r\n"
    while True:  # The server closes a connection that has been idle, and a browser then opens another.
        reader, writer = await asyncio.open_connection(host, port)
        with closing(writer), suppress(ConnectionError):
            writer.write(request.encode())
            while await reader.read(4096):
                await asyncio.sleep(POLL_SECONDS * random.uniform(0.9, 1.1))
                writer.write(request.encode())


async def floor_tab(plain: Any) -> Tab:
    tab = Tab(plain.url)
    await tab.connect()
    await tab.open("", "kind=floor")
    return tab


async def rerun_milliseconds(app: Any, tab: Tab) -> float:
    before = cpu_milliseconds(app)
    for _ in range(RERUNS):
        await tab.rerun()
    return (cpu_milliseconds(app) - before) / RERUNS


async def within(seconds: float, presses: Sequence[Callable[[], Awaitable[Times]]]) -> list[Times]:
    moments = random.Random(0)

    async def later(wait: float, press: Callable[[], Awaitable[Times]]) -> Times:
        await asyncio.sleep(wait)
        return await press()

    return await asyncio.gather(*(later(moments.uniform(0, seconds), press) for press in presses))


async def measure_reruns(app: Any, plain: Any) -> None:
    tab, floor = await join(app, FULL_CLASS), await floor_tab(plain)
    for slug in load_lessons("en"):
        await open_whole_lesson(tab, slug)
        rounds = [
            (await rerun_milliseconds(app, tab), await rerun_milliseconds(plain, floor)) for _ in range(7)
        ]
        ours, base = map(median, zip(*rounds, strict=True))
        report(f"CPU for one rerun of {slug}", ours, base, "ms")
    await tab.close()


async def press_tutorial(tab: Tab) -> Times:
    began = time.monotonic()
    first_row = await tab.press("run-0", lambda element: element.text.body.startswith("user:"))
    assert any("I looked it up" in each.text.body for each in tab.elements.values()), "A run was lost."
    return first_row, time.monotonic() - began


async def burst(
    server: Any, seconds: float, presses: Sequence[Callable[[], Awaitable[Times]]]
) -> list[float]:
    _, alone = await presses[0]()
    before = cpu_milliseconds(server)
    first_rows, ends = zip(*await within(seconds, presses), strict=True)
    wait = max(p95(ends) - alone, 0.001)
    return [p95(first_rows), p95(ends), wait, (cpu_milliseconds(server) - before) / len(presses)]


async def measure_bursts(app: Any, learners: list[Learner], tutorial: Any) -> None:
    tabs = [(await floor_tab(tutorial)) for _ in learners]
    ours, theirs = [each.run for each in learners], [partial(press_tutorial, tab) for tab in tabs]
    await within(5, [*ours, *theirs])  # Each learner's first run also opens more of the lesson.
    for seconds in BURST_SECONDS:
        rounds = []
        for _ in range(ROUNDS):
            for learner in learners:
                await learner.choose_another_order()
            rounds.append([*await burst(app, seconds, ours), *await burst(tutorial, seconds, theirs)])
        figures = [median(column) for column in zip(*rounds, strict=True)]
        for at, (what, unit) in enumerate(MEASURES):
            report(
                f"{len(ours)} press within {seconds} s, {what}",
                figures[at],
                figures[at + len(MEASURES)],
                unit,
            )
    await asyncio.gather(*(tab.close() for tab in tabs))


async def measure_memory(app: Any, learners: list[Learner], plain: Any) -> None:
    def megabytes(server: Any) -> float:
        process = psutil.Process(server.pid)
        return float(sum(each.memory_info().rss for each in [process, *process.children(True)])) / 1e6

    floors = [(await floor_tab(plain)) for _ in learners]
    for done in range(1, MEMORY_ROUNDS + 1):
        await within(2, [each.run for each in learners])
        if done in (1, 5, 10, 15, 20):
            await asyncio.gather(*(tab.rerun() for tab in floors))
            report(f"Memory after {done * len(learners)} runs", megabytes(app), megabytes(plain), "MB")


async def seat(app: Any, numbers: range, polls: list[asyncio.Task[None]]) -> list[Learner]:
    learners = [Learner(await join(app, number), number) for number in numbers]
    for learner in learners:
        await open_whole_lesson(learner.tab, LESSON)
        await learner.choose_another_order()
    polls += [asyncio.create_task(poll(learner.tab)) for learner in learners]
    return learners


async def main(wanted: Sequence[str]) -> None:
    if "rerun" in wanted:
        with lab(*CLASS) as app, baseline() as plain:
            await measure_reruns(app, plain)
    if not {"burst", "memory", "full"} & set(wanted):
        return
    with lab(*CLASS) as app, baseline() as plain, baseline("tutorial.py") as tutorial:
        polls: list[asyncio.Task[None]] = []
        learners = await seat(app, range(LEARNERS), polls)
        if "burst" in wanted:
            await measure_bursts(app, learners, tutorial)
        if "memory" in wanted:
            for slug in load_lessons("en"):  # So that every lesson's libraries are counted.
                await open_whole_lesson(learners[0].tab, slug)
            await open_whole_lesson(learners[0].tab, LESSON)
            await learners[0].choose_another_order()
            await measure_memory(app, learners, plain)
        if "full" in wanted:
            learners += await seat(app, range(LEARNERS, FULL_CLASS), polls)
            await measure_bursts(app, learners, tutorial)
        assert not any(task.done() for task in polls), "A background poll failed."
        for task in polls:
            task.cancel()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or ["rerun", "burst", "memory", "full"]))
