"""Where each format keeps the panel's five fields, found in the bytes of one real run for each."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from toolcall_lab.course.prepare import own_source, scenario_spec
from toolcall_lab.course.scenarios import load_scenario
from toolcall_lab.formats.arguments import parse_arguments
from toolcall_lab.formats.registry import FORMATS
from toolcall_lab.runs.run import Run
from toolcall_lab.settings.endpoint import FORMAT_NAMES, FormatName
from toolcall_lab.text import Language, say

Pair = tuple[str, Any]


@cache
def fields_by_format(name: str, language: Language) -> dict[FormatName, dict[str, list[Pair]]]:
    """For a scenario whose first reply holds one call."""
    return {format: _fields(name, language, format) for format in FORMAT_NAMES}


def _fields(name: str, language: Language, format: FormatName) -> dict[str, list[Pair]]:
    scenario = load_scenario(name, language)
    run = Run(scenario_spec(scenario, replace(own_source(scenario), format=format))).start().wait()
    first, second, *_ = run.model_calls
    [call] = first.calls
    *_, asked, answered = json.loads(second.request.body)[FORMATS[format].history_field]
    sent, returned = list(_pairs(asked)), list(_pairs(answered))
    return {
        "role": [pair for pair in returned if pair[0] in ("role", "type")],
        "call_id": [pair for pair in sent + returned if pair[1] == call.id],
        "arguments": [
            (key, value)
            for key, value in sent
            if call.arguments == (parse_arguments(value) if isinstance(value, str) else value)
        ],
        "result": [pair for pair in returned if pair[1] == call.result_text],
        "stop": [(say(f"format.stop_field_{format}", language), first.finish_reason)],
    }


def _pairs(value: Any) -> Iterator[Pair]:
    if isinstance(value, dict):
        yield from value.items()
    for child in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _pairs(child)
