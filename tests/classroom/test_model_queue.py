import queue
import threading
import time

import pytest
from sqlalchemy import select

from toolcall_lab.classroom import model_queue
from toolcall_lab.classroom.membership import join_class
from toolcall_lab.classroom.model_queue import model_slot
from toolcall_lab.classroom.tables import tickets


class RequestContext(threading.Thread):
    """Waits for a slot and holds it until told to leave. `next()` is its next place, or its outcome."""

    def __init__(self, store, token, slots):
        super().__init__(daemon=True)
        self.news, self.leaving = queue.Queue(), threading.Event()
        self.slot = model_slot(store, token, slots, on_wait=self.news.put, cancelled=self.leaving.is_set)

    def run(self):
        with self.slot as granted:
            self.news.put("granted" if granted else "cancelled")
            self.leaving.wait()

    def next(self):
        return self.news.get(timeout=20)

    def leave(self):
        self.leaving.set()
        self.join()


@pytest.fixture
def call(store, room, monkeypatch):
    monkeypatch.setattr(model_queue, "POLL_SECONDS", 0.01)
    callers = []

    def start(token, expect, slots=1):
        callers.append(context := RequestContext(store, token, slots))
        context.start()
        assert context.next() == expect
        return context

    yield start
    for context in callers:
        context.leave()


def test_waiters_learn_their_place_and_move_up_when_one_cancels(call):
    first, second, third = call("ann", "granted"), call("bob", 1), call("teacher", 2)
    second.leave()
    assert (second.next(), third.next()) == ("cancelled", 1)
    first.leave()
    assert third.next() == "granted"


def test_one_learner_holds_one_slot_and_then_goes_to_the_back(call):
    first, again = call("ann", "granted", slots=2), call("ann", 1, slots=2)
    bob, teacher = call("bob", "granted", slots=2), call("teacher", 1, slots=2)
    assert again.next() == 2
    first.leave()
    assert (teacher.next(), again.next()) == ("granted", 1)
    bob.leave()
    assert again.next() == "granted"


def test_a_crowd_fills_the_slots_and_never_exceeds_them(store, room, call, together):
    inside, full = set(), threading.Barrier(3, timeout=30)

    def use_model(number):
        join_class(store, f"t{number}", room.code, f"t{number}", address=None)
        with model_slot(store, f"t{number}", 3, on_wait=lambda _: None, cancelled=lambda: False):
            inside.add(number)
            full.wait()
            time.sleep(0.03)  # Three polls of the queue, in which a fourth could get in.
            at_once = len(inside)
            full.wait()
            inside.remove(number)
        return at_once

    assert together(12, use_model) == [3] * 12


def test_an_error_frees_the_slot_and_a_stranger_gets_none(store, call, refused):
    callbacks = {"on_wait": print, "cancelled": lambda: False}
    with pytest.raises(TimeoutError), model_slot(store, "ann", 1, **callbacks):
        raise TimeoutError
    with refused("not_joined"), model_slot(store, "stranger", 1, **callbacks):
        pass
    call("bob", "granted")


def test_a_living_holder_renews_its_lease(store, call, advance, monkeypatch):
    monkeypatch.setattr(model_queue, "LEASE_SECONDS", 0.1)
    call("ann", "granted")
    advance(60)
    for _ in range(1000):
        with store.read() as db:
            if db.scalar(select(tickets.c.expires_at)) > store.now():
                break
        time.sleep(0.01)
    call("bob", 1)


def test_a_killed_process_loses_its_slot(url, call, spawn, advance):
    script = """
        from toolcall_lab.classroom.model_queue import model_slot
        with model_slot(open_store(url), "ann", 1, on_wait=print, cancelled=lambda: False):
            print("granted", flush=True)
            input()
    """
    holder = spawn(url, script)
    assert holder.stdout.readline() == "granted\n"
    waiter = call("bob", 1)
    holder.kill()
    holder.wait()
    advance(3600)
    assert waiter.next() == "granted"
