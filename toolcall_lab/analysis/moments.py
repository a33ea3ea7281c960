"""The points at which a run can be paused or wound back to: before each node, and the present."""

from collections.abc import Sequence

from toolcall_lab.trace.events import Event, NodeEntered, Paused


def is_step(node: str) -> bool:
    """A middleware's hook is a node too. Counting it would put the two loops out of step."""
    return "." not in node


def count_moments(events: Sequence[Event]) -> int:
    return 1 + len(_steps(events))


def events_until(events: Sequence[Event], moment: int) -> list[Event]:
    """The run as it stood at a moment, counted from 1."""
    for at, step in _steps(events)[moment - 1 : moment]:
        return [*events[:at], Paused("step", step.node, at=step.at)]
    return list(events)


def _steps(events: Sequence[Event]) -> list[tuple[int, NodeEntered]]:
    return [(at, e) for at, e in enumerate(events) if isinstance(e, NodeEntered) and is_step(e.node)]
