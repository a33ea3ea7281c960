"""The whole drill: a control run, and then each fault."""

import os
import re
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial

from toolcall_lab.drill.agents import Agent, Command, Copies
from toolcall_lab.drill.case import Case, sees_the_tool
from toolcall_lab.drill.errors import DrillError
from toolcall_lab.drill.faults import CONTROL, FAULTS, LONG_FAULTS, Script, whole_answer
from toolcall_lab.drill.judge import judge
from toolcall_lab.drill.model import MAX_MODEL_CALLS, Plan
from toolcall_lab.drill.report import Row, Verdict, short
from toolcall_lab.drill.trial import Setup, Trial, last_words, printed_to, run_trial, stage
from toolcall_lab.formats.registry import FORMATS
from toolcall_lab.trace.events import ToolSchema

SLOW_FAULTS = *LONG_FAULTS, "rate-limited", "overloaded"
A_PROMPT = re.compile(r"(?:[>?:\]»›❯] ?)\Z")

Runner = Callable[[Plan, str, Script | None], Trial]  # Runs the agent once, against a fault or that script.


@contextmanager
def imported(words: Sequence[str], setup: Setup) -> Iterator[list[Agent]]:
    """The ways to run a function, fastest first. A fork has none of the threads that the import started."""
    if not hasattr(os, "fork"):
        yield [Command(words)]
        return
    copies: Copies | None = None
    try:
        # This model serves the import alone, so that no copy inherits an open connection.
        with (
            stage(setup, Plan(), CONTROL) as staged,
            (errors := staged.folder / "stderr").open("ab") as stderr,
        ):
            copies = Copies(words, staged.proxy.url, staged.variables, stderr)
            try:
                is_ready = copies.is_ready(setup.seconds)
            except TimeoutError:
                raise DrillError("hangs_at_first", seconds=f"{setup.seconds:g}") from None
            if not is_ready and staged.proxy.refused_hosts:
                raise DrillError("real_model", host=staged.proxy.refused_hosts[0])
            if not is_ready:
                error = last_words(setup.secrets.hide(printed_to(errors)))
                raise DrillError("cannot_import", target=words[2], python=words[0], error=short(error))
        yield [copies, Command(words)]
    finally:
        if copies:
            copies.close()


def offered_tools(agents: Sequence[Agent], setup: Setup, plan: Plan) -> list[ToolSchema]:
    """One run in which the model asks for nothing."""
    trial = run_trial(agents[-1], setup, plan, CONTROL)
    _check_started(trial, setup)
    return list(trial.model.offered.values())


class Drill:
    """Making one runs the control. May raise DrillError."""

    def __init__(self, runners: Sequence[Runner], setup: Setup, plan: Plan) -> None:
        self._setup = setup
        for self._run in runners:
            control, plan = _run_control(self._run, plan)
            if control.model.error or (control.status == 0 and control.turns):
                break
        _check_control(control, setup, plan)
        assert control.model.aim
        self.aim, self._request = control.model.aim, control.turns[0].request
        self.format, self.sees_the_tool = self._request.format, sees_the_tool(control)
        self._control, self._plan = control, replace(plan, aim=self.aim, outputs=tuple(control.model.outputs))
        self._twin, self._one_twin_at_a_time = cache(self._run_twin), threading.Lock()

    def can_stage(self, fault: str) -> bool:
        return FAULTS[fault].can_happen(FORMATS[self.format], self._request)

    def rows(self, faults: Sequence[str], jobs: int = 1) -> Generator[Row]:
        """Closing this ends the runs that are under way."""
        pool = ThreadPoolExecutor(jobs)
        first = [fault for fault in faults if fault in SLOW_FAULTS and jobs > 1]
        try:
            coming = {fault: pool.submit(self._row, fault) for fault in dict.fromkeys([*first, *faults])}
            yield from (coming[fault].result() for fault in faults)
        finally:
            self._setup.stopped.set()
            pool.shutdown(cancel_futures=True)

    def _row(self, fault: str) -> Row:
        if fault == "invalid-arguments" and self.aim.invalid_arguments is None:
            return Row(fault, Verdict("not_observed", "nothing_invalid"))
        if fault == "tool-raises" and not self.sees_the_tool:
            return Row(fault, Verdict("not_observed", "cannot_raise"))
        run = partial(self._run, self._plan, fault, None)
        trial = self._control if fault == CONTROL else run()

        def twins(number: int) -> Trial:
            with self._one_twin_at_a_time:
                return self._twin(fault == "cut-off-answer", number)

        return Row(fault, judge(fault, Case(trial, self._control, twins, run)), trial.events)

    def _run_twin(self, same_words: bool, number: int) -> Trial:
        if not same_words and not number:
            return self._control
        return self._run(self._plan, CONTROL, whole_answer if same_words else None)


def _run_control(run: Runner, plan: Plan) -> tuple[Trial, Plan]:
    """Returns the plan too, which has a wider probe if only that sees the tool."""
    control = run(plan, CONTROL, None)
    if control.turns and not (control.model.error or sees_the_tool(control)):
        wide = replace(plan, wide=True)
        if sees_the_tool(wider := run(wide, CONTROL, None)):
            return wider, wide
    return control, plan


def _check_control(trial: Trial, setup: Setup, plan: Plan) -> None:
    _check_started(trial, setup)
    model = trial.model
    if not model.turns:
        raise DrillError("not_offered", tool=plan.tool, names=", ".join(model.offered))
    if model.ignored_a_demand and (trial.status is None or trial.crashed or len(model.turns) > 2):
        raise DrillError("needs_finish", names=", ".join(name for name in model.offered if name != plan.tool))
    if any(turn.rejected for turn in model.turns):
        return  # That is the first row's verdict.
    if len(model.turns) > MAX_MODEL_CALLS:
        raise DrillError("never_ends", count=MAX_MODEL_CALLS)
    if trial.status is None:
        raise DrillError("hangs", seconds=f"{setup.seconds:g}")
    if trial.waited_for_input and len(model.turns) < 2:
        raise DrillError("waits_for_input")


def _check_started(trial: Trial, setup: Setup) -> None:
    model = trial.model
    if model.error:
        raise model.error
    if model.offered:
        return
    if trial.refused_hosts:
        raise DrillError("real_model", host=trial.refused_hosts[0])
    if model.requests:
        raise DrillError("no_tools")
    if model.strange_path:
        raise DrillError("strange_path", path=model.strange_path)
    if trial.waited_for_input or (not trial.status and A_PROMPT.search(trial.stdout.rstrip("\r\n"))):
        raise DrillError("waits_for_input")
    if trial.status is None:
        raise DrillError("hangs_at_first", seconds=f"{setup.seconds:g}")
    if trial.status:
        raise DrillError("failed_at_first", status=trial.status, error=short(trial.last_words))
    raise DrillError("never_called")
