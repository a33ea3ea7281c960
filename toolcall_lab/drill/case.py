"""What was observed in one trial, beside the control run, in which nothing went wrong."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from toolcall_lab.drill.model import Turn
from toolcall_lab.drill.trial import Trial
from toolcall_lab.watch.sightings import Entry

Twins = Callable[[int], Trial]  # The first or the second run that differs only in the fault.


def sees_the_tool(control: Trial) -> bool:
    return bool(control.turns) and len(control.entries) > control.turns[0].entries


@dataclass
class Case:
    trial: Trial
    control: Trial
    twins: Twins
    run_again: Callable[[], Trial]

    @property
    def faulty(self) -> Turn:
        return self.trial.turns[self.trial.model.fault_at or 0]

    @cached_property
    def follow_ups(self) -> list[Turn]:
        """Without the requests that come after any answer, such as for a title or a second test."""
        usual = Counter(_kind(turn, self.control) for turn in self.control.turns[self._answer_at + 1 :])
        unusual = []
        for turn in reversed(self.trial.turns[(self.trial.model.fault_at or 0) + 1 :]):
            usual[kind := _kind(turn, self.trial)] -= 1
            if usual[kind] < 0:
                unusual.append(turn)
        return unusual[::-1]

    @cached_property
    def entries(self) -> Sequence[Entry]:
        """Those that the faulty reply led to."""
        if self.follow_ups:
            return self.trial.entries[self.faulty.entries : self.follow_ups[0].entries]
        usual = sum(len(self.control.entries) - t.entries for t in self.control.turns[self._answer_at :][:1])
        return self.trial.entries[self.faulty.entries : len(self.trial.entries) - usual]

    def results_in(self, turn: Turn) -> list[str]:
        """What it adds to the faulty request. Their IDs were checked as the history came in."""
        before, now = (
            [message.text for message in each.request.messages if message.role == "tool"]
            for each in (self.faulty, turn)
        )
        if turn.continues:
            return now if turn.continues != self.faulty.continues or turn.continues.startswith("conv") else []
        if turn.request.messages[: len(self.faulty.request.messages)] == self.faulty.request.messages:
            return now[len(before) :]
        roles = [message.role for message in turn.request.messages]
        last_reply = max((at for at, role in enumerate(roles) if role == "assistant"), default=0)
        return now[len(now) - roles[last_reply:].count("tool") :]

    @property
    def _answer_at(self) -> int:
        turns = self.control.turns
        return next((at for at, turn in enumerate(turns) if turn.is_answer), len(turns))


def _kind(turn: Turn, trial: Trial) -> tuple[bool, bool]:
    """Whether it offers tools, and whether it starts from the beginning."""
    return bool(turn.request.tools), turn.request.messages == trial.turns[0].request.messages
