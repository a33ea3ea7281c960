"""From the model's reply to calls that can be trusted to be whole."""

import json
import time
from contextvars import ContextVar
from typing import Any, Self
from uuid import UUID, uuid4

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage, AIMessageChunk, ToolCall
from langchain_core.messages.ai import add_ai_message_chunks
from langchain_core.tracers.context import register_configure_hook

from toolcall_lab.loops.limits import CutOff, Refused
from toolcall_lab.loops.stops import stop_kind, stop_reason

# LangChain hands every model call's events to the guard that is set here.
WATCHING: ContextVar[BaseCallbackHandler | None] = ContextVar(
    "reply_guard", default=None
)
register_configure_hook(WATCHING, inheritable=False)


class ReplyGuard(BaseCallbackHandler):
    """Put a model call inside `with ReplyGuard()`. LangChain completes streamed
    arguments that were cut off, so this keeps them as they were written."""

    run_inline = True

    def __enter__(self) -> Self:
        self.started, self.token = time.monotonic(), WATCHING.set(self)
        # Middleware may retry, or ask another model, so keep each call apart.
        self.chunks: dict[UUID, list[AIMessageChunk]] = {}
        self.streamed: dict[str | None, list[AIMessageChunk]] = {}
        self.restarted: set[UUID] = set()
        self.spliced: set[str | None] = set()
        return self

    def __exit__(self, *error: object) -> None:
        WATCHING.reset(self.token)

    def on_llm_new_token(self, token: Any, **given: Any) -> None:
        message = getattr(given.get("chunk"), "message", None)
        if isinstance(message, AIMessageChunk) and message.tool_call_chunks:
            self.chunks.setdefault(given["run_id"], []).append(message)
        elif given["run_id"] in self.chunks and opens_a_reply(message):
            self.restarted.add(given["run_id"])

    def on_llm_end(self, response: Any, **given: Any) -> None:
        if chunks := self.chunks.get(given["run_id"]):
            reply_id = response.generations[0][0].message.id
            self.streamed[reply_id] = chunks
            if given["run_id"] in self.restarted:
                self.spliced.add(reply_id)

    def check(self, reply: AIMessage) -> AIMessage:
        """Mark each broken call. It stays, since it needs a result too.
        A reply that raises never enters the history, so it needs none."""
        notes, reason = reply.response_metadata, stop_reason(reply)
        kind = stop_kind(reason)
        calls = self.calls_in(reply, blank="{}" if reason else "")
        if kind == "refused":
            raise Refused(reason)
        if reply.id in self.spliced:  # LangChain mixes the attempts' calls.
            raise CutOff("the stream began again")
        # A token limit spoils only the end. Any other word may spoil it all.
        cut_off = kind == "out_of_tokens"
        if kind == "unfinished" or (cut_off and not calls):
            raise CutOff(reason)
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
        if chunks := self.streamed.get(reply.id):
            calls = add_ai_message_chunks(*chunks).tool_call_chunks
            return [{**c, "args": parsed(c["args"] or blank)} for c in calls]
        broken = [{**c, "args": None} for c in reply.invalid_tool_calls]
        return [*reply.tool_calls, *broken]


def opens_a_reply(chunk: Any) -> bool:
    """Anthropic's first event names only the model; Responses', only an ID."""
    notes = dict(getattr(chunk, "response_metadata", {}))
    provider = notes.pop("model_provider", None)
    return (provider, *notes) in [("anthropic", "model_name"), ("openai", "id")]


def parsed(written: str) -> dict[str, Any] | None:
    try:
        arguments = json.loads(written, strict=False)
    except (ValueError, RecursionError):
        return None
    return arguments if isinstance(arguments, dict) else None
