"""Adding an instructor's folder of lessons and tools. A faulty part is left out, and the rest works."""

from collections.abc import Iterator
from pathlib import Path

import tools
from toolcall_lab.course.file_checks import check_files, naming_errors
from toolcall_lab.course.lessons import OTHER_PAGES, forget_lessons
from toolcall_lab.course.link_checks import check_links
from toolcall_lab.course.scenarios import forget_scenarios, scenario_names
from toolcall_lab.course_files import CourseError, Spot
from toolcall_lab.paths import ADDED, lesson_folders, source_file
from toolcall_lab.text import WordedError
from toolcall_lab.toolsets.own.errors import OwnToolsError
from toolcall_lab.toolsets.own.python_file import PythonFile
from toolcall_lab.toolsets.samples import ADDED_TOOLS, TOOL_FILES
from tools.catalog import ALL_TOOLS

MAX_LESSONS = 200
LESSON_FILES = "lesson.yaml", "lesson.yml", "en.md", "ko.md", "scenarios.yaml"


def add_course(root: Path) -> list[WordedError]:
    """Returns why each part that was left out was. Raises CourseError if there is no course at all."""
    root = root.expanduser().resolve()
    candidates = [root, *sorted(root.glob("[!._]*/")), *sorted(root.glob("lessons/[!._]*/"))]
    folders = [each for each in candidates if any((each / name).exists() for name in LESSON_FILES)]
    if not 0 < len(folders) <= MAX_LESSONS:
        raise CourseError(root, "no_lessons", limit=MAX_LESSONS)
    problems = _add_tools(root / "tools")
    taken = dict.fromkeys(scenario_names(), "Toolcall Lab")
    for folder in folders:
        try:
            if folder.name in (*OTHER_PAGES, *lesson_folders()):
                raise CourseError(folder, "slug_taken")
            with naming_errors(folder):
                names = check_files(folder)
            if repeated := next((name for name in names if name in taken), None):
                spot = Spot(folder / "scenarios.yaml", (repeated,))
                raise CourseError(spot, "name_taken", name=repeated, by=taken[repeated])
        except CourseError as problem:
            problems.append(problem)
        else:
            ADDED[f"lessons/{folder.name}"] = folder
            taken |= dict.fromkeys(names, folder.name)
    # One lesson may use another's scenarios, so leaving it out can break that one too.
    while broken := dict(_broken_lessons()):
        problems += broken.values()
        for slug in broken:
            del ADDED[f"lessons/{slug}"]
    return problems


def added_lessons() -> list[str]:
    return [slug for slug in lesson_folders() if f"lessons/{slug}" in ADDED]


def _broken_lessons() -> Iterator[tuple[str, CourseError]]:
    forget_lessons()
    forget_scenarios()
    for slug in added_lessons():
        try:
            check_links(slug)
        except CourseError as problem:
            yield slug, problem


def _add_tools(folder: Path) -> list[WordedError]:
    problems: list[WordedError] = []
    tools.__path__.append(str(folder))  # So that `example.py` can import from them.
    for file in sorted(folder.glob("[!._]*.py")):
        path = f"tools/{file.name}"
        try:
            if source_file(path).exists():
                raise CourseError(file, "name_taken", name=path, by="Toolcall Lab")
            ADDED[path] = file
            # A sample that the file imports is not the file's own.
            found = {n: t for n, t in PythonFile(file).load_whole().items() if not _is_known(n, t)}
            if repeated := found.keys() & {*ALL_TOOLS, *ADDED_TOOLS}:
                name = repeated.pop()
                raise CourseError(file, "name_taken", name=name, by=TOOL_FILES.get(name, "Toolcall Lab"))
        except WordedError as problem:
            if not (isinstance(problem, OwnToolsError) and problem.reason == "empty_file"):  # A helper.
                problems.append(problem)
        else:
            ADDED_TOOLS.update(found)
            TOOL_FILES.update(dict.fromkeys(found, path))
    return problems


def _is_known(name: str, tool: object) -> bool:
    return name in ALL_TOOLS and getattr(tool, "func", None) is getattr(ALL_TOOLS[name], "func", None)
