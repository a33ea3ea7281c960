"""Answering a rush of presses before anybody's lesson text is drawn again.

All sessions share one interpreter. If a whole class redraws its text at once, the thread that sends
messages starves, and nobody sees their run until everybody's text is done.
"""

import time
from collections import deque

RUSH_BROWSERS = 4
RUSH_SECONDS = 0.6
MAX_WAIT_SECONDS = 5

_presses: deque[tuple[str, float]] = deque(maxlen=RUSH_BROWSERS)


def note_press(token: str) -> None:
    _presses.append((token, time.monotonic()))


def wait_out_a_rush() -> None:
    deadline = time.monotonic() + MAX_WAIT_SECONDS
    # By browser, so that one learner's fast clicking holds nobody up.
    while len(latest := dict(_presses.copy())) == RUSH_BROWSERS:
        wait = min(min(latest.values()) + RUSH_SECONDS, deadline) - time.monotonic()
        if wait <= 0:
            return
        time.sleep(wait)
