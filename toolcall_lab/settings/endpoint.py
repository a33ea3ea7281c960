"""A live server that speaks Chat Completions."""

from collections.abc import Mapping
from dataclasses import dataclass, field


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
    slots: int = 4  # How many requests it is worth sending at once.
