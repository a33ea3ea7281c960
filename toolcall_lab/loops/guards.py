"""From a call to its result. Whatever goes wrong, one result comes back."""

import logging
from collections.abc import Sequence

from langchain_core.messages import AIMessage, AnyMessage, ToolCall, ToolMessage
from langchain_core.runnables.config import ContextThreadPoolExecutor
from langchain_core.tools import BaseTool
from pydantic import TypeAdapter, ValidationError

from toolcall_lab.loops.limits import Budget

logger = logging.getLogger(__name__)


def run_call(
    call: ToolCall, reply: AIMessage, tools: Sequence[BaseTool], budget: Budget
) -> ToolMessage:
    """Check the model's request, and only then run the function."""
    if refusal := check_call(call, reply, tools):
        return refusal
    tool = next(tool for tool in tools if tool.name == call["name"])
    try:
        outcome, text = "ok", invoke_in_time(tool, call, budget.tool_seconds)
    except TimeoutError:
        outcome = "timeout"
        text = "The tool took too long. It may still finish."
    except Exception as error:
        outcome, text = describe_error(error)
    return result_for(call, outcome, cap(text, budget.result_characters))


def check_call(
    call: ToolCall, reply: AIMessage, tools: Sequence[BaseTool]
) -> ToolMessage | None:
    """An error result if the call must not run, else None."""
    listed = {tool.name: tool for tool in tools}
    if call["name"] not in listed:
        text = f"There is no such tool. Choose from: {', '.join(listed)}."
        return result_for(call, "unknown_tool", text)
    if call["id"] in reply.response_metadata.get("broken_calls", ()):
        text = "The arguments were cut off or were not JSON. Send them again."
        return result_for(call, "invalid_arguments", text)
    if problems := argument_problems(listed[call["name"]], call["args"]):
        text = cap(f"Invalid arguments. {'; '.join(problems)}.", 1_000)
        return result_for(call, "invalid_arguments", text)
    return None


def argument_problems(
    tool: BaseTool, arguments: dict[str, object]
) -> list[str]:
    if unknown := [name for name in arguments if name not in tool.args]:
        return [f"{name}: no such argument" for name in unknown]
    try:
        TypeAdapter(tool.get_input_schema()).validate_python(arguments)
    except ValidationError as error:
        return [
            f"{'.'.join(map(str, e['loc']))}: {e['msg']}"
            for e in error.errors()
        ]
    return []


def invoke_in_time(tool: BaseTool, call: ToolCall, seconds: float) -> str:
    # Python cannot kill a thread: a timeout ends the wait, not the work.
    pool = ContextThreadPoolExecutor(max_workers=1)
    try:
        return str(pool.submit(tool.invoke, call).result(seconds).content)
    finally:
        pool.shutdown(wait=False)


def describe_error(error: Exception) -> tuple[str, str]:
    """Only an exception that names its outcome is quoted to the model."""
    outcome = getattr(error, "outcome", None)
    if outcome in ("not_found", "denied", "failed"):
        return outcome, str(error)
    logger.warning("A tool failed", exc_info=error)
    kind = type(error).__name__
    return "failed", f"The tool failed ({kind}), so the answer is unknown."


def cap(text: str, limit: int) -> str:
    text = text.encode(errors="replace").decode()  # It must survive UTF-8.
    if len(text) <= limit:
        return text
    return (
        f"{text[:limit]}\n[Cut: the first {limit} of {len(text)} characters.]"
    )


def result_for(call: ToolCall, outcome: str, text: str) -> ToolMessage:
    return ToolMessage(
        text,
        tool_call_id=call["id"],  # This is all that ties a result to its call.
        name=call["name"],
        status="success" if outcome == "ok" else "error",
        artifact={"outcome": outcome},  # For your code, not for the model.
    )


def keep_broken_calls(reply: AIMessage) -> AIMessage:
    """LangChain sets calls with broken JSON aside, where nothing answers."""
    broken, reply.invalid_tool_calls = reply.invalid_tool_calls, []
    reply.response_metadata["broken_calls"] = [call["id"] for call in broken]
    for call in broken:
        name = call["name"] or "unnamed"
        reply.tool_calls.append(
            ToolCall(name=name, args={}, id=call["id"], type="tool_call")
        )
    return reply


def last_reply(messages: Sequence[AnyMessage]) -> AIMessage:
    return next(m for m in reversed(messages) if isinstance(m, AIMessage))
