"""The code and `data/text/` agree on keys, also on those that are put together as the code runs."""

import ast
import re
from typing import get_args

import pytest

from toolcall_lab.analysis import diagnosis, findings
from toolcall_lab.classroom import errors as store_errors
from toolcall_lab.course.scenarios import LOOPS
from toolcall_lab.drill import report
from toolcall_lab.drill.faults import FAULTS
from toolcall_lab.paths import APP_ROOT, DATA
from toolcall_lab.sandbox import problem
from toolcall_lab.settings.endpoint import FORMAT_NAMES
from toolcall_lab.text import catalog
from toolcall_lab.trace import events
from toolcall_lab.ui.panel.views import RUN_VIEWS
from toolcall_lab.ui.state.browser import PACES

AREAS = {path.stem for path in (DATA / "text").glob("*.yaml")}
KEYS = {f"{area}.{name}" for area in AREAS for name in catalog(area)}
SOURCES = [APP_ROOT / "app.py", *APP_ROOT.glob("pages/*.py"), *APP_ROOT.glob("toolcall_lab/**/*.py")]
NODES = [node for path in SOURCES for node in ast.walk(ast.parse(path.read_text("utf-8")))]
# The values that a type allows. A new one needs its phrase, even if no test brings it on screen.
FAMILIES = {
    "app.pace_*": PACES,
    "cause.*": get_args(events.Cause),
    "drill.*": get_args(report.Mark),
    "drill.fix_*": FAULTS,
    "ending.*": get_args(events.Ending),
    "exercise.verdict_*": get_args(problem.Kind),
    "finding.*": get_args(findings.Kind),
    "finding.*_hint": get_args(findings.Kind),
    "finding.place_*": get_args(diagnosis.Place),
    "finding.stage_*": get_args(findings.Stage),
    "finding.status_*": get_args(diagnosis.Status),
    "format.title_*": FORMAT_NAMES,
    "panel.loop_*": LOOPS,
    "panel.source_*": get_args(events.SourceKind),
    "panel.view_*": RUN_VIEWS,
    "repair.*": get_args(events.Repair),
    "store.*": get_args(store_errors.Cause) + get_args(store_errors.Reason),
    "watch.*": get_args(events.Notice),
}


def spellings(node):
    """What the expression can be, with a star for each part that only a run can tell."""
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.IfExp():
            return spellings(node.body) + spellings(node.orelse)
        case ast.JoinedStr(parts):
            return ["".join(part.value if isinstance(part, ast.Constant) else "*" for part in parts)]
    return []


def prefixes():
    """Of each error class that has its own phrases."""
    return {
        node.name: line.value.value
        for node in NODES
        if isinstance(node, ast.ClassDef)
        for line in node.body
        if isinstance(line, ast.Assign) and ast.unparse(line.targets[0]) == "phrases"
    }


def named_keys():
    before = {"t": "", "say": "", **prefixes()}
    return {
        before[name] + spelling
        for node in NODES
        if isinstance(node, ast.Call) and node.args and (name := ast.unparse(node.func)) in before
        for spelling in spellings(
            node.args[name in ("CodeProblem", "CourseError")]
        )  # Their reason is second.
    }


def as_regex(pattern):
    return re.compile(re.escape(pattern).replace(r"\*", "(.+)"))


def test_every_key_that_the_code_names_exists():
    named = named_keys()
    assert {"app.run", "panel.loop_*", "own_tools.only_solo"} <= named
    assert [key for key in named if key not in KEYS and not any(map(as_regex(key).fullmatch, KEYS))] == []


@pytest.mark.parametrize("pattern", FAMILIES)
def test_every_value_of_a_type_has_its_phrase(pattern):
    assert {pattern.replace("*", value) for value in FAMILIES[pattern]} - KEYS == set()


def test_every_phrase_is_one_that_the_code_can_name():
    """So a name that is misspelt on its way into an f-string shows up as the phrase it left behind."""
    spelt = {spelling for node in NODES for spelling in spellings(node)}
    words = spelt | {str(digit) for digit in range(10)} | {f"no_{word}" for word in spelt}
    patterns = [key for key in spelt | named_keys() if "*" in key and key.split(".")[0] in AREAS]
    regexes = [as_regex(pattern) for pattern in [*patterns, *(f"{start}*" for start in prefixes().values())]]

    def can_be_named(key):
        found = filter(None, (regex.fullmatch(key) for regex in regexes))
        return key in spelt or any(words.issuperset(match.groups()) for match in found)

    looked_up_by_their_english = "guards.", "hints."
    in_drills_kept_earlier = (
        "drill.why_cannot_happen",
        "drill.why_ran",
        "drill.why_result_count",
        "drill.why_unclear",
    )
    assert [
        key
        for key in KEYS
        if not key.startswith(looked_up_by_their_english + in_drills_kept_earlier) and not can_be_named(key)
    ] == []
