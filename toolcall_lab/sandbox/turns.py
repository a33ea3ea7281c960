"""Shares the workers out, so that nobody can hold them all, however many browsers they open."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from weakref import WeakValueDictionary

from toolcall_lab.sandbox import limits

asker: ContextVar[str] = ContextVar("asker", default="")
_shares: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
_lock = threading.Lock()


@contextmanager
def asked_by(name: str) -> Iterator[None]:
    """A program that is built in here counts towards this share, in whichever thread it later runs."""
    before = asker.set(name)
    try:
        yield
    finally:
        asker.reset(before)


@contextmanager
def turn_of(name: str) -> Iterator[None]:
    with _lock:
        share = _shares.setdefault(name, threading.Semaphore(limits.WORKERS_FOR_ONE))
    if not share.acquire(timeout=limits.WAIT_SECONDS):
        raise TimeoutError
    try:
        yield
    finally:
        share.release()
