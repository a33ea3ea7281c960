"""From a call to its result. Whatever goes wrong, one result comes back."""

import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from typing import Any

from langchain_core.messages import (
    AIMessage,
    BaseMessage,
    ToolCall,
    ToolMessage,
)
from langchain_core.tools import BaseTool, ToolException
from langgraph.errors import GraphBubbleUp
from langgraph.prebuilt import ToolNode

from toolcall_lab.loops.arguments import argument_problems
from toolcall_lab.loops.limits import Budget
from toolcall_lab.loops.results import (
    Result,
    cap,
    capped,
    messages_in,
    result_for,
    translated,
)
from toolcall_lab.loops.threads import blocking, in_thread

Invoke = Callable[[BaseTool, ToolCall], Any]

logger = logging.getLogger(__name__)


def invoke_tool(tool: BaseTool, call: ToolCall) -> Any:
    """ToolNode also fills in a tool's ToolRuntime, state and store."""
    output = ToolNode([tool]).invoke([{**call, "type": "tool_call"}])
    if isinstance(output, dict):
        return output["messages"][0]
    return [p["messages"][0] if isinstance(p, dict) else p for p in output]


def run_call(
    call: ToolCall,
    reply: AIMessage,
    tools: Sequence[BaseTool],
    budget: Budget,
    invoke: Invoke = invoke_tool,
) -> Result:
    """Check the model's request, and only then run the function."""
    if refusal := check_call(call, reply, tools):
        return refusal
    tool = next(tool for tool in tools if tool.name == call["name"])
    started = time.monotonic()
    running = in_thread(lambda: invoke(blocking(tool), call))
    try:
        result = running.result(budget.tool_seconds)
    except GraphBubbleUp:
        raise  # The tool paused the graph. That is no failure.
    except (Exception, SystemExit) as error:
        result = result_for(call, *describe_error(error))
        result.response_metadata["unfinished"] = not is_meant(error)
    finally:
        running.cancel()  # This stops an async tool. Nothing stops a thread.
    return finished(result, call, budget, time.monotonic() - started)


def check_call(
    call: ToolCall, reply: AIMessage, tools: Sequence[BaseTool]
) -> ToolMessage | None:
    """An error result if the call must not run, else None."""
    listed = {tool.name: tool for tool in tools}
    if call["name"] not in listed:
        text = translated(
            "There is no such tool. Choose from: {}.", ", ".join(listed)
        )
        return result_for(call, "unknown_tool", text)
    if call["id"] in reply.response_metadata.get("broken_calls", ()):
        text = "The arguments were cut off or were not JSON. Send them again."
        return result_for(call, "invalid_arguments", translated(text))
    if problems := argument_problems(listed[call["name"]], call["args"]):
        text = cap(
            translated("Invalid arguments. {}.", "; ".join(problems)), 1_000
        )
        return result_for(call, "invalid_arguments", text)
    return None


def describe_error(error: BaseException) -> tuple[str, str]:
    """Only an exception that was written for the model is quoted to it."""
    if isinstance(error, TimeoutError):
        return "timeout", translated(
            "The tool took too long. It may still finish."
        )
    if is_meant(error):
        return getattr(error, "outcome", "failed"), str(error)
    if not isinstance(error, CancelledError):
        logger.warning("A tool failed", exc_info=error)
    text = "The tool failed ({}), so the answer is unknown."
    return "failed", translated(text, type(error).__name__)


def is_meant(error: BaseException) -> bool:
    default = "failed" if isinstance(error, ToolException) else None
    outcome = getattr(error, "outcome", default)
    return outcome in ("not_found", "denied", "failed")


def finished(
    result: Result, call: ToolCall, budget: Budget, seconds: float
) -> Result:
    if isinstance(result, ToolMessage):  # Even one that the tool built itself.
        result.tool_call_id = call["id"] or ""
    for message in messages_in(result):
        message.content = capped(message.content, budget.result_characters)
        outcome = "ok" if message.status == "success" else "failed"
        message.response_metadata.setdefault("outcome", outcome)
        message.response_metadata["seconds"] = seconds
    return result


def last_reply(messages: Sequence[BaseMessage]) -> AIMessage:
    return next(m for m in reversed(messages) if isinstance(m, AIMessage))
