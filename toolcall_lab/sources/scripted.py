"""A server that plays a script. It understands nothing, and is as strict about history as OpenAI's."""

import json
import re
import zlib
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

import httpx2

from toolcall_lab.formats import chunks
from toolcall_lab.formats.errors import ModelError
from toolcall_lab.sources.script import Script, ScriptedReply
from toolcall_lab.sources.source import RequestContext, Source

RESULT_SLOT = re.compile(r"\{result(s|\d)\}")
QUOTED_CHARACTERS = 400
TEXT_PIECES = re.compile(r"\s*\S+(?:\s+\S+)?\s*|\s+")
ARGUMENT_PIECES = re.compile(r".{1,8}", re.DOTALL)
CHARACTERS_PER_TOKEN = 4
THINKING_BEATS = 5

Message = dict[str, Any]


def scripted_source(script: Script, pace: float = 0) -> Source:
    """`pace` is the wait between two chunks, in seconds."""
    return Source("scripted", "script", ScriptedServer(script, pace))


class ScriptedServer:
    def __init__(self, script: Script, pace: float) -> None:
        self.script, self.pace = script, pace

    def send(self, body: bytes, context: RequestContext) -> httpx2.Response:
        request = json.loads(body)
        messages = request["messages"]
        if fault := history_fault(messages):
            return _error(400, fault)
        reply = self.next_reply(messages, context)
        if reply.status != 200:
            return _error(reply.status, reply.text)
        message = _message(reply, messages)
        finish_reason = reply.finish_reason or ("tool_calls" if reply.calls else "stop")
        usage = _estimate_usage(body, message)
        if not request.get("stream"):
            return httpx2.Response(200, content=chunks.completion(message, finish_reason, usage=usage))
        parts = [
            *map(chunks.chunk, _deltas(message)),
            chunks.chunk({}, finish_reason, usage=usage) + chunks.DONE,
        ]
        return httpx2.Response(200, headers=chunks.EVENT_STREAM, content=paced(parts, self.pace, context))

    def next_reply(self, messages: list[Message], context: RequestContext) -> ScriptedReply:
        questions = [
            at for at, m in enumerate(messages) if m["role"] == "user" and m["content"] in self.script
        ]
        if not questions:
            raise ModelError("off_script")
        replies = self.script[messages[questions[-1]]["content"]]
        given = sum(message["role"] == "assistant" for message in messages[questions[-1] :])
        if given >= len(replies) and not replies[-1].repeat:
            raise ModelError("off_script")
        reply = replies[min(given, len(replies) - 1)]
        # After an edit, only a reply that is built from the results still fits.
        if context.forked and not RESULT_SLOT.search(reply.text):
            raise ModelError("off_script")
        return reply


class PlayedServer(ScriptedServer):
    """Sends the reply that the learner wrote."""

    def __init__(self) -> None:
        super().__init__({}, pace=0)
        self.reply = ScriptedReply()

    def next_reply(self, messages: list[Message], context: RequestContext) -> ScriptedReply:
        return self.reply


def played_source() -> Source:
    return Source("played", "you", PlayedServer())


def paced(parts: list[bytes], pace: float, context: RequestContext) -> Iterator[bytes]:
    for position, part in enumerate(parts):
        context.wait(pace if position else pace * THINKING_BEATS)
        yield part


def history_fault(messages: list[Message]) -> str | None:
    open_calls: list[str] = []
    for message in messages:
        if message["role"] == "tool":
            if message.get("tool_call_id") not in open_calls:
                return f"The tool_call_id {message.get('tool_call_id')!r} answers no open call."
            open_calls.remove(message["tool_call_id"])
            continue
        if open_calls:
            break
        open_calls = [call.get("id") for call in message.get("tool_calls", ())]
        if not all(open_calls):
            return "A tool call in the history has no id."
        if len(set(open_calls)) < len(open_calls):
            return "Two tool calls in one message have the same id."
    return f"These calls have no tool message: {', '.join(open_calls)}." if open_calls else None


def _error(status: int, message: str) -> httpx2.Response:
    return httpx2.Response(status, json={"error": {"message": message}})


def _message(reply: ScriptedReply, history: list[Message]) -> Message:
    message: Message = {"role": "assistant", "content": _with_results(reply.text, history) or None}
    if reply.refusal:
        message["refusal"] = reply.refusal
    for position, call in enumerate(reply.calls):
        fresh_id = f"call_{zlib.crc32(f'{len(history)} {position} {call.name}'.encode()) % 16**4:04x}"
        call_id = fresh_id if call.id is None else call.id
        function = {"name": call.name, "arguments": call.arguments}
        entry = {"id": call_id} if call_id else {}
        message.setdefault("tool_calls", []).append({**entry, "type": "function", "function": function})
    return message


def _with_results(text: str, history: list[Message]) -> str:
    latest = list(takewhile(lambda message: message["role"] == "tool", reversed(history)))[::-1]
    results = [str(message["content"]) for message in latest]
    quoted = [r if len(r) <= QUOTED_CHARACTERS else f"{r[:QUOTED_CHARACTERS]}…" for r in results]

    def fill(slot: re.Match[str]) -> str:
        chosen = quoted if slot[1] == "s" else quoted[int(slot[1]) - 1 : int(slot[1])]
        return "\n".join(chosen) if chosen else slot[0]

    return RESULT_SLOT.sub(fill, text)


def _deltas(message: Message) -> Iterator[Message]:
    yield {"role": "assistant"}
    for name in ("content", "refusal"):
        yield from ({name: piece} for piece in TEXT_PIECES.findall(message.get(name) or ""))
    for index, call in enumerate(message.get("tool_calls", ())):
        yield {"tool_calls": [{"index": index, **call, "function": {**call["function"], "arguments": ""}}]}
        for piece in ARGUMENT_PIECES.findall(call["function"]["arguments"]):
            yield {"tool_calls": [{"index": index, "function": {"arguments": piece}}]}


def _estimate_usage(request: bytes, message: Message) -> dict[str, int]:
    sent = len(request) // CHARACTERS_PER_TOKEN
    written = len(json.dumps(message, ensure_ascii=False)) // CHARACTERS_PER_TOKEN
    return {"prompt_tokens": sent, "completion_tokens": written, "total_tokens": sent + written}
