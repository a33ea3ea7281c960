"""Where each format keeps the panel's five fields, found in the bytes of real runs."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from toolcall_lab.analysis.summary import stop_fields
from toolcall_lab.course.prepare import own_source, scenario_spec
from toolcall_lab.course.scenarios import load_scenario
from toolcall_lab.formats.arguments import parse_arguments
from toolcall_lab.formats.registry import FORMATS
from toolcall_lab.runs.run import Run
from toolcall_lab.settings.endpoint import FORMAT_NAMES, FormatName
from toolcall_lab.text import Language
from toolcall_lab.trace.transcript import ModelCall

CUT_OFF = "cut-off-call"

Pair = tuple[str, Any]


@cache
def fields_by_format(name: str, language: Language) -> dict[FormatName, dict[str, list[Pair]]]:
    """For a scenario whose first reply holds one call."""
    return {format: _fields(name, language, format) for format in FORMAT_NAMES}


def _fields(name: str, language: Language, format: FormatName) -> dict[str, list[Pair]]:
    first, second, *_ = _model_calls(name, language, format)
    stops = {"stop": first, "stop_answer": second, "stop_cut": _model_calls(CUT_OFF, language, format)[0]}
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
        **{row: stop_fields(reply) for row, reply in stops.items()},
    }


def _model_calls(name: str, language: Language, format: FormatName) -> list[ModelCall]:
    scenario = load_scenario(name, language)
    source = replace(own_source(scenario), format=format)
    return Run(scenario_spec(scenario, source)).start().wait().model_calls


def _pairs(value: Any) -> Iterator[Pair]:
    if isinstance(value, dict):
        yield from value.items()
    for child in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _pairs(child)
