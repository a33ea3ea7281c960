"""An evaluation in a worker thread. It outlives any page that watches it."""

import logging
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from toolcall_lab.course.evaluation.cases import Case
from toolcall_lab.course.evaluation.scoring import Marks, mark
from toolcall_lab.course.evaluation.variants import Pair, Variant, case_spec, offered_tools
from toolcall_lab.runs.run import Run
from toolcall_lab.trace.events import Ended, Event
from toolcall_lab.trace.transcript import Transcript

# These may be down to one question. Any other error from a server would meet every later question too.
PASSING_ERRORS = ("timeout", "stream_error", "dropped", "bad_request", "server_error", "too_large")
MAX_ERRORS_IN_A_ROW = 3

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Attempt:
    """One case, run under one variant."""

    case: Case
    variant: Variant
    events: Sequence[Event]
    run: Transcript
    marks: Marks


class Evaluation:
    def __init__(self, cases: Sequence[Case], variants: Pair) -> None:
        self.cases, self.variants = cases, variants
        self.attempts: list[Attempt] = []
        self.stopped_by: Ended | None = None  # Set when the evaluation ends early.
        self._cancelled = threading.Event()
        self._finished = threading.Event()
        self._current: Run | None = None

    @property
    def total(self) -> int:
        return len(self.cases) * len(self.variants)

    @property
    def finished(self) -> bool:
        return self._finished.is_set()

    def start(self) -> Self:
        threading.Thread(target=self._work, daemon=True, name="evaluation").start()
        return self

    def wait(self, timeout: float | None = None) -> bool:
        return self._finished.wait(timeout)

    def cancel(self) -> None:
        """What has been scored is kept."""
        self._cancelled.set()
        if run := self._current:
            run.stop()

    def _work(self) -> None:
        try:
            self.stopped_by = self._run_all()
        except Exception as error:  # Whatever it was, a page must not wait for ever, nor show it as complete.
            logger.error("An evaluation raised", exc_info=error)
            self.stopped_by = Ended("crashed", detail=type(error).__name__)
        finally:
            self._current = None
            self._finished.set()

    def _run_all(self) -> Ended | None:
        tools, errors = offered_tools(self.cases), 0
        # One variant at a time, so that a server can reuse the start of the prompt.
        for variant in self.variants:
            for case in self.cases:
                if self._cancelled.is_set():
                    return Ended("cancelled")
                run = self._current = Run(case_spec(case, variant, tools)).start()
                transcript = self._finish(run)
                ended = transcript.ended
                assert ended
                if ended.ending == "cancelled":
                    return ended
                errors = errors + 1 if ended.ending == "model_error" else 0
                if errors and (ended.cause not in PASSING_ERRORS or errors == MAX_ERRORS_IN_A_ROW):
                    return ended
                self.attempts.append(
                    Attempt(case, variant, run.log.since(), transcript, mark(case, transcript))
                )
        return None

    def _finish(self, run: Run) -> Transcript:
        if self._cancelled.is_set():  # The cancel came while this run was being made.
            run.stop()
        while (transcript := run.wait()).paused:
            run.reject(transcript.event_count)  # Nobody is there to approve a write.
        return transcript
