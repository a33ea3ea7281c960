"""The formats, by name."""

from toolcall_lab.formats.anthropic import AnthropicMessages
from toolcall_lab.formats.chat import ChatCompletions
from toolcall_lab.formats.protocol import Format
from toolcall_lab.formats.responses import Responses
from toolcall_lab.settings.endpoint import FormatName

FORMATS: dict[FormatName, Format] = {
    each.name: each for each in (ChatCompletions(), Responses(), AnthropicMessages())
}
