"""OpenAI's Responses: a reply is a list of items, and so is the history."""

import re
import zlib
from collections.abc import Callable, Iterable, Sequence
from itertools import count, groupby
from secrets import token_hex
from typing import TYPE_CHECKING, Any

from toolcall_lab.formats import sse
from toolcall_lab.formats.chat import openai_client, openai_error
from toolcall_lab.formats.draft import Draft
from toolcall_lab.formats.protocol import (
    ARGUMENT_PIECES,
    TEXT_PIECES,
    THOUGHT,
    ClientFormat,
    Complaint,
    Json,
    PlainReply,
    replies_joined,
    text_of,
)
from toolcall_lab.formats.response_items import ItemReader, asked_in, is_request, name_of, written
from toolcall_lab.loops.stops import stop_kind
from toolcall_lab.trace.events import Message, SentCall, ToolSchema

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

INCOMPLETE = {"length": "max_output_tokens", "content_filter": "content_filter"}
# For each type of part: the events around it, the events of its text, that text's field, and its counter.
TOLD = {
    "output_text": ("content_part", "output_text", "text", "content_index"),
    "refusal": ("content_part", "refusal", "refusal", "content_index"),
    "summary_text": ("reasoning_summary_part", "reasoning_summary_text", "text", "summary_index"),
}
EMPTY: dict[str, Json] = {
    "function_call": {"arguments": ""},
    "message": {"content": []},
    "reasoning": {"summary": []},
}
TOO_LONG = "Your input exceeds the context window of this model. Please adjust your input and try again."


class Responses(ClientFormat):
    name = "responses"
    path = "responses"
    history_field, cap_field = "input", "max_output_tokens"
    call_field, result_field = "function_call", "call_id"
    signs = True

    def chat_model(self, model: str, clients: Json, *, stream: bool) -> "BaseChatModel":
        # By default the provider keeps every conversation. Without that, reasoning must travel with it.
        stateless = {"store": False, "include": ["reasoning.encrypted_content"]}
        return openai_client(model, clients, streaming=stream, use_responses_api=True, **stateless)

    def system_prompt_in(self, body: Json) -> str:
        return text_of(body.get("instructions"))

    def streams(self, path: str, body: Json) -> bool:
        return bool(body.get("stream")) or body.get("type") == "response.create"  # Over a websocket.

    def continues(self, body: Json) -> str:
        named = body.get("previous_response_id") or body.get("conversation") or ""
        return str(named["id"] if isinstance(named, dict) else named)

    def returns_reasoning(self, body: Json, signature: str) -> bool:
        items = [] if isinstance(body["input"], str) else body["input"]
        # An ID alone will do, in an item or in a reference to one, where the server keeps its replies.
        stored = {(_reasoning(signature)["id"], None)} if body.get("store") is not False else set()
        return bool(self.continues(body)) or any(
            (sealed := item.get("encrypted_content")) == signature or (item.get("id"), sealed) in stored
            for item in items
        )

    def answer_schema_in(self, body: Json) -> Json | None:
        schema: Json | None = ((body.get("text") or {}).get("format") or {}).get("schema")
        return schema

    def history(self, body: Json) -> Iterable[Message]:
        """One reply is several items here."""
        if isinstance(body["input"], str):
            body = body | {"input": [{"role": "user", "content": body["input"]}]}
        calls = [item for item in body["input"] if str(item.get("type")).endswith("_call")]
        hosted = {item.get("call_id") for item in calls if not is_request(item)} - {None}
        ours = [item for item in body["input"] if item.get("call_id") not in hosted]
        return replies_joined(super().history(body | {"input": ours}))

    def messages_in(self, item: Json) -> Iterable[Message]:
        kind = str(item.get("type"))
        if is_request(item):
            given = item["arguments"] if kind == "function_call" else asked_in(item)
            return [Message("assistant", calls=(SentCall(item["call_id"] or "", name_of(item), given),))]
        if kind.endswith("_call_output") or (kind.endswith("_output") and item.get("execution") == "client"):
            output = item.get("output") or ""
            text = text_of(output) if kind.startswith(("function", "custom")) else written(output)
            return [Message("tool", text, call_id=item.get("call_id", item.get("id")) or "")]
        if item.get("phase") == "commentary":
            return [Message("assistant")]  # As in a reply, it is no part of the answer.
        role = "system" if item.get("role") == "developer" else item.get("role")
        return [Message(role, text_of(item.get("content")))] if role else []

    def tools_in(self, tool: Json) -> Iterable[ToolSchema]:
        if tool.get("type") == "function":
            yield ToolSchema(tool["name"], tool.get("description") or "", tool.get("parameters") or {})

    def error_in(self, payload: Any) -> Any:
        response = payload.get("response") or payload
        failed = payload.get("type") == "error" or response.get("status") in ("failed", "cancelled")
        return response.get("error") or (response if failed else None)

    def usage_in(self, payload: Json) -> tuple[int, int] | None:
        usage = (payload.get("response") or payload).get("usage")
        return usage and (int(usage.get("input_tokens") or 0), int(usage.get("output_tokens") or 0))

    def is_reply(self, payload: Json) -> bool:
        return str(payload.get("type")).startswith("response.") or "output" in payload

    def reader(self, draft: Draft) -> Callable[[Json], None]:
        return ItemReader(draft).read

    def streamed(self, reply: PlainReply) -> list[bytes]:
        whole = self.whole(reply)
        opening: Json = whole | {
            "status": "in_progress",
            "output": [],
            "incomplete_details": None,
            "usage": None,
        }
        events: list[list[Json]] = [[{"type": "response.created", "response": opening}]]
        for index, item in enumerate(whole["output"]):
            events += _item_events(item, index, reply)
        events.append([{"type": f"response.{whole['status']}", "response": whole}])
        numbers = count()
        return [
            b"".join(sse.event(e | {"sequence_number": next(numbers)}) for e in together)
            for together in events
        ]

    def whole(self, reply: PlainReply) -> Json:
        unique = token_hex(4)  # LangGraph takes a message with an ID that it has seen for a replacement.
        is_empty = reply.in_pieces and reply.stop == "stop" and not (reply.calls or reply.refusal)
        content: list[Json] = [{"type": "output_text", "text": reply.text, "annotations": []}] * (
            bool(reply.text) or is_empty
        )
        content += [{"type": "refusal", "refusal": reply.refusal}] * bool(reply.refusal)
        items = [_reasoning(reply.signature)] * bool(reply.signature)
        items += [{"type": "message", "id": f"msg_{unique}", "role": "assistant", "content": content}] * bool(
            content
        )
        items += [
            {
                "type": "function_call",
                "id": f"fc_{unique * reply.in_pieces}{at}",  # Agents drop an item whose ID they have seen.
                "call_id": call.id,
                "name": call.name,
                "arguments": call.written,
            }
            for at, call in enumerate(reply.calls, start=1)
        ]
        reason = None if stop_kind(reply.stop) == "finished" else INCOMPLETE.get(reply.stop, reply.stop)
        status = "incomplete" if reason else "completed"
        sent, written = reply.usage or (0, 0)
        return {
            "id": f"resp_{unique}",
            "object": "response",
            "created_at": 0,
            "model": "script",
            "status": status,
            "incomplete_details": reason and {"reason": reason},
            "output": [item | {"status": status if item is items[-1] else "completed"} for item in items],
            "usage": reply.usage
            and {
                "input_tokens": sent,
                "input_tokens_details": {"cached_tokens": 0},
                "output_tokens": written,
                "output_tokens_details": {"reasoning_tokens": 0},
                "total_tokens": sent + written,
            },
        }

    def error(self, complaint: Complaint) -> tuple[int, Json]:
        return openai_error(complaint, TOO_LONG, self.history_field)

    def send_back(self, history: list[Json], carried: Sequence[Any], unwanted: set[str]) -> list[Json]:
        turns = iter(carried)
        groups = [(is_reply, list(items)) for is_reply, items in groupby(history, _is_the_models)]
        return [
            item
            for is_reply, items in groups
            for item in (_restored(items, next(turns)) if is_reply else items)
        ]

    def adjustments(self, body: Json, complaint: str) -> Json:
        # These two are also everyday words, so only a quoted one counts.
        named = [
            name for name in ("include", "store") if name in body and re.search(rf"[`'\"]{name}\b", complaint)
        ]
        return dict.fromkeys(named) or super().adjustments(body, complaint)


def _reasoning(signature: str) -> Json:
    return {
        "type": "reasoning",
        "id": f"rs_{zlib.crc32(signature.encode()):08x}",
        "summary": [{"type": "summary_text", "text": THOUGHT}],
        "encrypted_content": signature,
    }


def _item_events(item: Json, index: int, reply: PlainReply) -> list[list[Json]]:
    """Each list is sent at once. Clients build on any of a model's tellings, so a script sends them all."""

    def event(kind: str, **fields: object) -> Json:
        return {"type": f"response.{kind}", "item_id": item["id"], "output_index": index, **fields}

    def tell(kind: str, field: str, holder: Json, **at: object) -> None:
        pieces = reply.pieces(holder[field], ARGUMENT_PIECES if field == "arguments" else TEXT_PIECES)
        events.extend([event(f"{kind}.delta", **at, delta=piece)] for piece in pieces)
        events[-1] += [event(f"{kind}.done", **at, **{field: holder[field]})] * reply.in_pieces

    begun = item | EMPTY[item["type"]] | {"status": "in_progress"}
    events: list[list[Json]] = [
        [{"type": "response.output_item.added", "output_index": index, "item": begun}]
    ]
    if item["type"] == "function_call":
        tell("function_call_arguments", "arguments", item)
    for at, part in enumerate(item.get("content") or item.get("summary") or ()):
        frame, kind, field, counter = TOLD[part["type"]]
        events[-1] += [event(f"{frame}.added", **{counter: at}, part=part | {field: ""})] * reply.in_pieces
        tell(kind, field, part, **{counter: at})
        events[-1] += [event(f"{frame}.done", **{counter: at}, part=part)] * reply.in_pieces
    events[-1].append({"type": "response.output_item.done", "output_index": index, "item": item})
    return events


def _is_the_models(item: Json) -> bool:
    return item.get("role") == "assistant" or item.get("type") == "function_call"


def _restored(sent: list[Json], items: list[Json] | None) -> list[Json]:
    """Every item as it came, except the calls: a person may have edited those."""
    if not items:
        return sent
    calls = (
        {name: item[name] for name in ("call_id", "name", "arguments")}
        for item in sent
        if item.get("type") == "function_call"
    )
    restored = [item | next(calls, {}) if item["type"] == "function_call" else item for item in items]
    return restored + [{"type": "function_call", **call} for call in calls]
