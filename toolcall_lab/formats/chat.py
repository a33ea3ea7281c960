"""OpenAI's Chat Completions, and the many servers that nearly speak it."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import zip_longest
from secrets import token_hex
from typing import TYPE_CHECKING, Any

from toolcall_lab.formats import sse
from toolcall_lab.formats.draft import Draft
from toolcall_lab.formats.protocol import (
    ARGUMENT_PIECES,
    NO_KEY,
    NOWHERE,
    ClientFormat,
    Complaint,
    Json,
    PlainReply,
    text_of,
)
from toolcall_lab.trace.events import Message, SentCall, ToolSchema

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

# LangChain drops these, and servers that send them reject the next request unless they come back.
CARRIED_FIELDS = ("reasoning_content", "reasoning", "reasoning_details", "extra_content", "thought_signature")
TOO_LONG = (
    "This model's maximum context length is 128000 tokens. However, your messages resulted in 131072 tokens. "
    "Please reduce the length of the messages."
)


def openai_error(complaint: Complaint, too_long: str, history_field: str) -> tuple[int, Json]:
    status = complaint.status
    kind, code, words = {
        401: ("invalid_request_error", "invalid_api_key", "Incorrect API key provided."),
        429: ("requests", "rate_limit_exceeded", "Rate limit reached for requests."),
        503: ("server_error", None, "The engine is currently overloaded, please try again later."),
    }.get(status, ("invalid_request_error" if status < 500 else "server_error", None, ""))
    error = {"message": complaint.message or words, "type": kind, "param": None, "code": code}
    if complaint.too_long:
        error |= {"message": too_long, "param": history_field, "code": "context_length_exceeded"}
    return status, {"error": error}


def openai_client(model: str, clients: Json, **options: Any) -> "BaseChatModel":
    from langchain_openai import ChatOpenAI

    settings: Json = {"base_url": f"{NOWHERE}/v1", "api_key": NO_KEY, "openai_proxy": None, "max_retries": 0}
    # Without the socket options, any proxy in the environment brings a warning that does not apply.
    return ChatOpenAI(
        model=model, http_socket_options=(), output_version="v0", **settings, **clients, **options
    )


def function_tools(tool: Json) -> Iterable[ToolSchema]:
    if function := tool.get("function"):
        yield ToolSchema(
            function["name"], function.get("description") or "", function.get("parameters") or {}
        )


class ChatCompletions(ClientFormat):
    name = "chat"
    path = "chat/completions"
    history_field, cap_field = "messages", "max_tokens"
    call_field, result_field = "tool_calls", "tool_call_id"

    def chat_model(self, model: str, clients: Json, *, stream: bool) -> "BaseChatModel":
        return openai_client(model, clients, streaming=stream, stream_usage=True, use_responses_api=False)

    def messages_in(self, item: Json) -> Iterable[Message]:
        calls = tuple(map(_sent, item.get("tool_calls") or ()))
        role = "system" if item["role"] == "developer" else item["role"]
        return [Message(role, text_of(item.get("content")), calls, item.get("tool_call_id") or "")]

    def tools_in(self, tool: Json) -> Iterable[ToolSchema]:
        return function_tools(tool)

    def error_in(self, payload: Any) -> Any:
        choice = (payload.get("choices") or [{}])[0]
        failed = choice.get("finish_reason") == "error" or payload.get("object") == "error"
        return payload.get("error") or choice.get("error") or (payload if failed else None)

    def usage_in(self, payload: Json) -> tuple[int, int] | None:
        if not (usage := payload.get("usage")):
            return None
        sent, written = (int(usage.get(name) or 0) for name in ("prompt_tokens", "completion_tokens"))
        return sent, max(
            written, int(usage.get("total_tokens") or 0) - sent
        )  # Some count reasoning only there.

    def is_reply(self, payload: Json) -> bool:
        return bool(payload.get("choices"))

    def reader(self, draft: Draft) -> Callable[[Json], None]:
        return partial(_read, draft)

    def streamed(self, reply: PlainReply) -> list[bytes]:
        if not reply.in_pieces:
            message = _message(reply)
            message["tool_calls"] = [
                {"index": at, **call} for at, call in enumerate(message.get("tool_calls", ()))
            ]
            return [_chunk(message, reply.stop, usage=_usage(reply)) + sse.DONE]
        deltas: list[Json] = [{"role": "assistant", "content": None if reply.calls or reply.refusal else ""}]
        deltas += [{"content": piece} for piece in reply.pieces(reply.text)]
        deltas += [{"refusal": piece} for piece in reply.pieces(reply.refusal)]
        calls = [_fragments(reply, index, call) for index, call in enumerate(reply.calls)]
        turns = zip_longest(*calls) if reply.interleaved else calls
        deltas += [{"tool_calls": [fragment]} for turn in turns for fragment in turn if fragment]
        label = _label()
        last = _chunk({}, reply.stop, **label, usage=_usage(reply))
        return [*(_chunk(delta, **label) for delta in deltas), last + sse.DONE]

    def whole(self, reply: PlainReply) -> Json:
        choice = {"index": 0, "message": _message(reply), "finish_reason": reply.stop}
        return {"object": "chat.completion", **_label(), "choices": [choice], "usage": _usage(reply)}

    def error(self, complaint: Complaint) -> tuple[int, Json]:
        return openai_error(complaint, TOO_LONG, self.history_field)

    def send_back(self, history: list[Json], carried: Sequence[Any], unwanted: set[str]) -> list[Json]:
        turns = iter(carried)
        return [
            _restored(item, next(turns), unwanted) if item["role"] == "assistant" else item
            for item in history
        ]

    def answer_schema_in(self, body: Json) -> Json | None:
        schema: Json | None = ((body.get("response_format") or {}).get("json_schema") or {}).get("schema")
        return schema

    def adjustments(self, body: Json, complaint: str) -> Json:
        for name in ("stream_options", "temperature"):
            if name in body and name in complaint:
                return {name: None}
        if "max_tokens" in body and "max_completion_tokens" in complaint:
            return {"max_tokens": None, "max_completion_tokens": body["max_tokens"]}
        return {"reasoning_effort": "none"} if "reasoning_effort" in complaint else {}

    def unwanted_in(self, complaint: str) -> set[str]:
        return {name for name in CARRIED_FIELDS if re.search(rf"\b{name}\b", complaint)}

    def unstreamed(self, body: Json) -> Json:
        return {name: value for name, value in super().unstreamed(body).items() if name != "stream_options"}


def _sent(call: Json) -> SentCall:
    if custom := call.get("custom"):
        return SentCall(
            call.get("id") or "", custom["name"], json.dumps({"input": custom["input"]}, ensure_ascii=False)
        )
    return SentCall(call.get("id") or "", call["function"]["name"] or "", call["function"]["arguments"] or "")


def _read(draft: Draft, chunk: Json) -> None:
    if chunk.get("usage") and draft.usage:
        draft.repairs.add("usage")
    choice = (chunk.get("choices") or [{}])[0]
    draft.stop(choice.get("finish_reason"))
    whole = not choice.get("delta") and draft.is_empty
    part = (choice.get("message") if whole else choice.get("delta")) or {}
    _read_content(draft, part.get("content"))
    if refusal := part.get("refusal"):
        draft.repairs.add("refusal")
        draft.refusal += refusal
    _read_carried(draft, part)
    fragments = part.get("tool_calls") or (
        [{"function": part["function_call"]}] if part.get("function_call") else []
    )
    for position, fragment in enumerate(fragments):
        asked = fragment.get("function") or fragment.get("custom") or {}
        index = position if whole else fragment.get("index")
        call = draft.add_call(
            index, fragment.get("id"), asked.get("name"), asked.get("arguments", asked.get("input"))
        )
        call.is_free_text |= asked is fragment.get("custom")
        if carried := {name: fragment[name] for name in CARRIED_FIELDS if fragment.get(name)}:
            call.carried |= carried
            _carry(draft)["calls"] = draft.assembler.calls


def _read_content(draft: Draft, content: Any) -> None:
    if isinstance(content, str | None):
        draft.add_text(content or "")
        return
    draft.repairs.add("content_blocks")
    for block in content if isinstance(content, list) else [content]:
        match block:
            case str(text) | {"type": "text", "text": str(text)}:
                draft.add_text(text)
            case {"type": "refusal"}:
                draft.refusal += block["refusal"]
            case {"type": "thinking"}:
                draft.reasoning.append(text_of(block.get("thinking")))


def _carry(draft: Draft) -> Json:
    draft.repairs.add("carried_fields")
    carried: Json = draft.carried or {"fields": {}, "calls": ()}
    draft.carried = carried
    return carried


def _read_carried(draft: Draft, part: Json) -> None:
    if isinstance(thought := part.get("reasoning_content") or part.get("reasoning"), str):
        draft.reasoning.append(thought)
    for name in CARRIED_FIELDS:
        if not (value := part.get(name)):
            continue
        fields = _carry(draft)["fields"]
        if name == "reasoning_details":
            for detail in value:
                _merge_detail(fields.setdefault(name, []), detail)
        elif name.startswith("reasoning") and isinstance(value, str):
            fields[name] = fields.get(name, "") + value
        else:
            fields[name] = value


def _merge_detail(details: list[Json], piece: Json) -> None:
    """A signature covers a whole block of reasoning, so its streamed pieces are joined again."""
    last = details[-1] if details else {}
    field = {"reasoning.text": "text", "reasoning.summary": "summary"}.get(piece.get("type", ""))
    if field and (last.get("type"), last.get("index")) == (piece["type"], piece.get("index")):
        joined = (last.get(field) or "") + (piece.get(field) or "")
        last.update({key: value for key, value in piece.items() if value}, **{field: joined})
    else:
        details.append(dict(piece))


def _restored(message: Json, carried: Json | None, unwanted: set[str]) -> Json:
    def wanted(fields: Json) -> Json:
        return {name: value for name, value in fields.items() if name not in unwanted}

    if not carried:
        return message
    by_id = {call.id: wanted(call.carried) for call in reversed(carried["calls"])}
    calls = [call | by_id.get(call["id"], {}) for call in message.get("tool_calls", ())]
    return message | wanted(carried["fields"]) | ({"tool_calls": calls} if calls else {})


def _label() -> Json:
    """Strict clients demand these."""
    return {"id": f"chatcmpl-{token_hex(4)}", "created": 1, "model": "script"}


def _chunk(delta: Json, finish_reason: str | None = None, **fields: object) -> bytes:
    choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
    return sse.event({"object": "chat.completion.chunk", "choices": [choice], **fields})


def _message(reply: PlainReply) -> Json:
    extras = {"refusal": reply.refusal, "tool_calls": [_call(call, call.written) for call in reply.calls]}
    given = {name: value for name, value in extras.items() if value}
    return {"role": "assistant", "content": reply.text or (None if given else "")} | given


def _call(call: SentCall, arguments: str) -> Json:
    function = {"name": call.name, "arguments": arguments}
    return ({"id": call.id} if call.id else {}) | {"type": "function", "function": function}


def _fragments(reply: PlainReply, index: int, call: SentCall) -> list[Json]:
    pieces = [{"function": {"arguments": piece}} for piece in reply.pieces(call.written, ARGUMENT_PIECES)]
    return [{"index": index, **each} for each in (_call(call, ""), *pieces)]


def _usage(reply: PlainReply) -> Json | None:
    if not reply.usage:
        return None
    sent, written = reply.usage
    return {"prompt_tokens": sent, "completion_tokens": written, "total_tokens": sent + written}
