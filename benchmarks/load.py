"""A class of 100 on one process: `python -m benchmarks.load [rerun] [burst] [memory]`."""

import asyncio
import random
import re
import sys
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from statistics import median
from typing import Any
from urllib.parse import urlsplit

import psutil
from streamlit.proto.Element_pb2 import Element

from benchmarks.client import Tab
from benchmarks.common import baseline, lab, p95, report
from tests.support.classes import CLASS, printed
from toolcall_lab.course.lessons import load_lessons
from toolcall_lab.course.scenarios import load_scenario
from toolcall_lab.ui.pages.classroom import news

LEARNERS = 100
LESSON, RUN_BOX = "why-tools", "order-status-1"
ORDERS = load_scenario("order-status", "en").slots["order_id"]
BURSTS = [(30, 0), (100, 20), (100, 0)]  # How many press Run, within how many seconds.
RERUNS = 15
MEMORY_ROUNDS = 20
POLL_SECONDS = 3


@dataclass
class Learner:
    tab: Tab
    presses: int  # Neighbours start at different numbers, so they ask about different orders.

    async def run(self) -> float:
        """Press Run, and check that the run that comes back is whole and is this learner's."""
        self.presses += 1
        order = ORDERS[self.presses % len(ORDERS)]

        def first_row(element: Element) -> bool:
            return 'class="card user"' in element.html.body and order in element.html.body

        self.tab.set(f"slot-run-{RUN_BOX}-order_id", order)
        seconds = await self.tab.press(f"run-{RUN_BOX}", first_row)
        panel = next(each.html.body for each in self.tab.elements.values() if first_row(each))
        assert "ending answered" in panel and panel.count('class="card ') == 5, "A run was lost."
        assert set(re.findall(r"ORD-\d+", panel)) == {order}, "Two runs were mixed up."
        return seconds


async def join(app: Any, number: int) -> Tab:
    tab = Tab(app.url)
    await tab.connect()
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
    reader, writer = await asyncio.open_connection(host, port)
    with closing(writer):
        while True:
            writer.write(request.encode())
            await reader.read(4096)
            await asyncio.sleep(POLL_SECONDS * random.uniform(0.9, 1.1))


async def floor_tab(plain: Any) -> Tab:
    tab = Tab(plain.url)
    await tab.connect()
    await tab.open("", "kind=floor")
    return tab


async def rerun_milliseconds(app: Any, tab: Tab) -> float:
    process = psutil.Process(app.pid)
    before = sum(process.cpu_times()[:2])
    for _ in range(RERUNS):
        await tab.rerun()
    return float(sum(process.cpu_times()[:2]) - before) * 1000 / RERUNS


async def within(seconds: float, presses: Sequence[Callable[[], Awaitable[float]]]) -> list[float]:
    moments = random.Random(0)

    async def later(wait: float, press: Callable[[], Awaitable[float]]) -> float:
        await asyncio.sleep(wait)
        return await press()

    return await asyncio.gather(*(later(moments.uniform(0, seconds), press) for press in presses))


async def measure_reruns(app: Any, plain: Any) -> None:
    tab, floor = await join(app, LEARNERS), await floor_tab(plain)
    for slug in load_lessons("en"):
        await open_whole_lesson(tab, slug)
        rounds = [
            (await rerun_milliseconds(app, tab), await rerun_milliseconds(plain, floor)) for _ in range(7)
        ]
        ours, base = map(median, zip(*rounds, strict=True))
        report(f"CPU for one rerun of {slug}", ours, base, "ms")
    await tab.close()


async def measure_bursts(learners: list[Learner], plain: Any) -> None:
    floors = [(await floor_tab(plain)) for _ in learners]

    def press_floor(tab: Tab) -> Callable[[], Awaitable[float]]:
        return lambda: tab.press("run-0", lambda element: element.button.id.endswith("run-11"))

    for count, seconds in BURSTS:
        ours = [p95(await within(seconds, [each.run for each in learners[:count]])) for _ in range(3)]
        base = [p95(await within(seconds, [press_floor(tab) for tab in floors[:count]])) for _ in range(3)]
        report(f"{count} press Run within {seconds} s, p95 to the first row", median(ours), median(base), "s")
    for tab in floors:
        await tab.close()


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


async def main(wanted: Sequence[str]) -> None:
    with lab(*CLASS) as app, baseline() as plain:
        if "rerun" in wanted:
            await measure_reruns(app, plain)
        if not {"burst", "memory"} & set(wanted):
            return
        learners = [Learner(await join(app, number), number) for number in range(LEARNERS)]
        for learner in learners:
            await open_whole_lesson(learner.tab, LESSON)
        polls = [asyncio.create_task(poll(learner.tab)) for learner in learners]
        if "burst" in wanted:
            await measure_bursts(learners, plain)
        if "memory" in wanted:
            await measure_memory(app, learners, plain)
        assert not any(task.done() for task in polls), "A background poll failed."


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or ["rerun", "burst", "memory"]))
