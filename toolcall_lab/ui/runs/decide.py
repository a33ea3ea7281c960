"""What a person does to a run that has begun: decide at a pause, step, and stop."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui.runs import find
from toolcall_lab.ui.state.shelf import KeptRun
from toolcall_lab.ui.state.visitor import current_visitor

if TYPE_CHECKING:
    from toolcall_lab.runs.pauses import Pauses
    from toolcall_lab.runs.run import Run


def deciding(run: "Run") -> "Pauses":
    """Whoever decides something wants to see what follows."""
    current_visitor().place.moment = None
    return run.pauses


def step(pauses: Sequence[tuple["Run", int]], *, keep_pausing: bool) -> None:
    for run, pause in pauses:
        deciding(run).step(pause, keep_pausing=keep_pausing)


def stop() -> None:
    if (kept := find.kept_run()) and kept.busy:
        kept.stop()


def put_away() -> None:
    """Empty the panel. Its run stays in the menu."""
    stop()
    find.show(None)


def ran_in_another_branch(kept: KeptRun, tool: str) -> bool:
    """A fork rewinds the messages. What its original or another fork has done to the world stays done."""
    logs = {each.logs[0] for each in current_visitor().browser.shelf.family(kept)}
    logs |= {kept.fork.original_log} if kept.fork else set()
    others = (Transcript(log.since()) for log in logs - set(kept.logs))
    return any(call.executed and call.name == tool for other in others for call in other.calls)
