"""Letting a rush of presses be answered before anybody's lesson text is drawn again.

All sessions share one interpreter. If a whole class redraws its text at once, the thread that sends
messages starves, and nobody sees their run until everybody's text is done.
"""

import time
from collections import deque

RUSH_PRESSES = 4
RUSH_SECONDS = 0.6
MAX_WAIT_SECONDS = 5

_presses: deque[float] = deque(maxlen=RUSH_PRESSES)


def note_press() -> None:
    _presses.append(time.monotonic())


def wait_out_a_rush() -> None:
    deadline = time.monotonic() + MAX_WAIT_SECONDS
    while len(_presses) == RUSH_PRESSES:
        wait = min(_presses[0] + RUSH_SECONDS, deadline) - time.monotonic()
        if wait <= 0:
            return
        time.sleep(wait)
