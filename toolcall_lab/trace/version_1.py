"""Upgrading a version 1 trace. Its requests were all Chat Completions, and held only their raw body.

Like a database migration, this is frozen: it must not follow changes to `formats/`.
"""

import json
from typing import Any


def upgraded(row: Any) -> Any:
    """A row that cannot be upgraded comes back as it is, and is then reported as damaged."""
    try:
        return row | _what_was_asked(json.loads(row["body"])) if row["type"] == "request" else row
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return row


def _what_was_asked(body: dict[str, Any]) -> dict[str, Any]:
    choice = body.get("tool_choice") or "auto"
    return {
        "format": "chat",
        "messages": [_message(message) for message in body["messages"]],
        "tools": [{"description": "", "parameters": {}} | tool["function"] for tool in body.get("tools", ())],
        "tool_choice": choice["function"]["name"] if isinstance(choice, dict) else choice.replace("auto", ""),
        "stream": bool(body.get("stream")),
    }


def _message(message: dict[str, Any]) -> dict[str, Any]:
    calls = [
        {
            "id": call.get("id") or "",
            "name": call["function"]["name"] or "",
            "written": call["function"]["arguments"] or "",
        }
        for call in message.get("tool_calls") or ()
    ]
    text, call_id = str(message.get("content") or ""), message.get("tool_call_id") or ""
    return {"role": message["role"], "text": text, "calls": calls, "call_id": call_id}
