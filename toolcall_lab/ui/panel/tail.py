"""Following runs live. The tail is the script's last step, so any click interrupts it and loses nothing."""

import threading
import time
from collections.abc import Callable

import streamlit as st

FRAME_SECONDS = 0.025  # Events that come faster are drawn together.
IDLE_SECONDS = 0.2

# Waits up to the given time, draws what is new, and says whether more will come.
Follower = Callable[[float], bool]

_script = threading.local()  # Two runs of one session's script can overlap, each in its own thread.


def reset() -> None:
    _script.followers = []


def add(follower: Follower) -> None:
    _script.followers.append(follower)


def follow() -> None:
    followers: list[Follower] = _script.followers
    if not followers:
        return
    # Streamlit clears the last rerun's leftovers only when a script ends. This marker lets the CSS do it now.
    st.html('<span class="lab-tailing"></span>')
    while all(follower(IDLE_SECONDS / len(followers)) for follower in followers):
        st.session_state.get("visitor")  # Streamlit can only interrupt a script that touches it.
        time.sleep(FRAME_SECONDS)
    st.rerun()
