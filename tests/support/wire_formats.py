"""Replies in all three formats, written from the providers' documentation and not from the product's code."""

import json
from secrets import token_hex

from tests.support.model_server import DONE, USAGE, Reply, chunk, error, history_fault

FORMATS = ["chat", "responses", "anthropic"]
STOPS = {
    "chat": {"answer": "stop", "calls": "tool_calls", "cut": "length"},
    "responses": {"answer": "completed", "calls": "completed", "cut": "max_output_tokens"},
    "anthropic": {"answer": "end_turn", "calls": "tool_use", "cut": "max_tokens"},
}


def named(*events):
    return [f"event: {each['type']}\ndata: {json.dumps(each)}\n\n".encode() for each in events]


def reply_in(format, body, text="", calls=(), *, stop=None, before=()):
    """`calls` holds (name, arguments) pairs. `before` holds blocks or items that come first.
    `stop` is a key of STOPS, or the server's own word."""
    turn = len(body.get("messages") or body["input"])
    calls = [
        (f"call_{turn}_{at}", name, given if isinstance(given, str) else json.dumps(given))
        for at, (name, given) in enumerate(calls)
    ]
    reason = STOPS[format].get(stop or ("calls" if calls else "answer"), stop)
    whole, parts = {"chat": _chat, "responses": _responses, "anthropic": _anthropic}[format](
        text, calls, reason, before
    )
    return Reply(parts if body.get("stream") else [json.dumps(whole).encode()])


def _chat(text, calls, reason, before):
    listed = [
        {"index": at, "id": id, "type": "function", "function": {"name": name, "arguments": written}}
        for at, (id, name, written) in enumerate(calls)
    ]
    message = {"role": "assistant", "content": text or None, "tool_calls": listed or None}
    whole = {"choices": [{"index": 0, "message": message, "finish_reason": reason}], "usage": USAGE}
    return whole, [chunk(message), chunk({}, reason, usage=USAGE), DONE]


def _responses(text, calls, reason, before):
    status = "completed" if reason == "completed" else "incomplete"
    items = list(before)
    if text:
        content = [{"type": "output_text", "text": text, "annotations": []}]
        items.append({"type": "message", "id": "msg_a", "role": "assistant", "content": content})
    items += [
        {"type": "function_call", "id": f"fc_{id}", "call_id": id, "name": name, "arguments": written}
        for id, name, written in calls
    ]
    items[-1] = items[-1] | {"status": status}
    whole = {
        "id": f"resp_{token_hex(4)}",  # LangGraph replaces a message whose ID it has seen.
        "object": "response",
        "created_at": 1,
        "model": "stand-in",
        "status": status,
        "incomplete_details": None if status == "completed" else {"reason": reason},
        "output": items,
        "usage": {"input_tokens": 20, "output_tokens": 10, "total_tokens": 30},
    }
    events = [{"type": "response.created", "response": whole | {"status": "in_progress", "output": []}}]
    for index, item in enumerate(items):
        at = {"output_index": index, "item_id": item["id"]}
        empty = {"message": {"content": []}, "function_call": {"arguments": ""}}.get(item["type"], {})
        events.append({"type": "response.output_item.added", "output_index": index, "item": item | empty})
        if item["type"] == "message":
            events.append({"type": "response.output_text.delta", **at, "content_index": 0, "delta": text})
        elif item["type"] == "function_call":
            events.append(
                {"type": "response.function_call_arguments.delta", **at, "delta": item["arguments"]}
            )
        events.append({"type": "response.output_item.done", "output_index": index, "item": item})
    return whole, named(*events, {"type": f"response.{status}", "response": whole})


def _anthropic(text, calls, reason, before):
    def closed(written):
        """In a whole reply the input is an object, even if the model never finished it."""
        try:
            return json.loads(written)
        except ValueError:
            return {}

    blocks = [*before, *[{"type": "text", "text": text}] * bool(text)]
    blocks += [
        {"type": "tool_use", "id": id, "name": name, "input": closed(written)} for id, name, written in calls
    ]
    usage = {"input_tokens": 20, "output_tokens": 10}
    whole = {"id": "msg_a", "type": "message", "role": "assistant", "model": "stand-in", "usage": usage}
    opening = whole | {"content": [], "stop_reason": None, "usage": usage | {"output_tokens": 1}}
    events, written = [{"type": "message_start", "message": opening}], {id: given for id, _, given in calls}
    for index, block in enumerate(blocks):
        deltas = [
            (name, f"{name}_delta", block[name])
            for name in ("text", "thinking", "signature")
            if name in block
        ]
        empty = {name: "" for name, _, _ in deltas}
        if "input" in block:
            empty = {"input": {}}
            deltas = [
                ("partial_json", "input_json_delta", written.get(block["id"], json.dumps(block["input"])))
            ]
        events.append({"type": "content_block_start", "index": index, "content_block": block | empty})
        for name, kind, value in deltas:
            events.append(
                {"type": "content_block_delta", "index": index, "delta": {"type": kind, name: value}}
            )
        events.append({"type": "content_block_stop", "index": index})
    events += [
        {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage},
        {"type": "message_stop"},
    ]
    return whole | {"content": blocks, "stop_reason": reason}, named(*events)


def as_chat(body):
    """The request's calls and results as Chat Completions messages."""
    messages = []
    for item in body.get("messages") or body["input"]:
        blocks = item["content"] if isinstance(item.get("content"), list) else []
        entries = [b for b in [item, *blocks] if b.get("type", "").startswith(("function_call", "tool_"))]
        if not entries:
            messages += [item] if "role" in item else []
        for entry in entries:
            id = entry.get("call_id") or entry.get("tool_use_id") or entry["id"]
            if "name" not in entry:
                content = entry.get("output", entry.get("content"))
                messages.append({"role": "tool", "tool_call_id": id, "content": content})
                continue
            if "tool_calls" not in messages[-1]:
                messages.append({"role": "assistant", "tool_calls": []})
            written = entry["arguments"] if "arguments" in entry else json.dumps(entry["input"])
            messages[-1]["tool_calls"].append({"id": id, "function": {"arguments": written}})
    return messages


def opens_with(format, *reply, **options):
    """A strict server: it gives this reply to each question, and then quotes the results."""

    def handler(body):
        messages = as_chat(body)
        if fault := history_fault(messages):
            return error(400, fault)
        if messages[-1]["role"] != "tool":
            return reply_in(format, body, *reply, **options)
        results = [str(message["content"]) for message in messages if message["role"] == "tool"]
        return reply_in(format, body, "Results: " + " | ".join(results))

    return handler
