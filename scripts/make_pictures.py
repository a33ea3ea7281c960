"""Take the README's pictures from the running app: `python -m scripts.make_pictures --local`.

The options name the model that the watched agent talks to.
"""

import io
import sys
from itertools import pairwise
from tempfile import TemporaryDirectory
from time import monotonic

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from tests.support.browser import (
    CHROMIUM_FLAGS,
    ROOT,
    find_chromium,
    free_port,
    new_page,
    press,
    running_app,
    settle,
    visit,
)

IMAGES = ROOT / "docs" / "images"
LAST_FRAME_MILLISECONDS = 5_000


def film_a_run(page: Page) -> None:
    frames, times = [], []

    def shoot() -> None:
        frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
        times.append(monotonic())

    press(page, "run-order-status-choose-1")
    while not page.locator(".st-key-back").count():
        shoot()
    page.wait_for_timeout(500)
    shoot()
    durations = [round(1000 * (later - earlier)) for earlier, later in pairwise(times)]
    # The finished run comes first, for viewers that show only one frame.
    palette = frames[-1].quantize(128)
    first, *rest = (
        frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in [frames[-1], *frames[:-1]]
    )
    first.save(
        IMAGES / "run.gif",
        save_all=True,
        append_images=rest,
        duration=[LAST_FRAME_MILLISECONDS, *durations],
        loop=0,
    )


def shoot_a_watched_agent(page: Page) -> None:
    port, agent = free_port(), [sys.executable, ROOT / "docs" / "my_agent.py"]
    watch = [sys.executable, "-m", "toolcall_lab", "watch", "--no-browser", f"--port={port}", *sys.argv[1:]]
    with TemporaryDirectory() as home, running_app(home, port=port, command=[*watch, "--", *agent]) as app:
        page.goto(f"{app.url}/watch")
        page.get_by_text("exited with status 0").wait_for(timeout=300_000)
        settle(page)
        page.screenshot(path=IMAGES / "watch.png")


def main() -> None:
    with TemporaryDirectory() as home, running_app(home) as app, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        page = new_page(browser)
        visit(page, f"{app.url}/compare?view=matrix")
        page.screenshot(path=IMAGES / "matrix.png")
        page = new_page(browser, height=600)
        visit(page, app.url)
        film_a_run(page)
        shoot_a_watched_agent(new_page(browser, height=560))


if __name__ == "__main__":
    main()
