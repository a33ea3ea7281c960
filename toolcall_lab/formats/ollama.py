"""Ollama's own API: like Chat Completions, but a call is an object, and a stream is one object to a line."""

import json
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from toolcall_lab.formats import sse
from toolcall_lab.formats.arguments import parse_arguments
from toolcall_lab.formats.chat import function_tools
from toolcall_lab.formats.draft import Draft
from toolcall_lab.formats.pairing import Named, paired
from toolcall_lab.formats.pieces import once
from toolcall_lab.formats.protocol import Complaint, Format, Json, PlainReply, text_of
from toolcall_lab.trace.events import Message, Request, SentCall, ToolSchema

ERRORS = {429: "too many requests", 503: "server busy, please try again.  maximum pending requests exceeded"}
TOO_LONG = "the input length exceeds the context length"


class Ollama(Format):
    name = "ollama"
    path = "api/chat"
    history_field, cap_field = "messages", "num_predict"
    call_field, result_field = "tool_calls", "tool_name"
    stream_headers = sse.JSON_LINES
    has_call_ids = marks_refusals = False

    def streams(self, path: str, body: Json) -> bool:
        return body.get("stream") is not False

    def writes_arguments_as_text(self, request: Request) -> bool:
        return False

    def answer_schema_in(self, body: Json) -> Json | None:
        wanted = body.get("format")
        return {"type": "object"} if wanted == "json" else wanted or None

    def choice_in(self, body: Json) -> str:
        return ""

    def history(self, body: Json) -> Iterable[Message]:
        return paired(each for item in body.get("messages") or () for each in once(_read_entry, item))

    def messages_in(self, item: Json) -> Iterable[Message]:
        message, name = _named(item)
        return [Message("tool", message.text, call_id=name) if name else message]

    def tools_in(self, tool: Json) -> Iterable[ToolSchema]:
        return function_tools(tool)

    def error_in(self, payload: Any) -> Any:
        return payload.get("error")

    def usage_in(self, payload: Json) -> tuple[int, int] | None:
        return int(payload.get("prompt_eval_count") or 0), int(payload.get("eval_count") or 0)

    def is_reply(self, payload: Json) -> bool:
        return "message" in payload and "done" in payload

    def reader(self, draft: Draft) -> Callable[[Json], None]:
        return partial(_read, draft)

    def streamed(self, reply: PlainReply) -> list[bytes]:
        whole = self.whole(reply)
        lines = [_line(piece) for piece in reply.pieces(whole["message"]["content"])]
        lines += [_line("", tool_calls=calls)] if (calls := whole["message"].get("tool_calls")) else []
        lines.append(whole | _line("") | {"done": True})
        return [sse.encoded(line) + b"\n" for line in lines]

    def whole(self, reply: PlainReply) -> Json:
        calls = [
            {"function": {"index": at, "name": call.name, "arguments": arguments}}
            for at, call in enumerate(reply.calls)
            if (arguments := parse_arguments(call.written)) is not None  # The server sends no other.
        ]
        sent, written = reply.usage or (0, 0)
        return _line(reply.text or reply.refusal, **({"tool_calls": calls} if calls else {})) | {
            "done": True,
            "done_reason": "stop" if reply.stop == "tool_calls" else reply.stop,
            "prompt_eval_count": sent,
            "eval_count": written,
        }

    def error(self, complaint: Complaint) -> tuple[int, Json]:
        words = complaint.message or ERRORS.get(complaint.status, "error")
        return complaint.status, {"error": TOO_LONG if complaint.too_long else words}


def _line(text: str, **more: object) -> Json:
    message = {"role": "assistant", "content": text, **more}
    return {"model": "script", "created_at": "2025-01-01T00:00:00Z", "message": message, "done": False}


def _calls(message: Json) -> Iterable[SentCall]:
    for call in message.get("tool_calls") or ():
        written = json.dumps(call["function"].get("arguments") or {}, ensure_ascii=False)
        yield SentCall(call.get("id") or "", call["function"]["name"], written)


def _read_entry(item: Json) -> list[Named]:
    return [_named(item)]


def _named(item: Json) -> Named:
    role, text = item["role"].lower(), text_of(item.get("content"))
    name = item.get("tool_name") or "" if role == "tool" else ""
    return Message(role, text, tuple(_calls(item)), item.get("tool_call_id") or ""), name


def _read(draft: Draft, line: Json) -> None:
    message = line.get("message") or {}
    draft.reasoning.append(message.get("thinking") or "")
    draft.add_text(message.get("content") or "")
    for call in _calls(message):
        draft.add_call(len(draft.assembler.calls), None, call.name, call.written)
    if line.get("done"):
        draft.stop(line.get("done_reason"))
        draft.closed = True
