"""The real app in a child process, and Chromium to look at it."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
CHROMIUM_FLAGS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",  # The network is off.
    "--no-proxy-server",  # A proxy would look the names up itself.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
LOADING = '.lab-tailing, .st-key-evaluate-progress, .st-key-cancel-local, [data-testid="stSkeleton"]'
IDLE = '[data-testid="stApp"][data-test-script-state="notRunning"]'
# Streamlit shows that a script runs only once the server says so, which takes a while on a busy machine.
NOTE_UNANSWERED_SENDS = """{
  const { send } = WebSocket.prototype;
  window.sockets = [];
  window.WebSocket = class extends WebSocket {
    constructor(...given) {
      super(...given);
      sockets.push(this);
    }
  };
  WebSocket.prototype.send = function (message) {
    if (this.url.includes("/_stcore/stream")) {
      window.unansweredSince = performance.now();
      for (const kind of ["message", "close"])
        this.addEventListener(kind, () => (window.unansweredSince = null), {once: true});
    }
    return send.call(this, message);
  };
}"""
HAS_RESTED = """state => {
  const waiting = window.unansweredSince && performance.now() - window.unansweredSince < 5000;
  const quiet = !waiting && document.querySelector(state.idle) && !document.querySelector(state.loading);
  state.quietLooks = quiet ? state.quietLooks + 1 : 0;
  return state.quietLooks > 4;
}"""


def find_chromium():
    """The headless shell is the same engine. The whole browser also draws a toolbar for each new profile."""
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, [os.environ.get("TEST_CHROMIUM", ""), *names])), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running_app(home, *flags, port=None, env=None, command=None, cold=False):
    """Yields the process, with its address as `.url` and its output in the file `.log`.

    It starts from nothing if it is `cold`, or has a `command` or an `env`: libraries read that as they load.
    """
    port = port or free_port()
    home = Path(home)
    home.mkdir(parents=True, exist_ok=True)
    log = home / f"server-{port}.log"
    words = ["serve", "--no-browser", "--port", str(port), *flags]
    environment = {**os.environ, "TOOLCALL_LAB_HOME": str(home), "PYTHONPATH": str(ROOT), **(env or {})}
    with log.open("w") as output:
        if cold or command or env or os.name == "nt":
            streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
            command = command or [sys.executable, "-m", "toolcall_lab", *words]
            process = subprocess.Popen(command, cwd=home, env=environment, **streams)
        else:
            from tests.support.forked import ForkedLab

            process = ForkedLab(words, cwd=home, env=environment, log=log)
    process.url, process.log = f"http://127.0.0.1:{port}", log
    try:
        _wait_until_healthy(process)
        yield process
    finally:
        process.terminate()
        deadline = time.monotonic() + 5
        while process.poll() is None and time.monotonic() < deadline:
            time.sleep(0.05)
        process.kill()


@contextmanager
def restarted(app, page):
    """Start an app that has stopped again, and wait until its open page has reconnected."""
    connected = page.locator('[data-test-connection-state="CONNECTED"]')
    expect(connected).to_have_count(0)
    with running_app(app.log.parent, port=urlsplit(app.url).port):
        expect(connected).to_have_count(1, timeout=90_000)
        settle(page)
        yield


def _wait_until_healthy(process):
    deadline = time.monotonic() + 180
    while time.monotonic() < deadline and process.poll() is None:
        try:
            urllib.request.urlopen(f"{process.url}/_stcore/health", timeout=2).close()
            return
        except OSError:
            time.sleep(0.05)
    raise AssertionError(f"The app did not start:\n{process.log.read_text()}")


def new_page(browser, *, width=1280, height=720, locale="en-US", dark=False):
    """A page in a profile of its own. Requests to other hosts fail, and are listed in `.outside`."""
    context = browser.new_context(
        viewport={"width": width, "height": height},
        locale=locale,
        color_scheme="dark" if dark else "light",
        ignore_https_errors=True,  # A test's proxy signs its own certificate.
    )
    context.set_default_timeout(60_000)
    context.add_init_script(NOTE_UNANSWERED_SENDS)
    page = context.new_page()
    page.outside = []
    here = (
        "http://127.0.0.1:",
        "http://localhost:",
        "https://127.0.0.1:",
        "https://localhost:",
        "data:",
        "blob:",
    )
    context.on("request", lambda request: request.url.startswith(here) or page.outside.append(request.url))
    return page


def visit(page, url):
    page.goto(url)
    page.locator(".st-key-settings").wait_for(timeout=120_000)
    settle(page)


def settle(page):
    """Wait until the script, and any run that it follows, has come to rest."""
    state = {"idle": IDLE, "loading": LOADING, "quietLooks": 0}
    page.wait_for_function(HAS_RESTED, arg=state, polling=50, timeout=60_000)


def widget(page, key):
    return page.locator(f".st-key-{key}")


def press(page, key):
    widget(page, key).locator("button:visible").first.click()


def expand(page, key):
    """Open an expander, and wait for it: while it grows, what is inside can slide from under a click."""
    widget(page, key).locator("summary").click()
    widget(page, key).locator("details[open]:not([style*=overflow])").wait_for()


def choose(page, key, label):
    """Pick an option of a segmented control or of pills."""
    widget(page, key).get_by_text(label, exact=True).click()


def set_pace(page, label="Instant", menu="Display"):
    widget(page, "settings").get_by_role("button", name=menu).click()
    choose(page, "pace", label)
    page.keyboard.press("Escape")
    settle(page)
