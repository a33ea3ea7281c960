"""Which calls still need a result. A server refuses a history with one."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, ToolCall


def waiting_calls(messages: Sequence[Any]) -> list[ToolCall]:
    """The calls of the last reply that have no result yet."""
    answered = set()
    for message in reversed(messages):
        if isinstance(message, AIMessage):
            return [c for c in message.tool_calls if c["id"] not in answered]
        answered.add(getattr(message, "tool_call_id", None))
    return []


def closed(
    messages: Sequence[AnyMessage],
    close: Callable[[ToolCall, AIMessage], Iterable[AnyMessage]],
) -> list[AnyMessage]:
    """Add a result for each call that a new question has left behind."""
    turns: list[list[Any]] = [[]]  # Each reply, with what follows it.
    for message in messages:
        if isinstance(message, AIMessage):
            turns.append([])
        turns[-1].append(message)
    for turn in turns:
        asked = [at for at, m in enumerate(turn) if m.type == "human"]
        for call in waiting_calls(turn)[::-1] if asked else ():
            turn[asked[0] : asked[0]] = close(call, turn[0])
    return [message for turn in turns for message in turn]
