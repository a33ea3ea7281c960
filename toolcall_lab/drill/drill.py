"""The whole drill: a control run, and then each fault."""

from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

from toolcall_lab.drill.aim import aim_at
from toolcall_lab.drill.errors import DrillError
from toolcall_lab.drill.evidence import Control, last_words, waits_for_input
from toolcall_lab.drill.judge import judge
from toolcall_lab.drill.model import DrillModel
from toolcall_lab.drill.report import Row, Verdict
from toolcall_lab.drill.trial import Setup, Trial, run_trial
from toolcall_lab.formats.protocol import Json
from toolcall_lab.settings.endpoint import WireName
from toolcall_lab.trace.events import ToolSchema

CONTROL = "one-call"


def offered_tools(setup: Setup) -> list[ToolSchema]:
    """One run in which the model asks for nothing."""
    trial = run_trial(setup, DrillModel(CONTROL, None, partial(aim_at, given=None)))
    _check_started(trial, setup)
    return list(trial.model.offered.values())


class Drill:
    """Making one runs the control. May raise DrillError."""

    def __init__(self, setup: Setup, tool: str, arguments: Json | None) -> None:
        self._setup, self._tool = setup, tool
        self._control = run_trial(setup, DrillModel(CONTROL, tool, partial(aim_at, given=arguments)))
        _check_started(self._control, setup)
        model = self._control.model
        if model.aim is None:
            raise DrillError("not_offered", tool=tool, names=", ".join(model.offered))
        if self._control.status is None:
            raise DrillError("hangs", seconds=f"{setup.seconds:g}")
        if "EOFError" in self._control.stderr and not self._control.after:
            raise DrillError("waits_for_input")
        self.aim = model.aim
        self.format: WireName = model.turns[0].request.format
        self._second_control = cache(lambda: self._run(CONTROL))

    def rows(self, faults: Sequence[str], jobs: int = 1) -> Generator[Row]:
        """Closing this ends the commands that still run."""
        pool = ThreadPoolExecutor(jobs)
        try:
            yield from pool.map(self._row, faults)
        finally:
            self._setup.stopped.set()
            pool.shutdown(cancel_futures=True)

    def _row(self, fault: str) -> Row:
        if fault == "invalid-arguments" and self.aim.invalid_arguments is None:
            return Row(fault, Verdict("not_observed", "nothing_invalid"))
        trial = self._control if fault == CONTROL else self._run(fault)
        verdict = judge(trial, Control([self._control]))
        # A tool need not say the same twice, so a result that differs is held against a second run.
        if verdict.why in ("told", "unclear_result"):
            verdict = judge(trial, Control([self._control, self._second_control()]))
        return Row(fault, verdict, trial.events)

    def _run(self, fault: str) -> Trial:
        return run_trial(self._setup, DrillModel(fault, self._tool, lambda tool, request: self.aim))


def _check_started(trial: Trial, setup: Setup) -> None:
    model = trial.model
    if model.error:
        raise model.error
    if model.offered:
        return
    if model.requests:
        raise DrillError("no_tools")
    if model.strange_path:
        raise DrillError("strange_path", path=model.strange_path)
    if waits_for_input(trial):
        raise DrillError("waits_for_input")
    if trial.status is None:
        raise DrillError("hangs_at_first", seconds=f"{setup.seconds:g}")
    if trial.status:
        raise DrillError("failed_at_first", status=trial.status, error=last_words(trial))
    raise DrillError("never_called")
