"""What goes back to the model."""

import json
from collections.abc import Iterator
from typing import Any

from langchain_core.messages import ToolCall, ToolMessage
from langchain_core.runnables import ensure_config
from langgraph.types import Command

# A tool can also change the graph's state, by wrapping its result in a Command.
Result = ToolMessage | Command[Any]


def result_for(call: ToolCall, outcome: str, text: str) -> ToolMessage:
    return ToolMessage(
        text,
        tool_call_id=call["id"],  # This is all that ties a result to its call.
        name=call["name"],
        status="success" if outcome == "ok" else "error",
        response_metadata={"outcome": outcome},  # For your code alone.
    )


def left_behind(call: ToolCall, reply: object) -> list[ToolMessage]:
    text = translated("The user went on before this call had a result.")
    return [result_for(call, "failed", text)]


def cut_short(call: ToolCall) -> Result:
    result = result_for(call, "failed", translated("The call was cut short."))
    result.response_metadata["unfinished"] = True
    return doubted(result, call)


def doubted(result: Result, call: ToolCall) -> Result:
    """A write that never gave its own result may still have happened."""
    if isinstance(result, ToolMessage):
        notes = result.response_metadata
        if notes.pop("unfinished", False):
            notes["may_have_run"] = {"name": call["name"], "args": call["args"]}
            warning = "It may have taken effect. Check before you try again."
            result.content = f"{result.content} {translated(warning)}"
    return result


def messages_in(result: Any) -> Iterator[ToolMessage]:
    if isinstance(result, ToolMessage):
        yield result
    elif isinstance(result, Command) and isinstance(result.update, dict):
        yield from messages_in(result.update.get("messages"))
    elif isinstance(result, list):
        for part in result:
            yield from messages_in(part)


def as_update(results: list[Result]) -> Any:
    """What a node returns for these results."""
    if all(isinstance(result, ToolMessage) for result in results):
        return {"messages": results}
    return [
        Command(update={"messages": [p]}) if isinstance(p, ToolMessage) else p
        for result in results
        for p in (result if isinstance(result, list) else [result])
    ]


def capped(content: str | list[Any], limit: int) -> Any:
    """Text is joined and cut to the limit. Images and files stay."""
    if isinstance(content, str):
        return cap(content, limit)
    if not content or not all(isinstance(block, dict) for block in content):
        return cap(json.dumps(content, ensure_ascii=False), limit)
    text = cap("\n".join(b["text"] for b in content if "text" in b), limit)
    if media := [block for block in content if "text" not in block]:
        return [{"type": "text", "text": text}, *media] if text else media
    return text


def cap(text: str, limit: int) -> str:
    text = text.encode(errors="replace").decode()  # It must survive UTF-8.
    if len(text) <= limit:
        return text
    note = translated("[Cut: the first {} of {} characters.]", limit, len(text))
    return f"{text[:limit]}\n{note}"


def translated(sentence: str, *values: object) -> str:
    """In another language, if the run's config has a `translate` function."""
    text: str = ensure_config()["configurable"].get("translate", str)(sentence)
    return text.format(*values) if values else text
