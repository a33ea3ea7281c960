"""A question's time limit. The loop checks it between steps; this also ends a step that hangs."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from toolcall_lab.loops.limits import Budget
from toolcall_lab.sources.source import RequestContext
from toolcall_lab.trace.events import Ended, Prompt, Started
from toolcall_lab.trace.log import EventLog


@contextmanager
def time_limit(log: EventLog, context: RequestContext, budget: Budget) -> Iterator[None]:
    def expire() -> None:
        log.append(Ended("limit", "seconds"))
        context.cancel()

    # The log's clock stands still during a pause, so a person's time is free.
    events = log.since()
    asked = next(event for event in reversed(events) if isinstance(event, Prompt | Started))
    spent = events[-1].at - asked.at
    deadline = threading.Timer(budget.seconds - spent, expire)
    deadline.daemon = True
    deadline.start()
    try:
        yield
    finally:
        deadline.cancel()
