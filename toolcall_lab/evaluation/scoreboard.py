"""An evaluation's marked runs, with a person's verdicts on those that needed a look."""

import hashlib
import io
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from langchain_core.tools import BaseTool, StructuredTool

from toolcall_lab.evaluation.archive import Archive, read_archive
from toolcall_lab.evaluation.cases import Case
from toolcall_lab.evaluation.errors import EvaluationError
from toolcall_lab.evaluation.saved_runs import Events
from toolcall_lab.evaluation.scoring import Marks, mark
from toolcall_lab.evaluation.variants import Pair, Variant, pair
from toolcall_lab.trace.events import Ended, Started
from toolcall_lab.trace.transcript import Transcript


@dataclass(frozen=True)
class Attempt:
    """One case, run under one variant."""

    case: Case
    variant: Variant
    events: Events
    run: Transcript
    marks: Marks
    settled: bool = False  # A person marked its answer.

    @property
    def key(self) -> str:
        """A verdict holds for this answer to this question under these phrases, and for no other."""
        case = self.case
        judged = self.variant.name, case.question, case.required, case.forbidden, self.run.answer
        return hashlib.sha256(json.dumps(judged).encode()).hexdigest()[:20]


class Scoreboard:
    """Runs have places: every case under the first variant, then every case under the second."""

    def __init__(self, cases: Sequence[Case], variants: Pair, archive: Archive) -> None:
        self.cases, self.variants, self.archive = cases, variants, archive
        self.resumed = 0
        self.stopped_by: Ended | EvaluationError | None = None  # Set when the evaluation ends early.
        self._attempts: dict[int, Attempt] = {}  # By place.

    @classmethod
    def reopen(cls, archive: Archive) -> "Scoreboard":
        """Marks the runs as they were saved. No model and no tool runs."""
        notes, saved = archive.notes, read_archive(io.BytesIO(archive.content))
        if notes.questions is None:
            raise EvaluationError("bad_archive")
        cases = notes.questions.cases(_described_tools(saved.runs[0]) if notes.own_tools else ())
        source = replace(saved.source, model=notes.model, identity=notes.server)
        if notes.live and source.kind == "recorded":
            source = replace(source, kind="live")
        board = Scoreboard(cases, pair(notes.change, source, notes.other), archive)
        if not all(0 <= place < board.total for place in archive.places):
            raise EvaluationError("bad_archive")
        for place, events in zip(archive.places, saved.runs, strict=True):
            board._attempts[place] = board._attempt(place, events)
        if board.scored < board.total:
            board.stopped_by = EvaluationError("cut_short")
        return board

    def copy(self) -> "Scoreboard":
        """For one person's verdicts on runs that many share."""
        twin = Scoreboard(self.cases, self.variants, self.archive.copy())
        twin._attempts, twin.stopped_by = self._attempts, self.stopped_by
        return twin

    @property
    def total(self) -> int:
        return len(self.cases) * len(self.variants)

    @property
    def attempts(self) -> list[Attempt]:
        return [self._settled(attempt) for _, attempt in sorted(self._attempts.copy().items())]

    @property
    def scored(self) -> int:
        return sum(attempt.marks.scored for attempt in self._attempts.copy().values())

    @property
    def finished(self) -> bool:
        return True

    def _attempt(self, place: int, events: Events) -> Attempt:
        variant, number = divmod(place, len(self.cases))
        case, run = self.cases[number], Transcript(events)
        return Attempt(case, self.variants[variant], events, run, mark(case, run))

    def _settled(self, attempt: Attempt) -> Attempt:
        passed = self.archive.notes.verdicts.get(attempt.key) if attempt.marks.needs_look else None
        if passed is None:
            return attempt
        return replace(attempt, marks=replace(attempt.marks, answer=passed, needs_look=False), settled=True)


def _described_tools(events: Events) -> list[BaseTool]:
    """Marking needs only a tool's schema, so the user's own need not be loaded."""
    started = events[0]
    assert isinstance(started, Started)
    return [
        StructuredTool(name=tool.name, args_schema={"properties": {}, **tool.parameters})
        for tool in started.tools
    ]
