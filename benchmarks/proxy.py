"""What `watch` adds to each streamed chunk, with its page open: `python -m benchmarks.proxy`."""

import json
import re
import sys
import time
from collections.abc import Iterator
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import httpx2
from playwright.sync_api import sync_playwright

from benchmarks.common import p95, report
from tests.support.browser import CHROMIUM_FLAGS, find_chromium, free_port, new_page, running_app, visit
from tests.support.model_server import DONE, ModelServer, Reply, chunk

CHUNKS, CHUNKS_A_SECOND, ROUNDS = 200, 50, 3
HISTORIES = 1, 500  # Messages in the request.


def ticking_model(body: dict[str, Any]) -> Any:
    def parts() -> Iterator[bytes | float]:
        for _ in range(CHUNKS):
            yield 1 / CHUNKS_A_SECOND
            yield chunk({"content": f"{time.perf_counter()} "})
        yield chunk({}, "stop") + DONE

    return Reply(parts())


def delays(url: str, messages: int) -> list[float]:
    """Milliseconds from the server's write to the client's read."""
    history = [{"role": ("user", "assistant")[at % 2], "content": "Go on. " * 50} for at in range(messages)]
    body = {"model": "m", "stream": True, "messages": history}
    with httpx2.stream("POST", f"{url}/chat/completions", json=body, trust_env=False) as reply:
        read = [(time.perf_counter(), line) for line in reply.iter_lines() if "content" in line]
    return [1000 * (at - float(json.loads(line[6:])["choices"][0]["delta"]["content"])) for at, line in read]


def main() -> None:
    port = free_port()
    command = [sys.executable, "-m", "toolcall_lab", "watch", "--no-browser", f"--port={port}"]
    with (
        TemporaryDirectory() as home,
        ModelServer(ticking_model) as model,
        running_app(home, port=port, command=command, env={"OPENAI_BASE_URL": model.url}) as app,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        visit(new_page(browser), f"{app.url}/watch")
        [proxy] = re.findall(r"OPENAI_BASE_URL=(\S+)", app.log.read_text())
        for messages in HISTORIES:
            rounds = [[p95(delays(url, messages)) for url in (proxy, model.url)] for _ in range(ROUNDS)]
            ours, direct = map(median, zip(*rounds, strict=True))
            report(f"A chunk's delay, p95, after {messages} messages", ours, direct, "ms")


if __name__ == "__main__":
    main()
