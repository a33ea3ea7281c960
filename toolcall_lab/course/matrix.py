"""Every fault against the four loops, from real runs."""

import threading
from functools import cache

from toolcall_lab.course.prepare import scenario_spec
from toolcall_lab.course.scenarios import LOOPS, fault_names, load_scenario
from toolcall_lab.runs.run import Run
from toolcall_lab.text import Language
from toolcall_lab.trace.transcript import Transcript

VARIANTS = [(loop, bare) for bare in (False, True) for loop in LOOPS]

_one_at_a_time = threading.Lock()  # A whole class may open the matrix at once.


def fault_matrix(language: Language) -> dict[str, list[Transcript]]:
    with _one_at_a_time:
        return _run_everything(language)


@cache
def _run_everything(language: Language) -> dict[str, list[Transcript]]:
    matrix = {}
    for name in fault_names():
        specs = [
            scenario_spec(load_scenario(name, language), loop=loop, bare=bare) for loop, bare in VARIANTS
        ]
        runs = [Run(spec).start() for spec in specs]
        matrix[name] = [run.wait() for run in runs]
    return matrix
