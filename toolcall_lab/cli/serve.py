"""`toolcall-lab serve`: the dashboard."""

import argparse
import threading
import time
import webbrowser

import streamlit as st
from streamlit import net_util, runtime
from streamlit.web import cli as streamlit_cli
from streamlit.web.server import server_util

from toolcall_lab.cli import serve_class
from toolcall_lab.cli.options import add_model_options, chosen_endpoint, chosen_export
from toolcall_lab.course.host import host
from toolcall_lab.paths import APP_ROOT


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: 8501, or without --class the next free one")
    parser.add_argument(
        "--address", help="where to listen; default: 127.0.0.1, or with --class every network"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    serve_class.add_arguments(parser)
    add_model_options(parser)


def run(options: argparse.Namespace) -> int:
    this = host()
    plan = serve_class.read_plan(options)
    endpoint = chosen_endpoint(options)
    this.configured = None if this.local_model.endpoint else endpoint
    this.settings_error = None
    this.langsmith = chosen_export(options)
    config = {"server.port": options.port, "server.address": options.address}
    if options.no_browser:
        config["server.headless"] = "true"
    if plan:
        config |= serve_class.start(plan, options.lang)
    keep_streamlit_offline()
    threading.Thread(target=_open_browser, args=["/class" if plan else ""], daemon=True).start()
    flags = [f"--{name}={value}" for name, value in config.items() if value]
    streamlit_cli.main(
        ["run", str(APP_ROOT / "app.py"), *flags], prog_name="streamlit", standalone_mode=False
    )
    return 0


def _open_browser(path: str) -> None:
    """Streamlit opens none for an `st.App`. Its port is settled by the time that its runtime exists."""
    while not runtime.exists():
        time.sleep(0.05)
    if not st.get_option("server.headless"):
        address = server_util.get_display_address(st.get_option("server.address") or "localhost")
        webbrowser.open(server_util.get_url(address) + path)


def keep_streamlit_offline() -> None:
    """Streamlit asks the internet for this machine's address, and has no option against it.

    It does so for its start-up banner, and for any websocket from a foreign origin. A page's own origin is
    accepted before that, by whichever address it was reached.
    """
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)
