"""What a real model would answer, given the request's `tool_choice`, output tool or schema."""

import json
import re
from collections.abc import Collection
from dataclasses import replace

from toolcall_lab.drill.aim import sample
from toolcall_lab.formats.arguments import parse_arguments
from toolcall_lab.formats.protocol import Json
from toolcall_lab.sources.script import ScriptedCall, ScriptedReply
from toolcall_lab.trace.events import Request, ToolSchema

# The names that pydantic-ai, smolagents, Google's ADK, LangChain.js and Vercel's SDK keep for theirs.
OUTPUT_TOOLS = re.compile(r"final_result(_\w+)?|final_answer|set_model_response|extract-\d+|json")


def output_tool(request: Request, known: Collection[str]) -> ToolSchema | None:
    """A tool that runs nothing: its arguments are the answer. Any other might be a write."""
    if request.tool_choice == "none":
        return None
    is_alone = len(request.tools) == 1 and request.tool_choice in ("required", request.tools[0].name)
    for tool in request.tools:
        if is_alone or tool.name in known or OUTPUT_TOOLS.fullmatch(tool.name):
            return tool
    return None


def call_to(tool: ToolSchema, hint: str = "") -> ScriptedReply:
    return ScriptedReply(calls=(ScriptedCall(tool.name, _fitting(tool.parameters, hint)),))


def answer(text: str, tool: ToolSchema | None, schema: Json | None) -> ScriptedReply:
    return call_to(tool, text) if tool else ScriptedReply(_fitting(schema, text) if schema else text)


def cut_short(whole: ScriptedReply) -> ScriptedReply:
    calls = tuple(replace(call, arguments=call.arguments[:-1]) for call in whole.calls)
    return ScriptedReply(whole.text[:-1], calls, finish_reason="length")


def _fitting(schema: Json, hint: str) -> str:
    if hint.lstrip().startswith("{") and parse_arguments(hint) is not None:
        return hint
    value = sample({"type": "object"} | schema, schema, hint)
    return json.dumps(value, ensure_ascii=False)
