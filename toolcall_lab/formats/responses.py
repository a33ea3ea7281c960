"""OpenAI's Responses: a reply is a list of items, and so is the history."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import count, groupby
from secrets import token_hex
from typing import TYPE_CHECKING, Any

from toolcall_lab.formats import sse
from toolcall_lab.formats.chat import openai_client
from toolcall_lab.formats.draft import Draft
from toolcall_lab.formats.protocol import ARGUMENT_PIECES, Format, Json, PlainReply, text_of
from toolcall_lab.formats.response_items import ItemReader, asked_in, is_request, name_of, written
from toolcall_lab.loops.stops import stop_kind
from toolcall_lab.trace.events import Message, SentCall, ToolSchema

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

INCOMPLETE = {"length": "max_output_tokens", "content_filter": "content_filter"}


class Responses(Format):
    name = "responses"
    path = "responses"
    history_field, cap_field = "input", "max_output_tokens"
    call_field, result_field = "function_call", "call_id"

    def chat_model(self, model: str, clients: Json, *, stream: bool) -> "BaseChatModel":
        # By default the provider keeps every conversation. Without that, reasoning must travel with it.
        stateless = {"store": False, "include": ["reasoning.encrypted_content"]}
        return openai_client(model, clients, streaming=stream, use_responses_api=True, **stateless)

    def system_prompt_in(self, body: Json) -> str:
        return text_of(body.get("instructions"))

    def continues(self, body: Json) -> str:
        named = body.get("previous_response_id") or body.get("conversation") or ""
        return str(named["id"] if isinstance(named, dict) else named)

    def answer_schema_in(self, body: Json) -> Json | None:
        schema: Json | None = ((body.get("text") or {}).get("format") or {}).get("schema")
        return schema

    def messages(self, body: Json) -> tuple[Message, ...]:
        """One reply is several items here."""
        if isinstance(body["input"], str):
            body = body | {"input": [{"role": "user", "content": body["input"]}]}
        calls = [item for item in body["input"] if str(item.get("type")).endswith("_call")]
        hosted = {item.get("call_id") for item in calls if not is_request(item)} - {None}
        ours = [item for item in body["input"] if item.get("call_id") not in hosted]
        messages: list[Message] = []
        for message in super().messages(body | {"input": ours}):
            if messages and messages[-1].role == message.role == "assistant":
                last = messages.pop()
                messages.append(
                    replace(last, text=last.text + message.text, calls=last.calls + message.calls)
                )
            else:
                messages.append(message)
        return tuple(messages)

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

    def tool_in(self, tool: Json) -> ToolSchema | None:
        if tool.get("type") != "function":
            return None
        return ToolSchema(tool["name"], tool.get("description") or "", tool.get("parameters") or {})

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
        whole, calls = self.whole(reply), iter(reply.calls)
        opening: Json = whole | {
            "status": "in_progress",
            "output": [],
            "incomplete_details": None,
            "usage": None,
        }
        events: list[list[Json]] = [[{"type": "response.created", "response": opening}]]
        for index, item in enumerate(whole["output"]):
            at: Json = {"item_id": item["id"], "output_index": index}
            if item["type"] == "function_call":
                empty: Json = {"arguments": ""}
                deltas = [
                    ("function_call_arguments", p) for p in reply.pieces(next(calls).written, ARGUMENT_PIECES)
                ]
            else:
                empty, at = {"content": []}, at | {"content_index": 0}
                deltas = [("output_text", piece) for piece in reply.pieces(reply.text)]
                deltas += [("refusal", piece) for piece in reply.pieces(reply.refusal)]
            begun = item | empty | {"status": "in_progress"}
            events.append([{"type": "response.output_item.added", "output_index": index, "item": begun}])
            if item["type"] == "message" and reply.in_pieces:  # The SDK's stream helper appends to this.
                part = item["content"][0] | {"text" if reply.text else "refusal": ""}
                events[-1].append({"type": "response.content_part.added", **at, "part": part})
            events += [[{"type": f"response.{kind}.delta", **at, "delta": piece}] for kind, piece in deltas]
            events[-1].append({"type": "response.output_item.done", "output_index": index, "item": item})
        events.append([{"type": f"response.{whole['status']}", "response": whole}])
        numbers = count()
        return [
            b"".join(sse.event(e | {"sequence_number": next(numbers)}) for e in together)
            for together in events
        ]

    def whole(self, reply: PlainReply) -> Json:
        unique = token_hex(4)  # LangGraph takes a message with an ID that it has seen for a replacement.
        content: list[Json] = [{"type": "output_text", "text": reply.text, "annotations": []}] * bool(
            reply.text
        )
        content += [{"type": "refusal", "refusal": reply.refusal}] * bool(reply.refusal)
        items: list[Json] = [
            {"type": "message", "id": f"msg_{unique}", "role": "assistant", "content": content}
        ] * bool(content)
        items += [
            {
                "type": "function_call",
                "id": f"fc_{at}",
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
