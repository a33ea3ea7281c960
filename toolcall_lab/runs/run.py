"""One run of a loop, in a worker thread. It outlives any page that watches it."""

import threading
from collections.abc import Callable
from typing import Self

from toolcall_lab.runs.endings import ending_from
from toolcall_lab.runs.langsmith import Delivery, tracing
from toolcall_lab.runs.pauses import Pauses
from toolcall_lab.runs.session import RunHistory, Session
from toolcall_lab.runs.spec import RunSpec
from toolcall_lab.sources.source import RequestContext
from toolcall_lab.trace.events import Ended, Event, Paused
from toolcall_lab.trace.log import EventLog
from toolcall_lab.trace.transcript import Transcript


class Run:
    def __init__(self, spec: RunSpec, history: RunHistory | None = None) -> None:
        self.spec, self.history = spec, history or RunHistory()
        self.log = EventLog(self.history.events)
        self.delivery = Delivery()  # What became of the copy for LangSmith, if one was asked for.
        self._context = RequestContext(self._report, forked=self.history.forked_after is not None)
        self.session = Session(spec, self.history, self.log, self._context)
        self.pauses = Pauses(self.session, self.log, lambda given: self._work_in_background(lambda: given))
        self._begun = threading.Event()

    def start(self) -> Self:
        """Returns once the log holds the question, so the first paint shows it and Stop cannot precede it."""
        self._work_in_background(self.session.begin)
        self._begun.wait()
        return self

    def wait(self) -> Transcript:
        """Block until the run ends or pauses."""
        return Transcript(self.log.follow())

    def stop(self) -> None:
        self._report(Ended("cancelled"))

    def _report(self, event: Event) -> None:
        self.log.append(event)
        if self.log.ended:  # By this event, or because the log is full.
            self._context.cancel()
            self.session.release()

    def _work_in_background(self, first_input: Callable[[], object]) -> None:
        threading.Thread(target=self._work, args=(first_input,), daemon=True, name="run").start()

    def _work(self, first_input: Callable[[], object]) -> None:
        delivery = Delivery()
        last: Ended | Paused
        try:
            try:
                graph_input = first_input()
            finally:
                self._begun.set()
            with tracing(self.spec.langsmith, self.spec.source.secret) as delivery:
                last = self.session.advance(graph_input)
        except Exception as error:
            last = ending_from(error)
        self.delivery.errors += delivery.errors  # Each stretch between two pauses is sent by itself.
        self._report(last)
