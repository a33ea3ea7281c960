"""Making a request acceptable to the server that it goes to."""

import re
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from toolcall_lab.formats.reply_reader import CARRIED_FIELDS, ReplyReader


@dataclass
class RequestFixes:
    """What a conversation has learnt about its server."""

    options: dict[str, object] = field(default_factory=dict)  # None leaves the option out.
    # By reply number: fields that LangChain drops and the server wants back.
    reply_fields: dict[int, dict[str, Any]] = field(default_factory=dict)
    call_fields: dict[tuple[int, str], dict[str, Any]] = field(default_factory=dict)
    unwanted_fields: set[str] = field(default_factory=set)  # It sends these, yet refuses them back.

    def remember(self, reply: ReplyReader) -> None:
        self.reply_fields[reply.reply_number] = reply.carried
        self.call_fields |= {(reply.reply_number, call.id): call.carried for call in reply.calls}

    def apply(self, request: dict[str, Any]) -> dict[str, Any]:
        request = request | {"messages": deepcopy(request["messages"])}
        replies = [message for message in request["messages"] if message["role"] == "assistant"]
        for number, message in enumerate(replies, start=1):
            message |= self._wanted(self.reply_fields.get(number, {}))
            for call in message.get("tool_calls", ()):
                call |= self._wanted(self.call_fields.get((number, call["id"]), {}))
        return {name: value for name, value in (request | self.options).items() if value is not None}

    def adapt(self, request: dict[str, Any], complaint: str) -> bool:
        """Change the option that the server complained of. False if there is none to change."""
        for name in ("stream_options", "temperature"):
            if name in request and name in complaint:
                self.options[name] = None
                return True
        if "max_tokens" in request and "max_completion_tokens" in complaint:
            self.options |= {"max_tokens": None, "max_completion_tokens": request["max_tokens"]}
            return True
        if "reasoning_effort" in complaint and "reasoning_effort" not in self.options:
            self.options["reasoning_effort"] = "none"
            return True
        sent = {
            name for fields in (*self.reply_fields.values(), *self.call_fields.values()) for name in fields
        }
        named = {name for name in CARRIED_FIELDS if re.search(rf"\b{name}\b", complaint)}
        refused = (sent & named) - self.unwanted_fields
        self.unwanted_fields |= refused
        return bool(refused)

    def _wanted(self, fields: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in fields.items() if name not in self.unwanted_fields}
