from collections import deque
from types import SimpleNamespace

import pytest

from toolcall_lab.ui.panel import rush


@pytest.fixture
def clock(monkeypatch):
    def sleep(seconds):
        fake.now += seconds
        for browser in range(fake.presses_meanwhile):
            rush.note_press(str(browser))

    fake = SimpleNamespace(now=0.0, presses_meanwhile=0, sleep=sleep, monotonic=lambda: fake.now)
    monkeypatch.setattr(rush, "time", fake)
    monkeypatch.setattr(rush, "_presses", deque(maxlen=rush.RUSH_BROWSERS))
    return fake


@pytest.mark.parametrize(
    ("browsers", "meanwhile", "wait"),
    [(1, 0, 0), (30, 0, rush.RUSH_SECONDS), (30, 30, rush.MAX_WAIT_SECONDS)],
)
def test_text_waits_only_in_a_rush_and_never_for_ever(clock, browsers, meanwhile, wait):
    clock.presses_meanwhile = meanwhile
    for browser in [*range(browsers)] * 10:
        rush.note_press(str(browser))
    rush.wait_out_a_rush()
    assert clock.now == pytest.approx(wait)
