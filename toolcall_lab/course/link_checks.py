"""Does everything that a lesson names exist?"""

from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path

from toolcall_lab.course.file_checks import CourseError, hint_for, naming_errors
from toolcall_lab.course.format_fields import fields_by_format
from toolcall_lab.course.lessons import OTHER_PAGES, Block, Lesson, load_lessons, text_file, walk
from toolcall_lab.course.listings import full_path, listing
from toolcall_lab.course.prepare import scenario_spec
from toolcall_lab.course.scenarios import LOOPS, Scenario, load_scenario, scenario_names
from toolcall_lab.course.tables import table_rows
from toolcall_lab.paths import source_file
from toolcall_lab.runs.graphs import compiled_for
from toolcall_lab.settings.endpoint import FORMAT_NAMES
from toolcall_lab.text import LANGUAGES
from toolcall_lab.toolsets.samples import ADDED_TOOLS, EXAMPLE, described_tool, from_example, tool_file
from tools.catalog import ALL_TOOLS

# The least and the most names that each kind of block takes.
NAMES = dict.fromkeys(["text", "aside", "ask", "exercise", "scores"], (0, 0)) | {
    "run": (1, 9),
    "code": (2, 20),
}
NAMES |= dict.fromkeys(["predict", "check", "schema", "call", "compare", "link", "formats", "table"], (1, 1))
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
            _check_scenario(example.with_name("scenarios.yaml"), scenario)
        lesson, file = load_lessons(language)[slug], text_file(slug, language)
        for block in walk(lesson.blocks):
            with naming_errors(file, " ".join([":::", block.kind, *block.names])):
                _check_block(file, block, lesson)
        _check_order(file, lesson)


def _check_scenario(file: Path, scenario: Scenario) -> None:
    _among(
        file,
        (name for name in scenario.tools or () if not name.startswith(EXAMPLE)),
        {*ALL_TOOLS, *ADDED_TOOLS},
    )
    _among(file, [] if scenario.loop.startswith(EXAMPLE) else [scenario.loop], LOOPS)
    with naming_errors(file, scenario.name):
        compiled_for(scenario_spec(scenario))


def _check_block(file: Path, block: Block, lesson: Lesson) -> None:
    _among(file, [block.kind], NAMES)
    least, most = NAMES[block.kind]
    if not least <= len(block.names) <= most:
        raise CourseError(file, "name_count", kind=block.kind, least=least, most=most)
    match block.kind, block.names:
        case ("predict" | "check", names):
            _among(file, names, lesson.questions)
        case ("run" | "compare" | "formats", names):
            _among(file, names, scenario_names())
            _among(file, block.options, RUN_OPTIONS)
            for option, value in block.options.items():
                _among(file, [value], RUN_OPTIONS[option])
            if block.kind == "compare":
                _among(file, [load_scenario(names[0], lesson.language).loop], LOOPS)
            if block.kind == "formats":
                fields_by_format(names[0], lesson.language)
        case ("code", (path, *names)):
            listing(full_path(path, lesson.slug), *names)
        case ("schema" | "call", (name,)):
            _among(file, [] if name.startswith(EXAMPLE) else [name], {*ALL_TOOLS, *ADDED_TOOLS})
            described_tool(name, lesson.slug)
            if block.kind == "schema":
                listing(tool_file(name, lesson.slug), name.removeprefix(EXAMPLE))
        case ("table", (name,)):
            _among(file, [name], lesson.tables)
            _among(file, lesson.tables[name].runs, scenario_names())
            table_rows(lesson.slug, name, lesson.language)
        case ("link", names):
            _among(file, names, [*OTHER_PAGES, *load_lessons(lesson.language)])
        case ("aside", _):
            _among(file, (inner.kind for inner in block.inside), ["text", "code"])


def _check_order(file: Path, lesson: Lesson) -> None:
    """A widget that is drawn twice breaks the page, and one that is never drawn keeps the lesson open."""
    blocks = list(walk(lesson.blocks))
    drawn = Counter(f"question {b.names[0]}" for b in blocks if b.kind in ("predict", "check"))
    drawn.update(
        " ".join(["run", name, *b.options.values()]) for b in blocks if b.kind == "run" for name in b.names
    )
    drawn.update(f"table {block.names[0]}" for block in blocks if block.kind == "table")
    drawn.update(block.kind for block in blocks if block.kind in ("exercise", "ask"))
    for name in [
        *drawn,
        *(f"question {name}" for name in lesson.questions),
        *["exercise"] * bool(lesson.exercise),
    ]:
        if drawn[name] != 1:
            raise CourseError(file, "not_once", name=name, count=drawn[name])
    if drawn["exercise"] and not lesson.exercise:
        raise CourseError(file, "no_exercise")
    order = [block for block in blocks if block.kind in ("predict", "run")]
    for block, following in zip(order, [*order[1:], None], strict=False):
        if block.kind == "predict" and not (following and following.kind == "run"):
            raise CourseError(file, "no_run", name=block.names[0])


def _among(file: Path, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise CourseError(file, "unknown_name", name=name, hint=hint_for(name, known))
