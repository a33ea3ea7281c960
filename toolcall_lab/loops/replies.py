"""From the model's reply to calls that can be trusted to be whole."""

import json
import re
import time
from typing import Any
from uuid import uuid4

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AIMessageChunk, ToolCall
from langchain_core.messages.ai import add_ai_message_chunks

from toolcall_lab.loops.limits import CutOff

# Where Chat Completions, Anthropic Messages and Responses say why they stopped.
STOP_FIELDS = "finish_reason", "stop_reason", "status"
CUT_OFF = "length|max_tokens|incomplete|context_window|filter|refusal|failed"


class ReplyGuard(BaseCallbackHandler):
    """For one model call. LangChain completes streamed arguments that were
    cut off, so this keeps them as they were written."""

    run_inline = True

    def __init__(self) -> None:
        self.started = time.monotonic()
        self.chunks: list[AIMessageChunk] = []

    def watch(self, model: BaseChatModel) -> BaseChatModel:
        others: Any = getattr(model.callbacks, "handlers", model.callbacks)
        return model.model_copy(update={"callbacks": [*(others or ()), self]})

    def on_llm_new_token(self, token: Any, **given: Any) -> None:
        message = getattr(given.get("chunk"), "message", None)
        if isinstance(message, AIMessageChunk) and message.tool_call_chunks:
            self.chunks.append(message)

    def check(self, reply: AIMessage) -> AIMessage:
        """Mark each broken call. It stays, since it needs a result too."""
        notes = reply.response_metadata
        stop = " ".join(
            str(notes[key]) for key in STOP_FIELDS if notes.get(key)
        )
        cut_off = re.search(CUT_OFF, stop, re.IGNORECASE)
        calls = self.calls_in(reply, blank="{}" if stop else "")
        if cut_off and not calls:
            raise CutOff(stop)
        reply.tool_calls, reply.invalid_tool_calls = [], []
        broken = notes["broken_calls"] = []
        notes["seconds"] = time.monotonic() - self.started
        for call in calls:
            call_id, args = call["id"], call["args"]
            if not call_id or any(c["id"] == call_id for c in reply.tool_calls):
                call_id = uuid4().hex[:9]
            # No arguments, or the last ones, can look whole and not be.
            if args is None or (cut_off and (not args or call is calls[-1])):
                broken.append(call_id)
                args = {}
            name = call["name"] or "unnamed"
            reply.tool_calls.append(
                ToolCall(name=name, args=args, id=call_id, type="tool_call")
            )
        for block in reply.content:  # Servers reject a history with bad JSON.
            if isinstance(block, dict) and block.get("call_id") in broken:
                block["arguments"] = "{}"
        return reply

    def calls_in(self, reply: AIMessage, blank: str) -> list[Any]:
        """Arguments that are not one JSON object become None."""
        if self.chunks:
            calls = add_ai_message_chunks(*self.chunks).tool_call_chunks
            return [{**c, "args": parsed(c["args"] or blank)} for c in calls]
        broken = [{**c, "args": None} for c in reply.invalid_tool_calls]
        return [*reply.tool_calls, *broken]


def parsed(written: str) -> dict[str, Any] | None:
    try:
        arguments = json.loads(written, strict=False)
    except (ValueError, RecursionError):
        return None
    return arguments if isinstance(arguments, dict) else None
