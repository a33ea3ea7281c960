"""The panel in a real browser: `python -m benchmarks.panel [paint] [stream] [press]`."""

import sys
import time
from collections.abc import Iterator
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page, expect, sync_playwright

from benchmarks.common import baseline, cpu_milliseconds, lab, p95, report
from tests.support.browser import CHROMIUM_FLAGS, find_chromium, new_page, press, settle, visit, widget
from tests.support.model_server import DONE, ModelServer, Reply, chunk

EVENTS_A_SECOND = 30
EVENT_COUNTS = (250, 500, 1_000)
STARTS = 7
PRESSES = 10

# Each event's text is the time at which it was sent. This notes how late each one first shows.
WATCH_DELAYS = """
window.delays = new Map();
new MutationObserver(() => {
  for (const place of document.querySelectorAll('.card.assistant, [data-testid="stText"]'))
    for (const [, sent] of place.textContent.matchAll(/t(\\d{13})/g))
      if (!delays.has(sent)) delays.set(sent, Date.now() - sent);
}).observe(document, {subtree: true, childList: true, characterData: true});
"""
WATCH_FIRST_PAINT = """
new MutationObserver(() => {
  if (document.querySelector("SELECTOR")) window.painted ??= performance.now();
}).observe(document, {subtree: true, childList: true});
"""


def ticking_model(body: dict[str, Any]) -> Any:
    """The question is the number of chunks to send."""

    def parts() -> Iterator[bytes | float]:
        for _ in range(int(body["messages"][-1]["content"])):
            yield chunk({"content": f"t{time.time() * 1000:.0f} "})
            yield 1 / EVENTS_A_SECOND
        yield chunk({}, "stop") + DONE

    return Reply(parts())


def watched_page(browser: Browser) -> tuple[Page, list[int]]:
    page: Page = new_page(browser)
    sizes: list[int] = []
    page.add_init_script(WATCH_DELAYS)
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: sizes.append(len(frame))))
    return page, sizes


def figures(page: Page, sizes: list[int], events: int) -> tuple[float, float]:
    """The p95 delay in milliseconds, and the bytes for each event."""
    page.wait_for_timeout(events / EVENTS_A_SECOND * 1000)  # Looking for the end would slow the page.
    page.get_by_text("Ended").wait_for()
    settle(page)
    delays: list[float] = page.evaluate("[...delays.values()]")
    page.context.close()
    return p95(delays), sum(sizes) / events


def measure_streaming(browser: Browser) -> None:
    with (
        ModelServer(ticking_model) as model,
        lab("--base-url", model.url, "--model", "m") as app,
        baseline() as plain,
    ):
        for events in EVENT_COUNTS:
            page, sizes = watched_page(browser)
            visit(page, f"{app.url}/?scenario=order-status")  # This also waits until the engine is loaded.
            sizes.clear()
            box = widget(page, "own-question").locator("textarea")
            box.fill(str(events))
            box.press("Enter")
            delay, size = figures(page, sizes, events)

            page, sizes = watched_page(browser)
            page.goto(f"{plain.url}/?kind=ticker&events={events}&rate={EVENTS_A_SECOND}")
            plain_delay, plain_size = figures(page, sizes, events)
            report(f"Event to DOM, p95 of {events} events", delay, plain_delay, "ms")
            report(f"Bytes for each of {events} events", size, plain_size, "B")


def seconds_until(browser: Browser, url: str, selector: str) -> float:
    """From opening the address, with an empty cache, until the element is on the page."""
    page: Page = new_page(browser)
    page.add_init_script(WATCH_FIRST_PAINT.replace("SELECTOR", selector))
    page.goto(url, wait_until="commit")
    painted: float = page.wait_for_function("window.painted", polling=200).json_value()
    page.context.close()
    return painted / 1000


def measure_first_paint(browser: Browser) -> None:
    starts: dict[object, list[dict[str, float]]] = {lab: [], baseline: []}
    for start in (lab, baseline) * STARTS:
        began = time.monotonic()
        with start() as app:
            seen = {
                "First paint, from launch": time.monotonic() - began + seconds_until(browser, app.url, "h1")
            }
            time.sleep(5)  # The engine loads in the background after the first visit.
            seen["First paint, for a later visitor"] = seconds_until(browser, app.url, "h1")
            seen["First button, for a later visitor"] = seconds_until(
                browser, f"{app.url}/?kind=button", ".stButton"
            )
            starts[start].append(seen)
    for what in starts[lab][0]:
        ours, base = (median(seen[what] for seen in starts[start]) for start in (lab, baseline))
        report(what, ours, base, "s")


def press_milliseconds(app: Any, page: Page, key: str, ending: str) -> float:
    before = cpu_milliseconds(app)
    for _ in range(PRESSES):
        press(page, key)
        page.locator('.lab-tailing, [data-test-script-state="running"]').first.wait_for()
        settle(page)
        expect(page.get_by_text(ending)).to_be_visible()
    return (cpu_milliseconds(app) - before) / PRESSES


def measure_press(browser: Browser) -> None:
    with lab() as app, baseline("tutorial.py") as tutorial:
        visit(ours := new_page(browser), f"{app.url}/why-tools?scenario=order-status")
        (theirs := new_page(browser)).goto(tutorial.url)
        sides = [(app, ours, "run-order-status-1", "Ended"), (tutorial, theirs, "run-0", "I looked it up")]
        _, *rounds = [[press_milliseconds(*side) for side in sides] for _ in range(3)]  # The first warms up.
        lab_cpu, base = map(median, zip(*rounds, strict=True))
        report("CPU for one press", lab_cpu, base, "ms")


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        parts = {"paint": measure_first_paint, "stream": measure_streaming, "press": measure_press}
        for name in sys.argv[1:] or parts:
            parts[name](browser)


if __name__ == "__main__":
    main()
