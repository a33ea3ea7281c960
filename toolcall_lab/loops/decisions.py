"""Asking a person about one call, and doing what they decide."""

import json
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal, NotRequired

from langchain_core.messages import AnyMessage, ToolCall, merge_content
from langgraph.config import get_config
from langgraph.types import interrupt
from pydantic import Discriminator
from typing_extensions import TypedDict

from toolcall_lab.loops.record import WriteRecord
from toolcall_lab.loops.results import (
    Result,
    messages_in,
    result_for,
    translated,
)

UNNAMED = (
    "This decision names no call, so a repeat of it could approve another. "
    "Resume with Command(resume={pause.id: decision})."
)


class YesOrNo(TypedDict):
    type: Literal["approve", "reject"]
    message: NotRequired[str]  # A reason for the model.


class Arguments(TypedDict):
    args: dict[str, Any]


class Edit(TypedDict):
    type: Literal["edit"]
    edited_action: Arguments


Decision: Any = Annotated[YesOrNo | Edit, Discriminator("type")]


def refuse_unnamed(record: WriteRecord) -> None:
    """LangGraph hands a decision with no ID to whichever call is waiting."""
    resumes = get_config()["configurable"]["__pregel_scratchpad"]
    if resumes.resume or resumes.get_null_resume(True) is None:
        return
    # It also offers that decision again at each later try. Say so once.
    if "unnamed" not in record.notes:
        record.note("unnamed", True)
        raise ValueError(UNNAMED)


def doubts(call: ToolCall, messages: Sequence[AnyMessage]) -> list[Any]:
    """Writes that gave no result: recent ones, and any that this repeats."""
    questions = [at for at, m in enumerate(messages) if m.type == "human"]
    recent = min(questions[-2:], default=0)
    same = {"name": call["name"], "args": call["args"]}
    return [
        earlier
        for at, message in enumerate(messages)
        if (earlier := message.response_metadata.get("may_have_run"))
        and (at > recent or earlier == same)
    ]


def ask(record: WriteRecord, messages: Sequence[AnyMessage]) -> Any:
    """Pause the graph. Once it is resumed, return the decision."""
    refuse_unnamed(record)
    call = record.call
    request = {
        "type": "tool_approval",
        "tool_call_id": call["id"],
        "name": call["name"],
        "args": call["args"],
        "may_have_run": doubts(call, messages),
    }
    return interrupt(request, response_schema=Decision)


def carry_out(
    decision: Any, call: ToolCall, run: Callable[[ToolCall], Result]
) -> Result:
    if decision["type"] == "approve":
        return run(call)
    if decision["type"] == "reject":
        text = translated("The user rejected this call. It did not run.")
        reason = decision.get("message", "")
        return result_for(call, "rejected", f"{text} {reason}".strip())
    arguments = decision["edited_action"]["args"]
    result = run({**call, "args": arguments})
    changed = json.dumps(arguments, ensure_ascii=False, default=str)
    note = translated("The user changed the arguments to {}.", changed)
    for message in messages_in(result):
        message.content = merge_content(f"{note}\n", message.content)
    return result
