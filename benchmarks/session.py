"""A long session through `watch`, beside claude-tap: `python -m benchmarks.session PATH/claude-tap`."""

import argparse
import http.client
import json
import os
import re
import signal
import subprocess
import sys
import time
from base64 import b64encode
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

from benchmarks.common import report
from tests.support.browser import CHROMIUM_FLAGS, ROOT, find_chromium, free_port, new_page, visit
from tests.support.model_server import reply_to
from toolcall_lab.trace.files import read_trace
from toolcall_lab.trace.transcript import Transcript

RESULT_BYTES, IMAGE_BYTES = 4_096, 1_500_000
WORDS = "order", "shipped", "warehouse", "line\n", '"quoted"', "total", "2026-03-16", "customer", "status"
TOOLS = [{"type": "function", "function": {"name": "read", "parameters": {"type": "object"}}}]
MEASURES = ("CPU", "s"), ("Peak memory", "MB"), ("On disk", "MB")


def converse(url: str, options: argparse.Namespace) -> str:
    """One question, then a call and its result in every turn. Returns the last request."""
    chance, address = Random(1), urlsplit(url)
    question: list[dict[str, Any]] = [{"type": "text", "text": "Read every page."}]
    if options.image:
        picture = b64encode(chance.randbytes(IMAGE_BYTES)).decode()
        question.append({"type": "image_url", "image_url": {"url": f"data:image/png;base64,{picture}"}})
    history = json.dumps({"role": "user", "content": question})
    headers = {"content-type": "application/json", "authorization": "Bearer sk-benchmark-0123456789"}
    with closing(http.client.HTTPConnection(address.netloc)) as connection:
        for turn in range(options.turns):
            body = f'{{"model": "m", "stream": true, "messages": [{history}], "tools": {json.dumps(TOOLS)}}}'
            headers["x-messages"] = str(2 * turn + 1)
            connection.request("POST", f"{address.path}/chat/completions", body.encode(), headers)
            assert b"[DONE]" in connection.getresponse().read()
            function = {"name": "read", "arguments": json.dumps({"page": 2 * turn + 1})}
            call = {"id": f"call_{2 * turn + 1}_0", "type": "function", "function": function}
            text = " ".join(chance.choices(WORDS, k=RESULT_BYTES // 4))[:RESULT_BYTES]
            reply = {"role": "assistant", "content": None, "tool_calls": [call]}
            result = {"role": "tool", "tool_call_id": call["id"], "content": text}
            history += f", {json.dumps(reply)}, {json.dumps(result)}"
    return body


class Model(BaseHTTPRequestHandler):
    """Asks for the next page, without reading what it was sent."""

    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["content-length"]))
        place = int(self.headers["x-messages"])
        reply = reply_to({"stream": True, "messages": range(place)}, calls=[("read", {"page": place})])
        self.wfile.write(
            b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\ntransfer-encoding: chunked\r\n\r\n"
        )
        for part in (*reply.parts, b""):
            self.wfile.write(b"%x\r\n%s\r\n" % (len(part), part))


@contextmanager
def serving() -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), Model) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def page_open(url: str) -> Iterator[None]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        visit(new_page(browser), url)
        yield


def printed(log: Path, pattern: str) -> str:
    deadline = time.monotonic() + 60
    while not (found := re.search(pattern, log.read_text())):
        assert time.monotonic() < deadline, log.read_text()
        time.sleep(0.05)
    return found[1]


def cost(command: list[str], options: argparse.Namespace, *, page: bool = False) -> list[float]:
    """Of the whole process, from its start to its exit."""
    with TemporaryDirectory() as name, serving() as server, ExitStack() as stack:
        (home := Path(name, "home")).mkdir()
        log = Path(name, "log")
        variables = {"HOME": str(home), "PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": "1"}
        process = subprocess.Popen(
            [word.replace("SERVER", server) for word in command],
            cwd=home,
            env=variables | {"OPENAI_BASE_URL": f"{server}/v1"},
            stdin=subprocess.DEVNULL,
            stdout=stack.enter_context(log.open("w")),
            stderr=subprocess.STDOUT,
        )
        stack.callback(process.kill)
        url = printed(log, r"(?:OPENAI_BASE_URL=|listening on )(http://127\.0\.0\.1\S+)\n")
        if page:
            stack.enter_context(page_open(printed(log, r"page is at (\S+)")))
        last = converse(url if urlsplit(url).path else f"{url}/v1", options)
        # A child's own count of memory starts from its parent's, so it is read from outside.
        peak = int(printed(Path(f"/proc/{process.pid}/status"), r"VmHWM:\s*(\d+)")) / 1e3
        process.send_signal(signal.SIGINT)
        usage = os.wait4(process.pid, 0)[2]
        if (trace := home / "run.json").exists():
            run = Transcript(read_trace(trace.read_bytes()))
            assert (len(run.model_calls), run.model_calls[-1].request.body) == (options.turns, last)
        on_disk = sum(path.stat().st_size for path in home.rglob("*") if path.is_file())
        return [usage.ru_utime + usage.ru_stime, peak, on_disk / 1e6]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("claude_tap", nargs="?", help="its program, in an environment of its own")
    parser.add_argument("--turns", type=int, default=300)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--image", action="store_true", help="a 2 MB image in the question")
    parser.add_argument("--page", action="store_true", help="with the Watch page open")
    options = parser.parse_args()
    ours = [sys.executable, "-m", "toolcall_lab", "watch", "--save=run.json"]
    ours += ["--no-browser", f"--port={free_port()}"] if options.page else ["--json"]
    theirs = [options.claude_tap, "--tap-client=kimi", "--tap-target=SERVER", "--tap-host=127.0.0.1"]
    theirs += ["--tap-no-launch", "--tap-no-open", "--tap-no-live", "--tap-no-update-check"]
    rounds = [
        cost(ours, options, page=options.page) + (cost(theirs, options) if options.claude_tap else [])
        for _ in range(options.rounds)
    ]
    figures = [median(each) for each in zip(*rounds, strict=True)]
    for at, (what, unit) in enumerate(MEASURES):
        if options.claude_tap:
            report(f"{what}, {options.turns} turns", figures[at], figures[at + len(MEASURES)], unit)
        else:
            print(f"{what}, {options.turns} turns: {figures[at]:.1f} {unit}")


if __name__ == "__main__":
    main()
