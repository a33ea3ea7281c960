"""The points at which a run can be paused or wound back to: before each node, and the present."""

from collections.abc import Sequence

from toolcall_lab.trace.events import Event, NodeEntered, Paused


def count_moments(events: Sequence[Event]) -> int:
    return 1 + sum(isinstance(event, NodeEntered) for event in events)


def events_until(events: Sequence[Event], moment: int) -> list[Event]:
    """The run as it stood at a moment, counted from 1."""
    entered = 0
    for at, event in enumerate(events):
        if isinstance(event, NodeEntered):
            entered += 1
            if entered == moment:
                return [*events[:at], Paused("step", event.node, at=event.at)]
    return list(events)
