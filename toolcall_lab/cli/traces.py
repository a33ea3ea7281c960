"""Trace files and scenarios named on the command line."""

import argparse
from dataclasses import replace
from pathlib import Path

from toolcall_lab.cli.files import read_file
from toolcall_lab.cli.options import UsageError, chosen_endpoint, chosen_format
from toolcall_lab.course.prepare import own_source
from toolcall_lab.course.scenarios import Scenario, load_scenario, scenario_names
from toolcall_lab.sources.live import live_source
from toolcall_lab.sources.source import Source
from toolcall_lab.text import Language
from toolcall_lab.trace.events import Event
from toolcall_lab.trace.files import MAX_MEGABYTES, TraceFileError, read_trace


def named_scenario(name: str, language: Language) -> Scenario:
    if name not in scenario_names():
        raise UsageError(f"There is no scenario {name!r}. Choose from: {', '.join(scenario_names())}.")
    return load_scenario(name, language)


def open_trace(path: Path, language: Language) -> list[Event]:
    try:
        return read_trace(read_file(path, MAX_MEGABYTES))
    except TraceFileError as error:
        raise UsageError(f"{path}: {error.message(language)}") from None


def scenario_source(scenario: Scenario, options: argparse.Namespace, *, scripted: bool) -> Source:
    """The live model, or else the scenario's own replies."""
    if endpoint := None if scripted or scenario.staged else chosen_endpoint(options):
        return live_source(endpoint)
    return as_asked(own_source(scenario, format=chosen_format(options)), options)


def as_asked(source: Source, options: argparse.Namespace) -> Source:
    """Only the flag puts a recording into another format."""
    return replace(
        source, format=options.format or source.format, stream=source.stream and not options.no_stream
    )
