"""A table that a lesson works out from real runs, with a function of its `tables.py`."""

from functools import cache, lru_cache

from toolcall_lab.course.claims import finish
from toolcall_lab.course.lessons import load_lessons
from toolcall_lab.course.scenarios import load_scenario
from toolcall_lab.runs.run import Run
from toolcall_lab.text import Language
from toolcall_lab.toolsets.samples import from_example


@lru_cache(maxsize=256)
def table_rows(slug: str, name: str, language: Language, **typed: float) -> list[list[object]]:
    table = load_lessons(language)[slug].tables[name]
    numbers = {key: field.value for key, field in table.inputs.items()} | typed
    rows = from_example(slug, table.rows, file="tables")
    return [list(row) for run in table.runs for row in rows(_finished(run, language), **numbers)]


@cache
def _finished(scenario: str, language: Language) -> Run:
    return finish(load_scenario(scenario, language))[0]
