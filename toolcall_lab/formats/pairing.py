"""Pairing results with calls, in formats where a call need not have an ID."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from toolcall_lab.trace.events import Message, SentCall

Named = tuple[Message, str]  # With the name of the tool, if it is a result that gives one.


def paired(history: Iterable[Named]) -> Iterator[Message]:
    """A result answers the open call with its ID, or else the first with its name. Both get one ID."""
    made: Counter[str] = Counter()

    def made_up(name: str) -> str:
        made[name] += 1
        return f"{name}#{made[name]}"

    open_calls: list[SentCall] = []
    was_the_models = False
    for message, name in history:
        if message.role == "tool":
            fitting = [call for call in open_calls if call.id == message.call_id]
            fitting = fitting or [call for call in open_calls if name in ("", call.name)]
            if fitting:
                open_calls.remove(fitting[0])
            yield replace(message, call_id=fitting[0].id if fitting else f"{name}#0")
        else:
            calls = [replace(call, id=call.id or made_up(call.name)) for call in message.calls]
            open_calls = (open_calls if was_the_models and message.role == "assistant" else []) + calls
            yield replace(message, calls=tuple(calls))
        was_the_models = message.role == "assistant"
