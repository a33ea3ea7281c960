"""The baseline of `benchmarks.drill`: eleven like faults, as LLMock's users write them for pytest."""

import importlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import pytest
from llmock.scenarios import Reply, ToolCall

GOOD = "count_stock", {"item": "sample"}
FAULTS: dict[str, Callable[[Any], object]] = {
    "one-call": lambda mock: mock.call_tool(*GOOD),
    "parallel-calls": lambda mock: mock.add(Reply(tool_calls=(ToolCall(*GOOD),) * 2)),
    "text-with-call": lambda mock: mock.call_tool(*GOOD, text="Let me look."),
    "unknown-tool": lambda mock: mock.break_tool_call("unknown_tool"),
    "invalid-arguments": lambda mock: mock.call_tool("count_stock", {"item": ["sample"]}),
    "broken-json": lambda mock: mock.break_tool_call("malformed_arguments"),
    "cut-off-call": lambda mock: mock.add(Reply(tool_calls=(ToolCall(*GOOD),), finish_reason="length")),
    "dropped-stream": lambda mock: mock.disconnect(),
    "cut-off-answer": lambda mock: mock.call_tool(*GOOD).add(Reply(text="Half", finish_reason="length")),
    "endless-loop": lambda mock: mock.call_tool(*GOOD, times=55),
    "rate-limited": lambda mock: mock.rate_limit(retry_after=3),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_agent_meets_the_fault(llmock: Any, fault: str) -> None:
    FAULTS[fault](llmock)
    with suppress(Exception):  # It is timed, not judged.
        importlib.import_module("my_agent").ask("How many lamps are in stock?")
    assert llmock.requests
