"""An evaluation in a worker thread. It outlives any page that watches it."""

import logging
import threading
from collections import deque
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import replace
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from langchain_core.tools import BaseTool

from toolcall_lab.evaluation import folder
from toolcall_lab.evaluation.archive import Archive, Notes, is_unfinished
from toolcall_lab.evaluation.cases import Case, QuestionFile
from toolcall_lab.evaluation.errors import EvaluationError
from toolcall_lab.evaluation.rate_limits import WaitingServer
from toolcall_lab.evaluation.saved_runs import Events, SavedRuns
from toolcall_lab.evaluation.scoreboard import Scoreboard
from toolcall_lab.evaluation.variants import Pair, Setup, Variant, case_spec, change_of, offered_tools
from toolcall_lab.runs.run import Run
from toolcall_lab.runs.spec import RunSpec
from toolcall_lab.settings.secrets import Secrets, known_secrets
from toolcall_lab.sources.live import LiveServer
from toolcall_lab.sources.recorded import recorded_source
from toolcall_lab.sources.source import Source
from toolcall_lab.trace.events import Ended
from toolcall_lab.trace.transcript import Transcript

# These may be down to one question. Any other error from a server would meet every later question too.
PASSING_ERRORS = (
    "timeout",
    "stream_error",
    "dropped",
    "bad_request",
    "server_error",
    "too_large",
    "class_model",
)
# These may be down to asking several questions at once.
CROWDING_ERRORS = ("timeout", "dropped", "server_error", "stream_error", "rate_limit", "unreachable")
MAX_ERRORS_IN_A_ROW = 3
MAX_SLOTS = 32

logger = logging.getLogger(__name__)


class Evaluation(Scoreboard):
    """With `replay`, the replies come from those runs instead of from the variants' source."""

    def __init__(
        self,
        cases: Sequence[Case],
        variants: Pair,
        replay: SavedRuns | None = None,
        own_tools: Sequence[BaseTool] = (),
        questions: QuestionFile | None = None,
    ) -> None:
        # A run is masked, so what it is matched to and marked against must be too.
        masked = (known_secrets() | Secrets([variants[0].source.secret])).hide_in
        super().__init__(masked(cases), variants, Archive())
        source, (change, other) = variants[0].source, change_of(variants)
        self.archive.notes = Notes(
            masked(questions),
            change,
            masked(other),
            masked(source.model),
            live=source.kind == "live",
            server=source.identity,
            address=masked(_address(source)),
            own_tools=bool(own_tools),
            verdicts=dict(replay.verdicts) if replay else {},
        )
        self.server = WaitingServer(variants[0].source.server)
        offers = [(variant, offered_tools(cases, variant, own_tools)) for variant in variants]
        # One variant after the other, so that a server can reuse the start of the prompt.
        self._plan = [case_spec(case, variant, tools) for variant, tools in offers for case in cases]
        self.setups = [masked(Setup.planned(spec)) for spec in self._plan]
        self._recordings = replay.assign(self.setups, any_loop=True) if replay else None
        self._slots = min(variants[0].source.slots, MAX_SLOTS)
        self._errors = 0  # In a row.
        self._running: set[Run] = set()
        self._finished = threading.Event()

    @property
    def finished(self) -> bool:
        return self._finished.is_set()

    def own_path(self, *, fresh: bool = False) -> Path | None:
        """In the user's folder: where this same evaluation was cut short on this server, or a new file."""
        plan = self.setups, self.archive.notes.server
        last = None if fresh else folder.last_begun(plan)
        return last if is_unfinished(last) else folder.new_path(plan)

    def can_resume(self, earlier: SavedRuns) -> bool:
        """Two servers can call different models by one name."""
        return bool(earlier.server) and earlier.server == self.archive.notes.server

    def start(self, path: Path | None = None, earlier: SavedRuns | None = None) -> Self:
        """Each run is saved as it finishes. What this server has scored in `earlier` is not run again."""
        self.archive.path = path
        if not (earlier and self.can_resume(earlier)):
            earlier = SavedRuns()
        self.archive.notes.verdicts.update(earlier.verdicts)
        for place, events in enumerate(earlier.assign(self.setups)):
            if events and (attempt := self._attempt(place, events)).marks.scored:
                self._attempts[place] = attempt
        self.resumed = len(self._attempts)
        threading.Thread(target=self._work, daemon=True, name="evaluation").start()
        return self

    def wait(self, timeout: float | None = None) -> bool:
        return self._finished.wait(timeout)

    def cancel(self) -> None:
        """What has been scored is kept."""
        self._stop(Ended("cancelled"))

    def _stop(self, reason: Ended | EvaluationError) -> None:
        self.stopped_by = self.stopped_by or reason
        for run in self._running.copy():
            run.stop()

    def _work(self) -> None:
        try:
            with ThreadPoolExecutor(self._slots, "evaluation") as pool:
                try:
                    self._save(list(self._attempts))
                    for variant in self.variants:
                        self._run_variant(variant, pool)
                except EvaluationError as error:
                    self._stop(error)
            if self._recordings and None in self._recordings:
                self._stop(Ended("model_error", "off_recording"))
        except Exception as error:  # Whatever it was, a page must not wait for ever, nor show it as complete.
            logger.error("An evaluation raised", exc_info=error)
            self._stop(Ended("crashed", detail=type(error).__name__))
        finally:
            self._finished.set()

    def _run_variant(self, variant: Variant, pool: ThreadPoolExecutor) -> None:
        waiting = deque(
            place
            for place in range(self.total)
            if self.variants[place // len(self.cases)] is variant and place not in self._attempts
            if self._recordings is None or self._recordings[place]
        )
        # The first run goes alone: it finds a wrong key or loads the model, at the cost of one request.
        width = 1
        running: dict[Future[Events], tuple[int, int]] = {}
        while running or (waiting and not self.stopped_by):
            while waiting and len(running) < width and not self.stopped_by:
                place = waiting.popleft()
                running[pool.submit(self._run, place)] = place, width
            refusals, done = self.server.refusals, []
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                place, shared_with = running.pop(future)
                attempt = self._attempt(place, future.result())
                ended = attempt.run.ended
                assert ended
                if ended.ending == "cancelled":
                    continue
                if shared_with > 1 and ended.cause in CROWDING_ERRORS:
                    self._slots = 1
                    waiting.appendleft(place)
                    continue
                self._errors = self._errors + 1 if ended.ending == "model_error" else 0
                if self._errors and (
                    ended.cause not in PASSING_ERRORS or self._errors >= MAX_ERRORS_IN_A_ROW
                ):
                    self._stop(ended)
                    continue
                self._attempts[place] = attempt
                done.append(place)
            if self.server.refusals > refusals:
                self._slots = max(1, self._slots // 2)
            width = 1 if self._errors else self._slots
            self._save(done)

    def _save(self, places: list[int]) -> None:
        if places:
            runs = {place: self._attempts[place].events for place in places}
            self.archive.add(runs, finished=self.scored == self.total)

    def _run(self, place: int) -> Events:
        spec = self._plan[place]
        saved = self._recordings[place] if self._recordings else None
        if saved is None:
            return self._finish(replace(spec, source=replace(spec.source, server=self.server)))
        events = self._finish(replace(spec, source=recorded_source([Transcript(saved)])))
        # A tool whose result has changed since leaves the recording. The run then counts as it was saved.
        return saved if getattr(events[-1], "cause", None) == "off_recording" else events

    def _finish(self, spec: RunSpec) -> Events:
        run = Run(spec).start()
        self._running.add(run)
        if self.stopped_by:  # The stop came while this run was being made.
            run.stop()
        while (transcript := run.wait()).paused:
            run.pauses.reject(transcript.event_count)  # Nobody is there to approve a write.
        self._running.remove(run)
        return run.log.since()


def _address(source: Source) -> str:
    """A class's server is not for its visitors to know, and the lab's own has a new port at every start."""
    if not isinstance(source.server, LiveServer) or source.server.endpoint.local_model:
        return ""
    url = urlsplit(source.server.endpoint.base_url)
    # A path can hold a secret, so a digest tells a gateway's routes apart.
    route = "" if url.path.strip("/") in ("", "v1") else f"/… #{source.identity[:4]}"
    return url.netloc.rpartition("@")[2] + route
