"""Anthropic's Messages: a reply is a list of blocks, and results go back inside a user message."""

import json
from collections.abc import Callable, Iterable, Sequence
from secrets import token_hex
from typing import TYPE_CHECKING, Any

from toolcall_lab.formats import sse
from toolcall_lab.formats.arguments import parse_arguments
from toolcall_lab.formats.draft import Draft
from toolcall_lab.formats.protocol import (
    ARGUMENT_PIECES,
    NO_KEY,
    NOWHERE,
    THOUGHT,
    ClientFormat,
    Complaint,
    Json,
    PlainReply,
    text_of,
)
from toolcall_lab.trace.events import Message, ProviderCall, Request, SentCall, ToolSchema

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

REPLY_TOKENS = 4_096  # The format demands a cap, and every model allows this one.
STOP_REASONS = {
    "stop": "end_turn",
    "tool_calls": "tool_use",
    "length": "max_tokens",
    "content_filter": "refusal",
}
INPUT_COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
ERRORS = {
    401: ("authentication_error", "invalid x-api-key"),
    429: ("rate_limit_error", "This request would exceed your organization's rate limit."),
    529: ("overloaded_error", "Overloaded"),
}
TOO_LONG = "prompt is too long: 204800 tokens > 200000 maximum"


class AnthropicMessages(ClientFormat):
    name = "anthropic"
    path, models_path = "messages", "models?limit=1000"
    history_field, cap_field = "messages", "max_tokens"
    call_field, result_field = "tool_use", "tool_use_id"
    keeps_tools = signs = True

    def chat_model(self, model: str, clients: Json, *, stream: bool) -> "BaseChatModel":
        from langchain_anthropic import ChatAnthropic

        settings: Json = {"base_url": NOWHERE, "api_key": NO_KEY, "anthropic_proxy": None, "max_retries": 0}
        settings |= {"model": model, "max_tokens": REPLY_TOKENS, "streaming": stream}
        return ChatAnthropic(**settings, **clients)

    def key_headers(self, key: str) -> dict[str, str]:
        # Anthropic reads its own header. Some other servers read only the usual one.
        usual = {} if key.startswith("sk-ant-") else super().key_headers(key)
        return {"anthropic-version": "2023-06-01"} | ({"x-api-key": key} if key else {}) | usual

    def system_prompt_in(self, body: Json) -> str:
        return text_of(body.get("system"))

    def continues(self, body: Json) -> str:
        return str((body.get("thread") or {}).get("previous_message_id") or "")

    def writes_arguments_as_text(self, request: Request) -> bool:
        return request.stream

    def returns_reasoning(self, body: Json, signature: str) -> bool:
        turns = (_blocks(item) for item in body["messages"] if item["role"] == "assistant")
        sent = _thinking(signature).items()
        return bool(self.continues(body)) or any(sent <= block.items() for turn in turns for block in turn)

    def answer_schema_in(self, body: Json) -> Json | None:
        wanted = (body.get("output_config") or {}).get("format") or body.get("output_format") or {}
        schema: Json | None = wanted.get("schema")
        return schema

    def messages_in(self, item: Json) -> Iterable[Message]:
        blocks = _blocks(item)
        results = [block for block in blocks if block["type"] == "tool_result"]
        for block in results:
            yield Message(
                "tool",
                text_of(block.get("content")),
                (),
                block["tool_use_id"] or "",
                bool(block.get("is_error")),
            )
        calls = [
            SentCall(block["id"] or "", block["name"], _written(block["input"]))
            for block in blocks
            if block["type"] == "tool_use"
        ]
        if item["role"] == "assistant":
            yield Message("assistant", text_of(blocks), tuple(calls))
        else:  # Messages of one role that follow each other are joined into one.
            yield from (Message(item["role"], block["text"]) for block in blocks if block["type"] == "text")

    def tools_in(self, tool: Json) -> Iterable[ToolSchema]:
        if (schema := tool.get("input_schema")) is not None:
            yield ToolSchema(tool["name"], tool.get("description", ""), schema)

    def error_in(self, payload: Any) -> Any:
        return payload.get("error")

    def usage_in(self, payload: Json) -> tuple[int, int] | None:
        usage = (payload.get("message") or payload).get("usage")
        if not usage:
            return None
        # The first event's count of output is only a start, and must not pass for the reply's.
        written = 0 if payload.get("type") == "message_start" else int(usage.get("output_tokens") or 0)
        return sum(int(usage.get(name) or 0) for name in INPUT_COUNTS), written

    def is_reply(self, payload: Json) -> bool:
        return str(payload.get("type")).startswith(("message", "content_block")) or "stop_reason" in payload

    def reader(self, draft: Draft) -> Callable[[Json], None]:
        return _Reader(draft).read

    def streamed(self, reply: PlainReply) -> list[bytes]:
        whole = self.whole(reply)
        usage, ending = (
            whole["usage"],
            {name: whole.pop(name) for name in ("stop_reason", "stop_details") if name in whole},
        )
        opening: Json = whole | {"content": [], "stop_reason": None, "usage": usage | {"output_tokens": 0}}
        events: list[list[Json]] = [[{"type": "message_start", "message": opening}]]
        calls = iter(reply.calls)
        empty: Json
        deltas: list[Json]
        for index, block in enumerate(whole["content"]):
            if reply.signature and index == 0:
                empty = {"thinking": "", "signature": ""}
                deltas = [{"type": f"{name}_delta", name: block[name]} for name in empty]
            elif index < bool(reply.signature) + len(reply.blocks):
                empty, deltas = {}, []
            elif block["type"] == "text":
                empty, deltas = (
                    {"text": ""},
                    [{"type": "text_delta", "text": p} for p in reply.pieces(reply.text)],
                )
            else:
                pieces = reply.pieces(next(calls).written, ARGUMENT_PIECES)
                empty, deltas = (
                    {"input": {}},
                    [{"type": "input_json_delta", "partial_json": p} for p in pieces],
                )
            events.append([{"type": "content_block_start", "index": index, "content_block": block | empty}])
            events += [[{"type": "content_block_delta", "index": index, "delta": delta}] for delta in deltas]
            events[-1].append({"type": "content_block_stop", "index": index})
        events.append([{"type": "message_delta", "delta": ending, "usage": usage}, {"type": "message_stop"}])
        return [b"".join(map(sse.event, together)) for together in events]

    def whole(self, reply: PlainReply) -> Json:
        content: list[Json] = [
            *[_thinking(reply.signature)] * bool(reply.signature),
            *map(dict, reply.blocks),
            *[{"type": "text", "text": reply.text}] * bool(reply.text),
        ]
        for call in reply.calls:
            arguments = parse_arguments(call.written)
            if arguments is None and reply.stop == "length":  # The server closes what was cut off.
                arguments = parse_arguments(call.written + "}") or {}
            given = call.written if arguments is None else arguments
            content.append({"type": "tool_use", "id": call.id, "name": call.name, "input": given})
        sent, written = reply.usage or (0, 0)
        refusal = {
            "stop_reason": "refusal",
            "stop_details": {"type": "refusal", "explanation": reply.refusal},
        }
        return {
            "id": f"msg_{token_hex(4)}",
            "type": "message",
            "role": "assistant",
            "model": "script",
            "content": content,
            **(refusal if reply.refusal else {"stop_reason": STOP_REASONS.get(reply.stop, reply.stop)}),
            "stop_sequence": None,
            "usage": {"input_tokens": sent, "output_tokens": written},
        }

    def error(self, complaint: Complaint) -> tuple[int, Json]:
        status = 529 if complaint.status == 503 else complaint.status
        kind, words = ERRORS.get(status, ("invalid_request_error" if status < 500 else "api_error", ""))
        message = TOO_LONG if complaint.too_long else complaint.message or words
        return status, {"type": "error", "error": {"type": kind, "message": message}}

    def send_back(self, history: list[Json], carried: Sequence[Any], unwanted: set[str]) -> list[Json]:
        turns = iter(carried)
        return [_restored(item, next(turns)) if item["role"] == "assistant" else item for item in history]


class _Reader:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._blocks: dict[int, Json] = {}
        self._pieces: dict[int, dict[str, list[str]]] = {}  # For each block, the pieces of each field.
        self._began_again = False

    def read(self, event: Json) -> None:
        earlier_id = self._draft.id
        self._draft.id = str((event.get("message") or event).get("id") or earlier_id)
        match event.get("type"):
            case "message_start":
                # Under the same ID it may be a mere repeat. It is not, if a block then starts again.
                self._began_again = bool(self._blocks)
                if self._began_again and self._draft.id != earlier_id:
                    self._restart()
                self._start_all(event["message"].get("content") or ())
            case "content_block_start":
                self._start(event["index"], event["content_block"], is_whole=False)
            case "content_block_delta":
                self._extend(event["index"], event["delta"])
            case "message_delta" if event["delta"].get("stop_reason"):
                self._stop(event["delta"])
            case "message_stop":
                self._stop({})
                self._draft.closed = True
            case "message" | None if "content" in event:
                self._start_all(event["content"] or ())
                self._stop(event)

    def _restart(self) -> None:
        self._blocks, self._pieces, self._began_again = {}, {}, False
        self._draft.restart()

    def _start_all(self, blocks: Iterable[Json]) -> None:
        for index, block in enumerate(blocks):
            self._start(index, block, is_whole=True)

    def _start(self, index: int, block: Json, *, is_whole: bool) -> None:
        if self._began_again and index in self._blocks:
            self._restart()
        self._blocks[index], self._pieces[index] = dict(block), {}
        if block["type"] == "text":
            self._draft.add_text(block.get("text") or "")
        elif block["type"] == "tool_use":
            # In a stream, the empty object only holds the place of what follows.
            given = block.get("input")
            written = _written(given) if given or (is_whole and given is not None) else ""
            self._draft.add_call(self._call_number(index), block.get("id"), block.get("name"), written)

    def _extend(self, index: int, delta: Json) -> None:
        block = self._blocks[index]
        if "citation" in delta:
            block["citations"] = [*(block.get("citations") or ()), delta["citation"]]
        for name in delta.keys() & {"text", "thinking", "signature", "partial_json"}:
            self._pieces[index].setdefault(name, []).append(delta[name])
        if block["type"] == "text":
            self._draft.add_text(delta.get("text") or "")
        elif block["type"] == "tool_use":
            self._draft.add_call(self._call_number(index), text=delta.get("partial_json"))

    def _call_number(self, index: int) -> int:
        return sum(block["type"] == "tool_use" for at, block in self._blocks.items() if at < index)

    def _stop(self, ending: Json) -> None:
        draft = self._draft
        draft.stop(ending.get("stop_reason"))
        if draft.stop_kind == "refused":
            draft.refusal += (ending.get("stop_details") or {}).get("explanation") or ""
        for index, pieces in self._pieces.items():
            block = self._blocks[index]
            if written := "".join(pieces.pop("partial_json", ())):
                block["input"] = parse_arguments(written) or {}
            block |= {name: (block.get(name) or "") + "".join(pieces.pop(name)) for name in list(pieces)}
        blocks = list(self._blocks.values())
        results = {block["tool_use_id"]: block.get("content") for block in blocks if "tool_use_id" in block}
        draft.reasoning = [block["thinking"] for block in blocks if block["type"] == "thinking"]
        draft.provider_calls = [
            ProviderCall(block["name"], _written(block.get("input")), _written(results.get(block["id"], "")))
            for block in blocks
            if block["type"].endswith("_tool_use")
        ]
        if any(block["type"] not in ("text", "tool_use") for block in blocks):
            draft.carried = blocks


def _thinking(signature: str) -> Json:
    return {"type": "thinking", "thinking": THOUGHT, "signature": signature}


def _blocks(message: Json) -> list[Json]:
    content = message["content"]
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _written(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _restored(message: Json, blocks: list[Json] | None) -> Json:
    """Every block as it came, except the calls: a person may have edited those."""
    if not blocks:
        return message
    calls = (block for block in _blocks(message) if block["type"] == "tool_use")
    content = [block | next(calls, {}) if block["type"] == "tool_use" else block for block in blocks]
    return message | {
        "content": [block for block in content if block["type"] != "text" or block["text"].strip()]
    }
