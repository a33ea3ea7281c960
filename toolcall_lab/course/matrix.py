"""Every fault against the four loops, from real runs."""

import threading
from functools import cache

from toolcall_lab.course.prepare import own_source, scenario_spec
from toolcall_lab.course.scenarios import LOOPS, fault_names, load_scenario
from toolcall_lab.runs.run import Run
from toolcall_lab.settings.endpoint import FormatName
from toolcall_lab.text import Language
from toolcall_lab.trace.transcript import Transcript

VARIANTS = [(loop, bare) for bare in (False, True) for loop in LOOPS]

_one_at_a_time = threading.Lock()  # A whole class may open the matrix at once.


def fault_matrix(language: Language, format: FormatName) -> dict[str, list[Transcript]]:
    with _one_at_a_time:
        return _run_everything(language, format)


@cache
def _run_everything(language: Language, format: FormatName) -> dict[str, list[Transcript]]:
    matrix = {}
    for name in fault_names():
        scenario = load_scenario(name, language)
        source = own_source(scenario, format=format)
        runs = [Run(scenario_spec(scenario, source, loop=loop, bare=bare)).start() for loop, bare in VARIANTS]
        matrix[name] = [run.wait() for run in runs]
    return matrix
