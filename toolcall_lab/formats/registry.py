"""The formats, by name and by path."""

import json
from dataclasses import dataclass

from toolcall_lab.formats.anthropic import AnthropicMessages
from toolcall_lab.formats.chat import ChatCompletions
from toolcall_lab.formats.gemini import Gemini
from toolcall_lab.formats.ollama import Ollama
from toolcall_lab.formats.protocol import ClientFormat, Format, Json
from toolcall_lab.formats.responses import Responses
from toolcall_lab.settings.endpoint import WireName
from toolcall_lab.trace.events import Request

CLIENT_FORMATS: dict[WireName, ClientFormat] = {
    each.name: each for each in (ChatCompletions(), Responses(), AnthropicMessages())
}
FORMATS: dict[WireName, Format] = {**CLIENT_FORMATS, "gemini": Gemini(), "ollama": Ollama()}


def format_at(method: str, path: str) -> Format | None:
    """The format of a request for a reply. A thread's `messages` are another API."""
    if method != "POST" or "threads/" in path:
        return None
    return next((each for each in FORMATS.values() if each.is_at(path)), None)


@dataclass(frozen=True)
class Incoming:
    """Another program's request for a reply."""

    form: Format
    body: Json
    request: Request
    model: str


def read_request(method: str, path: str, content: bytes) -> Incoming | None:
    """None if it asks for something else. Raises one of MISSHAPEN if it is not in its path's format."""
    if not (form := format_at(method, path)):
        return None
    body = json.loads(text := content.decode())
    return Incoming(form, body, form.request(body, text, path=path), form.model_in(path, body))
