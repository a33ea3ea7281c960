"""OpenAI's Responses: a reply is a list of items, and so is the history."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import count, groupby
from secrets import token_hex
from typing import TYPE_CHECKING, Any

from toolcall_lab.formats import sse
from toolcall_lab.formats.chat import openai_client
from toolcall_lab.formats.draft import Draft
from toolcall_lab.formats.errors import ModelError
from toolcall_lab.formats.protocol import ARGUMENT_PIECES, Format, Json, PlainReply, text_of
from toolcall_lab.loops.stops import stop_kind
from toolcall_lab.trace.events import Message, ProviderCall, SentCall, ToolSchema

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

INCOMPLETE = {"length": "max_output_tokens", "content_filter": "content_filter"}
RESULT_FIELDS = ("result", "results", "output", "outputs")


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
        messages: list[Message] = []
        for message in super().messages(body):
            if messages and messages[-1].role == message.role == "assistant":
                last = messages.pop()
                messages.append(
                    replace(last, text=last.text + message.text, calls=last.calls + message.calls)
                )
            else:
                messages.append(message)
        return tuple(messages)

    def messages_in(self, item: Json) -> Iterable[Message]:
        if item.get("type") == "function_call":
            return [
                Message(
                    "assistant", calls=(SentCall(item["call_id"] or "", item["name"], item["arguments"]),)
                )
            ]
        if item.get("type") == "function_call_output":
            return [Message("tool", text_of(item["output"]), call_id=item["call_id"] or "")]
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
        return _Reader(draft).read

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


class _Reader:
    """Some servers send deltas and no finished items, and others only the finished response."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._calls: dict[object, int] = {}  # By each of the names that events give a call's item.
        self._items: list[Json] = []
        self._has_text = False

    def read(self, event: Json) -> None:
        draft, kind = self._draft, str(event.get("type")).removeprefix("response.")
        if kind == "output_text.delta":
            self._has_text = True
            draft.add_text(event["delta"])
        elif kind == "function_call_arguments.delta":
            known = (self._calls[name] for name in _names(event, {}) if name in self._calls)
            draft.add_call(next(known, max(self._calls.values(), default=0)), text=event["delta"])
        elif kind == "output_item.added" and event["item"]["type"] == "function_call":
            self._begin_call(event["item"], _names(event, event["item"]))
        elif kind == "output_item.done":
            self._finish_item(event["item"], _names(event, event["item"]))
        elif kind in ("completed", "incomplete"):
            self._finish(event["response"], kind)
        elif "output" in event:
            self._finish(event, "completed")

    def _begin_call(self, item: Json, names: list[object]) -> int:
        number = len(set(self._calls.values()))
        self._calls |= dict.fromkeys(names, number)
        self._draft.add_call(number, item.get("call_id"), item.get("name"))
        return number

    def _finish_item(self, item: Json, names: list[object]) -> None:
        draft = self._draft
        self._items.append(item)
        if item["type"] == "message":
            parts = item.get("content") or ()
            draft.add_text("" if self._has_text else text_of(parts))
            draft.refusal += "".join(part.get("refusal") or "" for part in parts if isinstance(part, dict))
        elif item["type"] == "function_call":
            known = [self._calls[name] for name in names if name in self._calls]
            number = known[0] if known else self._begin_call(item, names)
            call = draft.assembler.calls[number]
            if not call.written:
                draft.add_call(number, text=item.get("arguments"))
            elif isinstance(item.get("arguments"), str) and item["arguments"]:
                call.written = item["arguments"]  # The finished item is the server's last word.
            call.is_cut = item.get("status") == "incomplete"
        elif item["type"] == "reasoning":
            draft.reasoning.append(text_of(item.get("summary")) or text_of(item.get("content")))
        elif item["type"].endswith("_call"):
            result = next((item[name] for name in RESULT_FIELDS if item.get(name)), "")
            asked = {k: v for k, v in item.items() if k not in ("type", "id", "status", *RESULT_FIELDS)}
            shown = result if isinstance(result, str) else json.dumps(result, ensure_ascii=False)
            name = item.get("name") or item["type"].removesuffix("_call")
            draft.provider_calls.append(ProviderCall(name, json.dumps(asked, ensure_ascii=False), shown))

    def _finish(self, response: Json, status: str) -> None:
        status = response.get("status") or status
        if status in ("in_progress", "queued"):
            raise ModelError("dropped", f"status: {status}")
        if not self._items:
            for index, item in enumerate(response.get("output") or ()):
                self._finish_item(item, _names({"output_index": index}, item))
        draft = self._draft
        draft.stop((response.get("incomplete_details") or {}).get("reason"), status)
        draft.closed, draft.id = True, str(response.get("id") or "")
        if any(item["type"] not in ("message", "function_call") or item.get("phase") for item in self._items):
            draft.carried = self._items


def _names(event: Json, item: Json) -> list[object]:
    """The surest first. Servers leave out one or another."""
    names = (event.get("item_id") or item.get("id"), event.get("output_index"))
    return [name for name in names if name not in (None, "")] or [item.get("call_id")]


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
