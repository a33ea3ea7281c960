"""The formats, by name."""

from toolcall_lab.formats.anthropic import AnthropicMessages
from toolcall_lab.formats.chat import ChatCompletions
from toolcall_lab.formats.protocol import Format
from toolcall_lab.formats.responses import Responses
from toolcall_lab.settings.endpoint import FormatName

FORMATS: dict[FormatName, Format] = {
    each.name: each for each in (ChatCompletions(), Responses(), AnthropicMessages())
}


def format_at(method: str, path: str) -> Format | None:
    """The format of a request for a reply. A thread's `messages` are another API."""
    if method != "POST" or "threads/" in path:
        return None
    return next((each for each in FORMATS.values() if f"/{path}".endswith(f"/{each.path}")), None)
