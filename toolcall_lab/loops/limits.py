"""When a loop must stop, whatever the model wants."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage
from langchain_core.messages.utils import count_tokens_approximately


class LimitReached(Exception):
    def __init__(
        self, limit: Literal["model_calls", "tokens", "seconds"]
    ) -> None:
        super().__init__(f"Stopped without an answer: out of {limit}.")
        self.limit = limit


@dataclass
class Budget:
    """What one question may use."""

    model_calls: int = 8
    tokens: int = 30_000
    seconds: float = 300
    tool_seconds: float = 15
    result_characters: int = 4_000
    started: float = field(default_factory=time.monotonic)

    def check(self, messages: Sequence[AnyMessage]) -> None:
        """Call this before every model call."""
        replies = replies_to_last_question(messages)
        if not replies:
            self.started = time.monotonic()
        if len(replies) >= self.model_calls:
            raise LimitReached("model_calls")
        if sum(cost(reply, messages) for reply in replies) >= self.tokens:
            raise LimitReached("tokens")
        if time.monotonic() - self.started >= self.seconds:
            raise LimitReached("seconds")


def replies_to_last_question(messages: Sequence[AnyMessage]) -> list[AIMessage]:
    recent = takewhile(
        lambda m: not isinstance(m, HumanMessage), reversed(messages)
    )
    return [message for message in recent if isinstance(message, AIMessage)]


def cost(reply: AIMessage, messages: Sequence[AnyMessage]) -> int:
    if reply.usage_metadata:
        return reply.usage_metadata["total_tokens"]
    # Some servers report no usage. That must not make them free.
    return count_tokens_approximately(messages[: messages.index(reply) + 1])
