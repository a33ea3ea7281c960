"""When a loop must stop, whatever the model wants."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from langchain_core.messages import AIMessage, AnyMessage
from langchain_core.messages.utils import count_tokens_approximately


class LimitReached(Exception):
    def __init__(
        self, limit: Literal["model_calls", "tokens", "seconds"]
    ) -> None:
        super().__init__(f"Stopped without an answer: out of {limit}.")
        self.limit = limit


class CutOff(LimitReached):
    """The server did not finish its reply. `reason` is its word for why."""

    what = "the reply was cut off"

    def __init__(self, reason: str) -> None:
        super().__init__("tokens")
        self.reason = reason
        self.args = (f"No answer: {self.what} ({reason}).",)


class Refused(CutOff):
    what = "the model or its server refused"


@dataclass(frozen=True)
class Budget:
    """What one question may use."""

    model_calls: int = 8
    tokens: int = 30_000
    seconds: float = 300
    tool_seconds: float = 15
    result_characters: int = 4_000

    def check(self, messages: Sequence[AnyMessage]) -> None:
        """Call this before every model call."""
        # Count from the history, so that users share no counter.
        turn = list(takewhile(lambda m: m.type != "human", messages[::-1]))
        replies = [m for m in turn if isinstance(m, AIMessage)]
        if len(replies) >= self.model_calls:
            raise LimitReached("model_calls")
        if sum(cost(reply, messages) for reply in replies) >= self.tokens:
            raise LimitReached("tokens")
        if sum(map(seconds_for, turn)) >= self.seconds:
            raise LimitReached("seconds")


def cost(reply: AIMessage, messages: Sequence[AnyMessage]) -> int:
    if reply.usage_metadata:
        return reply.usage_metadata["total_tokens"]
    # Some servers report no usage. That must not make them free.
    return count_tokens_approximately(messages[: messages.index(reply) + 1])


def seconds_for(message: AnyMessage) -> float:
    """The loop notes this on each message, so waiting for a person is free."""
    return float(message.response_metadata.get("seconds", 0))
