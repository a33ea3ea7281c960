"""No crowd pushes out an active learner's runs, and no one address holds the whole sandbox."""

import threading
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toolcall_lab.sandbox import limits, turns, workers
from toolcall_lab.sandbox.problem import CodeProblem
from toolcall_lab.sandbox.program import build_program
from toolcall_lab.trace.log import EventLog
from toolcall_lab.ui.state import browser
from toolcall_lab.ui.state.shelf import KeptRun

ROOM = 3
MOVES = st.tuples(
    st.integers(0, 11), st.sampled_from(["look", "link", "press"]), st.sampled_from([0, 60, 900])
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(MOVES, min_size=10, max_size=60))
def test_a_learner_who_found_room_keeps_every_run_while_active(moves):
    now, seen, owed = 0, {}, {}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(browser, "time", SimpleNamespace(monotonic=lambda: now))
        for name, value in {
            "MAX_BROWSERS": ROOM,
            "_learners": OrderedDict(),
            "_passers": OrderedDict(),
        }.items():
            patch.setattr(browser, name, value)
        pressed = set()
        for number, (who, move, wait) in enumerate(moves):
            now += wait
            active = {each for each in pressed if now - seen[each] <= browser.ACTIVE_SECONDS}
            owed = {each: runs for each, runs in owed.items() if each in active}
            shelf, seen[who] = browser.browser_state(str(who)).shelf, now
            assert all(map(shelf.get, owed.get(who, [])))
            if move != "look" and len([*shelf]) < 20:
                shelf.add(KeptRun([EventLog()], id=str(number), by_link=move == "link"))
                browser.browser_state(str(who))  # The panel is drawn.
                if move == "press":
                    pressed.add(who)
                    if who in owed or len(active - {who}) < ROOM:
                        owed.setdefault(who, []).append(str(number))
            assert max(len(browser._learners), len(browser._passers)) <= ROOM


def test_one_address_leaves_workers_for_the_others(monkeypatch):
    inside, leave = threading.Semaphore(0), threading.Event()

    def run(address, code):
        with turns.asked_by(address):
            program = build_program("pass")
        return workers.run(program, code, workers.new_printout(), {"hold": hold})

    def hold():
        inside.release()
        leave.wait(120)

    with ThreadPoolExecutor(limits.WORKERS) as pool:
        try:
            held = [pool.submit(run, "stranger", "hold()") for _ in range(limits.WORKERS_FOR_ONE)]
            assert all(inside.acquire(timeout=60) for _ in held)
            monkeypatch.setattr(limits, "WAIT_SECONDS", 0.05)
            with pytest.raises(CodeProblem) as refused:
                run("stranger", "1 + 1")
            assert refused.value.kind == "busy"
            assert run("learner", "1 + 1") == 2
        finally:
            leave.set()
    assert run("stranger", "1 + 1") == 2
