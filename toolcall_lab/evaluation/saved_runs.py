"""The runs of a saved evaluation, each handed to the case and variant that it was made for."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from toolcall_lab.evaluation.errors import EvaluationError
from toolcall_lab.evaluation.variants import Pair, Setup, pair
from toolcall_lab.sources.recorded import recorded_source
from toolcall_lab.sources.source import Source
from toolcall_lab.text import LANGUAGES, say
from toolcall_lab.trace.events import Event
from toolcall_lab.trace.transcript import Transcript

Events = Sequence[Event]


class SavedRuns:
    def __init__(
        self, runs: Sequence[Events] = (), server: str = "", verdicts: Mapping[str, bool] | None = None
    ) -> None:
        self.runs, self.server, self.verdicts = runs, server, dict(verdicts or {})
        self._setups = [Setup.saved(events) for events in runs]

    def assign(self, wanted: Sequence[Setup], *, any_loop: bool = False) -> list[Events | None]:
        """Runs of one set-up go out in order. With `any_loop`, one loop's replies can serve another."""
        queues: dict[Setup, list[Events]] = {}
        for setup, events in zip(self._setups, self.runs, strict=True):
            queues.setdefault(setup, []).append(events)
        loops = {setup.loop for setup in queues}
        spare = {replace(setup, loop=""): runs[0] for setup, runs in queues.items()} if any_loop else {}
        return [
            queues[setup].pop(0)
            if queues.get(setup)
            else (None if setup.loop in loops else spare.get(replace(setup, loop="")))
            for setup in wanted
        ]

    @cached_property
    def source(self) -> Source:
        """It labels the variants. Each run replays its own recording."""
        whole = recorded_source(map(Transcript, self.runs))
        return replace(whole, model=self._setups[0].model)

    def variants(self, change: str | None = None, other: str = "") -> Pair:
        """The two variants that were saved, unless `change` names others."""
        course_prompts = [say("prompt.system", language) for language in LANGUAGES]
        saved = {
            "model": [each.model for each in self._setups if each.model != self.source.model],
            "prompt": [
                each.system_prompt for each in self._setups if each.system_prompt not in course_prompts
            ],
            "loop": [each.loop for each in self._setups if each.loop != "manual"],
        }
        if change is None:
            change, other = next(
                ((name, found[0]) for name, found in saved.items() if found), ("descriptions", "")
            )
        elif change in ("model", "prompt") and other.strip() not in saved[change]:
            raise EvaluationError("needs_live")
        return pair(change, self.source, other)
