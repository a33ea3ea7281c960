"""Pairing results with calls, in formats where a call need not have an ID."""

from collections import Counter
from collections.abc import Iterable, Iterator
from zlib import crc32

from toolcall_lab.trace.events import Message, SentCall

Named = tuple[Message, str]  # With the name of the tool, if it is a result that gives one.


def paired(history: Iterable[Named]) -> Iterator[Message]:
    """A result answers the open call with its ID, or else the first with its name. Both get one ID."""
    made: Counter[str] = Counter()

    def with_an_id(call: SentCall) -> SentCall:
        """Made from the call and not from its place, so that it stays when older messages are dropped."""
        label = f"{call.name}#{crc32(call.written.encode(errors='replace')):08x}"
        made[label] += 1
        return SentCall(f"{label}.{made[label]}", call.name, call.written)

    open_calls: list[SentCall] = []
    was_the_models = False
    for message, name in history:
        if message.role == "tool":
            fitting = [call for call in open_calls if call.id == message.call_id]
            fitting = fitting or [call for call in open_calls if name in ("", call.name)]
            if fitting:
                open_calls.remove(fitting[0])
            call_id = fitting[0].id if fitting else f"{name}#0"
            yield Message(message.role, message.text, message.calls, call_id, message.is_error)
        else:
            calls = [call if call.id else with_an_id(call) for call in message.calls]
            open_calls = (open_calls if was_the_models and message.role == "assistant" else []) + calls
            yield Message(message.role, message.text, tuple(calls), message.call_id) if calls else message
        was_the_models = message.role == "assistant"
