"""Letting one plain loop wait for any tool, async ones too."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import CancelledError, Future, InvalidStateError
from contextlib import suppress
from contextvars import ContextVar, copy_context
from functools import cache
from threading import Thread
from typing import Any

from langchain_core.runnables import Runnable, RunnableLambda
from langchain_core.tools import BaseTool

CALLERS_LOOP: ContextVar[asyncio.AbstractEventLoop] = ContextVar("loop")
# The futures that this work is for. Cancelling any cancels what it awaits.
WAITERS: ContextVar[tuple[Future[Any], ...]] = ContextVar("waiters", default=())


def in_thread(work: Callable[[], Any]) -> Future[Any]:
    """A daemon thread, so a tool that hangs cannot keep Python from exiting."""
    future: Future[Any] = Future()

    def run() -> None:
        WAITERS.set((*WAITERS.get(), future))
        with suppress(InvalidStateError):  # Nobody waits for it any more.
            try:
                future.set_result(work())
            except BaseException as error:
                future.set_exception(error)

    Thread(target=copy_context().run, args=[run], daemon=True).start()
    return future


async def off_the_loop(work: Callable[[], Any]) -> Any:
    # An async tool's connections belong to the event loop that opened them.
    CALLERS_LOOP.set(asyncio.get_running_loop())
    return await asyncio.wrap_future(in_thread(work))


def sync_or_async(node: Callable[[Any], Any]) -> Runnable[Any, Any]:
    async def awaited(state: Any) -> Any:
        return await off_the_loop(lambda: node(state))

    both = RunnableLambda(node, awaited)
    both.deps = []  # Or each `compile` reads the node's source for subgraphs.
    return both


@cache
def own_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()

    def run() -> None:
        while True:
            with suppress(SystemExit):  # A tool that exits fails alone.
                loop.run_forever()

    Thread(target=run, daemon=True).start()
    return loop


def wait_for(work: Coroutine[Any, Any, Any]) -> Any:
    if any(waiter.cancelled() for waiter in WAITERS.get()):
        work.close()
        raise CancelledError
    loop = CALLERS_LOOP.get(None) or own_loop()
    running = asyncio.run_coroutine_threadsafe(work, loop)
    for waiter in WAITERS.get():
        waiter.add_done_callback(lambda w: w.cancelled() and running.cancel())
    return running.result()


def blocking(tool: BaseTool) -> BaseTool:
    """A copy of an async tool on which `invoke` works."""
    has_async_method = type(tool)._arun is not BaseTool._arun
    if not getattr(tool, "coroutine", has_async_method):
        return tool
    waits = {"invoke": lambda *given: wait_for(tool.ainvoke(*given))}
    return tool.model_copy(update=waits)
