"""One run of a loop, in a worker thread. It outlives any page that watches it."""

import threading
from typing import Self

from toolcall_lab.runs.endings import ending_from, naming_schemas
from toolcall_lab.runs.langsmith import Delivery, tracing
from toolcall_lab.runs.pauses import Pauses
from toolcall_lab.runs.session import RunHistory, Session
from toolcall_lab.runs.spec import RunSpec
from toolcall_lab.settings.secrets import Secrets, in_use, known_secrets
from toolcall_lab.sources.source import RequestContext
from toolcall_lab.trace.events import Ended, Event, Paused
from toolcall_lab.trace.log import EventLog
from toolcall_lab.trace.transcript import Transcript

UNSEEN_SECONDS = 2  # A run that nobody watches goes on after this.


class Run:
    def __init__(self, spec: RunSpec, history: RunHistory | None = None) -> None:
        self.spec, self.history = spec, history or RunHistory()
        exports_key = Secrets([spec.langsmith.api_key] if spec.langsmith else [])
        self.log = EventLog(self.history.events, known_secrets() | self.history.secrets | exports_key)
        self.log.masking.add_key(spec.source.secret)
        self.delivery = Delivery()  # What became of the copy for LangSmith, if one was asked for.
        self._context = RequestContext(self._report, forked=self.history.forked_after is not None)
        self.session = Session(spec, self.history, self.log, self._context)
        self.pauses = Pauses(self.session, self.log, self._work_in_background)

    def start(self, seen: threading.Event | None = None) -> Self:
        """Returns once the log holds the question, so the first paint shows it and Stop cannot precede it.

        With `seen`, the graph waits until that is on screen. Otherwise, when a whole class presses Run,
        the first learners' graphs would take the interpreter from the last learners' first rows.
        """
        try:
            question = self.session.begin()
        except Exception as error:
            self._report(ending_from(error))
        else:
            self._work_in_background(question, seen)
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

    def _work_in_background(self, graph_input: object, seen: threading.Event | None = None) -> None:
        threading.Thread(target=self._work, args=(graph_input, seen), daemon=True, name="run").start()

    def _work(self, graph_input: object, seen: threading.Event | None) -> None:
        if seen:
            seen.wait(UNSEEN_SECONDS)
        in_use.set(self.log.masking.secrets)
        delivery = Delivery()
        last: Ended | Paused
        try:
            with tracing(self.spec.langsmith) as delivery:
                last = self.session.advance(graph_input)
        except Exception as error:
            last = ending_from(error)
            if last.cause == "tokens":
                last = naming_schemas(last, self.log, self.spec.language)
        self.delivery.errors += delivery.errors  # Each stretch between two pauses is sent by itself.
        self._report(last)
