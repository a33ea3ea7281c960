"""All the Python that leans on Streamlit's insides. Check it, and `ui/static/`, when the pin changes."""

import time
import webbrowser
from collections import deque
from functools import cache, partial, wraps
from pathlib import Path
from typing import Any

import click
import streamlit as st
from streamlit import net_util, runtime
from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.runtime import app_session
from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx
from streamlit.web import bootstrap, cli
from streamlit.web.server import server_util

BATCH_SECONDS = 0.025


def index_page() -> str:
    return (Path(st.__file__).parent / "static" / "index.html").read_text(encoding="utf-8")


def is_in_script() -> bool:
    return get_script_run_ctx(suppress_warning=True) is not None


def is_history_navigation() -> bool:
    """Whether the browser's Back or Forward asked for this script run."""
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def run_app(script: Path, flags: list[str]) -> None:
    keep_streamlit_offline()
    build_the_theme_once()
    let_a_run_finish_before_a_poll()
    hand_over_elements_in_batches()
    bootstrap._install_config_watchers = lambda flag_options: None  # They poll five times a second.
    try:
        cli.main(["run", str(script), *flags], prog_name="streamlit", standalone_mode=False)
    except click.Abort:
        raise KeyboardInterrupt from None


def app_url() -> str:
    """Waits for Streamlit's runtime, since the port is settled by then."""
    while not runtime.exists():
        time.sleep(0.05)
    return server_util.get_url(
        server_util.get_display_address(st.get_option("server.address") or "localhost")
    )


def open_browser(path: str) -> None:
    """Streamlit opens none for an `st.App`."""
    url = app_url()
    if not st.get_option("server.headless"):
        webbrowser.open(url + path)


def keep_streamlit_offline() -> None:
    """Streamlit asks the internet for this machine's address, and has no option against it.

    It does so for its start-up banner, and for any websocket from a foreign origin. A page's own origin is
    accepted before that, by whichever address it was reached.
    """
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)


def let_a_run_finish_before_a_poll() -> None:
    """Streamlit drops what a run has drawn but not yet sent, if a `run_every` poll comes just as it ends.

    A click then seems to have had no effect. So that poll is skipped, and the next one does its work.
    """
    create = app_session.AppSession._create_scriptrunner

    def unless_one_is_ending(session: app_session.AppSession, asked: RerunData) -> None:
        if not (asked.is_auto_rerun and session._scriptrunner):
            create(session, asked)

    _replace(create, unless_one_is_ending)


def hand_over_elements_in_batches() -> None:
    """Streamlit wakes the thread that serves all visitors for each element, and it then visits them all.

    Here an element waits a moment for others. Anything else, such as the script's end, takes them along.
    """

    def hand_over(session: app_session.AppSession, sender: Any, **event: Any) -> None:
        waiting = vars(session).setdefault("events_waiting", deque())
        waiting.append(partial(session._handle_scriptrunner_event_on_event_loop, sender, **event))

        def handle_all() -> None:
            while waiting:
                waiting.popleft()()

        def handle_later() -> None:
            session._event_loop.call_later(BATCH_SECONDS, handle_all)

        if not ((message := event.get("forward_msg")) and message.HasField("delta")):
            session._call_soon_on_event_loop(handle_all)
        elif len(waiting) == 1:
            session._call_soon_on_event_loop(handle_later)

    _replace(app_session.AppSession._on_scriptrunner_event, hand_over)


def build_the_theme_once() -> None:
    """Streamlit reads every theme option again for each rerun, in the thread that serves all visitors."""
    populate = app_session._populate_theme_msg

    @cache
    def built(section: str) -> CustomThemeConfig:
        populate(theme := CustomThemeConfig(), section)
        return theme

    def copy_into(msg: CustomThemeConfig, section: str = "theme") -> None:
        if built(section).ListFields():
            msg.MergeFrom(built(section))

    app_session._populate_theme_msg = copy_into


def _replace(method: Any, replacement: Any) -> None:
    setattr(app_session.AppSession, method.__name__, wraps(method)(replacement))
