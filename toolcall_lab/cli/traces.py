"""Trace files and scenarios named on the command line."""

from pathlib import Path

from toolcall_lab.cli.files import read_file
from toolcall_lab.cli.options import UsageError
from toolcall_lab.course.scenarios import Scenario, load_scenario, scenario_names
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
