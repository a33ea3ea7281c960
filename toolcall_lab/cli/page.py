"""Showing the Watch page from a command that is not `serve`."""

import argparse
import signal
import threading
from collections.abc import Callable
from contextlib import suppress

from toolcall_lab.cli.hosting import as_flags, host_at
from toolcall_lab.cli.options import UsageError
from toolcall_lab.cli.terminal import warn
from toolcall_lab.host import host
from toolcall_lab.paths import APP_ROOT
from toolcall_lab.settings.site import Site, public_url
from toolcall_lab.text import say


def add_page_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="of the Watch page; default: the first free one from 8501")
    parser.add_argument("--public-url", type=public_url, metavar="URL", help="of that page, behind a proxy")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def given_command(options: argparse.Namespace) -> list[str]:
    words: list[str] = options.command
    if words and words[0] != "--":
        raise UsageError(say("watch.needs_dashes", options.lang))
    return words[1:]


def end_on_signals() -> None:
    """So that the user's command is ended on the way out."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)


def serve_watch_page(options: argparse.Namespace, meanwhile: Callable[[], object] = lambda: None) -> None:
    """Until Ctrl-C. `meanwhile` runs in a thread, once the page is up."""
    from toolcall_lab.streamlit_internals import app_url, open_browser, run_app  # `--json` does without it.

    site = Site(options.public_url or "")

    def announce() -> None:
        path, here = f"/watch?lang={options.lang}", app_url()
        warn(say("watch.page", options.lang, url=site.owner_link if site.url else here + path))
        if not site.url:
            threading.Thread(target=open_browser, args=[path], daemon=True).start()
        meanwhile()

    # Anyone on this computer can open the page, so it gets no key to spend.
    host().configured, host().settings = None, host().settings.without_keys()
    config = host_at(site, options.port) | {
        "server.address": "127.0.0.1",
        "server.headless": options.no_browser and "true",
        "logger.hideWelcomeMessage": "true",
        "logger.level": "error",
    }
    threading.Thread(target=announce, daemon=True).start()
    with suppress(KeyboardInterrupt):
        run_app(APP_ROOT / "app.py", as_flags(config))
