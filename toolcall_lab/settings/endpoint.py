"""A live server, and how to talk to it."""

import ipaddress
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

FormatName = Literal["chat", "responses", "anthropic"]
FORMAT_NAMES: tuple[FormatName, ...] = get_args(FormatName)
WireName = Literal[FormatName, "gemini", "ollama"]  # Only a watched or drilled agent speaks the last two.


@dataclass(frozen=True)
class Endpoint:
    """A key and its URL travel together, so the key cannot reach another server."""

    base_url: str
    model: str
    api_key: str = field(default="", repr=False)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    extra_body: Mapping[str, object] = field(default_factory=dict)
    stream: bool = True
    timeout_seconds: float = 120
    format: FormatName = "chat"
    temperature: float | None = None  # None sends none.
    reply_tokens: int | None = None  # None leaves the cap to the server, where the format allows that.
    slots: int = 4  # How many requests it is worth sending at once.
    local_model: str = ""  # Its file and template, if the lab serves it. Its port differs at every start.


def is_loopback(name: str | None) -> bool:
    try:
        return ipaddress.ip_address(name or "").is_loopback
    except ValueError:
        return name == "localhost"
