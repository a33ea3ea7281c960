"""Does everything that a lesson names exist?"""

from collections.abc import Collection
from math import inf
from pathlib import Path

from langchain_core.tools import BaseTool

from toolcall_lab.course.bundle import parsed
from toolcall_lab.course.file_checks import check_name, naming_errors
from toolcall_lab.course.format_fields import fields_by_format
from toolcall_lab.course.lessons import OTHER_PAGES, Block, Lesson, load_lessons, text_file, walk
from toolcall_lab.course.listings import defined_names, full_path, listing
from toolcall_lab.course.prepare import scenario_spec
from toolcall_lab.course.project import whole_loop
from toolcall_lab.course.scenarios import LOOPS, Scenario, load_scenario, scenario_names
from toolcall_lab.course.tables import table_rows
from toolcall_lab.course_files import CourseError, Spot
from toolcall_lab.paths import ADDED, source_file
from toolcall_lab.runs.graphs import compiled_for
from toolcall_lab.settings.endpoint import FORMAT_NAMES
from toolcall_lab.text import LANGUAGES
from toolcall_lab.toolsets.samples import (
    ADDED_TOOLS,
    EXAMPLE,
    described_tool,
    find_tool,
    from_example,
    tool_file,
)
from tools.catalog import ALL_TOOLS

# What follows each kind of block, and the least and the most names in that.
USAGE: dict[str, tuple[str, int, float]] = {
    **dict.fromkeys(["text", "aside", "end", "exercise", "scores", "project"], ("", 0, 0)),
    **dict.fromkeys(["predict", "check"], ("ID", 1, 1)),
    **dict.fromkeys(["compare", "formats", "table"], ("NAME", 1, 1)),
    "run": ("NAME...", 1, 9),
    "code": ("FILE NAME...", 2, 20),
    "paste": ("FILE", 1, 1),
    "schema": ("TOOL", 1, 1),
    "call": ("TOOL ARGUMENT=VALUE...", 1, 1),
    "link": ("PAGE", 1, 1),
    "ask": ("TOOL...", 0, inf),
}
RUN_OPTIONS = {
    "view": ("messages", "graph", "wire", "time", "diagnose"),
    "loop": (*LOOPS, "choose"),
    "format": FORMAT_NAMES,
    **dict.fromkeys(["bare", "step", "play"], ("1",)),
}


def check_links(slug: str) -> None:
    """Raises CourseError."""
    if (example := source_file(f"lessons/{slug}/example.py")).exists():
        with naming_errors(example):
            from_example(slug, "__name__")
    for language in LANGUAGES:
        scenarios = (load_scenario(name, language) for name in scenario_names())
        for scenario in (each for each in scenarios if each.lesson == slug):
            with naming_errors(spot := spot_of(scenario)):
                _check_scenario(spot, scenario, slug)
        lesson, file = load_lessons(language)[slug], text_file(slug, language)
        for block in walk(lesson.blocks):
            with naming_errors(where := f"{file}:{block.line}"):
                _check_block(where, block, lesson)
        _check_order(file, lesson)


def spot_of(scenario: Scenario) -> Spot:
    return Spot(source_file(f"lessons/{scenario.lesson}/scenarios.yaml"), (scenario.name,))


def _check_scenario(spot: Spot, scenario: Scenario, slug: str) -> None:
    for at, name in enumerate(scenario.tools or ()):
        _check_tool(spot.at("tools", at), name, slug)
    check_name(spot.at("loop"), scenario.loop, [*LOOPS, *_in_example(slug)])
    if scenario.mcp:
        check_name(spot.at("mcp"), EXAMPLE + scenario.mcp.removeprefix(EXAMPLE), _in_example(slug))
    compiled_for(scenario_spec(scenario))


def _in_example(slug: str) -> list[str]:
    names = from_example(slug, "__dict__") if source_file(f"lessons/{slug}/example.py").exists() else ()
    return [EXAMPLE + name for name in names if not name.startswith("__")]


def _check_tool(where: object, name: str, slug: str, *, or_function: bool = False) -> None:
    check_name(where, name, [*ALL_TOOLS, *ADDED_TOOLS, *_in_example(slug)], "unknown_tool")
    found: object = find_tool(name, slug)
    listed = found if isinstance(found, list) else [found]
    if not (or_function or all(isinstance(each, BaseTool) for each in listed)):
        raise CourseError(where, "not_a_tool", name=name)


def _check_block(where: str, block: Block, lesson: Lesson) -> None:
    check_name(where, block.kind, USAGE)
    usage, least, most = USAGE[block.kind]
    takes_options = block.kind in ("run", "compare", "call", "link")
    if not least <= len(block.names) <= most or (block.options and not takes_options):
        raise CourseError(where, "name_count", usage=f"{block.kind} {usage}".strip())
    match block.kind, block.names:
        case ("predict" | "check", (name,)):
            check_name(where, name, lesson.questions, "unknown_question")
        case ("run" | "compare" | "formats", names):
            for name in names:
                check_name(where, name, scenario_names(), "unknown_scenario")
            for option, value in block.options.items():
                check_name(where, option, RUN_OPTIONS)
                check_name(where, value, RUN_OPTIONS[option])
            scenario = load_scenario(names[0], lesson.language)
            if block.kind == "compare":
                check_name(where, scenario.loop, LOOPS)
            if block.kind == "formats":
                try:
                    fields_by_format(scenario.name, lesson.language)
                except ValueError:
                    raise CourseError(where, "not_one_call", name=scenario.name) from None
        case ("code", (path, *names)):
            _check_code(where, full_path(path, lesson.slug), names)
        case ("paste" | "project", names):
            whole_loop(lesson.slug, *names)
        case ("schema" | "call", (name,)):
            _check_tool(where, name, lesson.slug, or_function=True)
            arguments = described_tool(name, lesson.slug).args
            for argument in block.options:
                check_name(where, argument, arguments)
            if block.kind == "schema":
                listing(tool_file(name, lesson.slug), name.removeprefix(EXAMPLE))
        case ("ask", names):
            for name in names:
                _check_tool(where, name, lesson.slug)
        case ("table", (name,)):
            check_name(where, name, lesson.tables)
            for run in lesson.tables[name].runs:
                check_name(where, run, scenario_names(), "unknown_scenario")
            table_rows(lesson.slug, name, lesson.language)
        case ("link", (name,)):
            check_name(where, name, [*OTHER_PAGES, *load_lessons(lesson.language)])
            if "scenario" in block.options:
                check_name(where, block.options["scenario"], scenario_names(), "unknown_scenario")


def _check_code(where: str, path: str, names: Collection[str]) -> None:
    if not source_file(path).is_file():
        check_name(where, path, ["example.py", *(each for each in ADDED if each.startswith("tools/"))])
    defined = [name for node in parsed(path).body for name in defined_names(node)]
    for name in names:
        check_name(where, name.partition(".")[0], defined)
    listing(path, *names)


def _check_order(file: Path, lesson: Lesson) -> None:
    """A widget that is drawn twice breaks the page, and one that is never drawn keeps the lesson open."""
    lines: dict[str, int] = {}
    for block in lesson.blocks:
        for widget in _widgets(block):
            if widget in lines:
                raise CourseError(f"{file}:{block.line}", "repeated_block", line=lines[widget])
            lines[widget] = block.line
    for name in lesson.questions:
        if f"check {name}" not in lines:
            spot = Spot(file.with_name("lesson.yaml"), ("questions", name))
            raise CourseError(spot, "no_block", block=f"check {name}", file=file.name)
    if lesson.exercise and "exercise" not in lines:
        spot = Spot(file.parent / "exercise" / "exercise.yaml")
        raise CourseError(spot, "no_block", block="exercise", file=file.name)
    if "exercise" in lines and not lesson.exercise:
        raise CourseError(f"{file}:{lines['exercise']}", "no_exercise")
    order = [block for block in lesson.blocks if block.kind in ("predict", "run")]
    for block, following in zip(order, [*order[1:], None], strict=False):
        if block.kind == "predict" and not (following and following.kind == "run"):
            raise CourseError(f"{file}:{block.line}", "no_run", name=block.names[0])


def _widgets(block: Block) -> list[str]:
    if block.kind == "run":
        return ["-".join(["run", name, *block.options.values()]) for name in block.names]
    if block.kind in ("predict", "check"):
        return [f"check {block.names[0]}"]
    if block.kind == "table":
        return [f"table {block.names[0]}"]
    return [block.kind] if block.kind in ("exercise", "ask", "project") else []
