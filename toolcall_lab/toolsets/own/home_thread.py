"""One thread for a file's import and its calls. A SQLite connection works only where it was opened."""

from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from queue import SimpleQueue
from threading import Lock, Thread, current_thread
from typing import Any

PATIENCE_SECONDS = 5


class HomeThread:
    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._turn = Lock()
        self._thread = Thread(target=self._work, daemon=True, name="own-tools")
        self._thread.start()

    def run(self, work: Callable[[], Any]) -> Any:
        # A call that hangs must not hold up all later ones, so they then run where they are.
        if current_thread() is self._thread or not self._turn.acquire(timeout=PATIENCE_SECONDS):
            return work()
        future: Future[Any] = Future()
        context = copy_context()
        self._jobs.put((lambda: context.run(work), future))
        return future.result()

    def _work(self) -> None:
        while True:
            work, future = self._jobs.get()
            try:
                future.set_result(work())
            except BaseException as error:
                future.set_exception(error)
            self._turn.release()
