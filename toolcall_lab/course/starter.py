"""The files of a learner's own project, made from those that the lab runs."""

import re

from toolcall_lab.course.bundle import Bundle, pinned
from toolcall_lab.course.lessons import Block, Lesson
from toolcall_lab.course.listings import full_path, listing
from toolcall_lab.course.project import whole_loop
from toolcall_lab.course.takeaway import has_takeaway, takeaway_name, takeaway_script
from toolcall_lab.exercises.loading import Exercise
from toolcall_lab.paths import DATA, source_file
from toolcall_lab.text import Language, say

TEMPLATES = "README.md", "agent.py", "test_agent.py"
NOT_IN_STARTER = "bare", "plain", "prebuilt"
LIBRARIES = {
    "jsonschema",
    "langchain_core",
    "langchain_openai",
    "langgraph",
    "langgraph_checkpoint_sqlite",
    "openai",
    "pydantic",
    "referencing",
}


def starter_files() -> dict[str, str]:
    files = {name: (DATA / "starter" / name).read_text(encoding="utf-8") for name in TEMPLATES}
    for path in sorted(source_file("toolcall_lab/loops").glob("*.py")):
        if path.stem not in NOT_IN_STARTER:
            code = path.read_text(encoding="utf-8")
            files[f"loops/{path.name}"] = re.sub(r"(?m)^from toolcall_lab\.", "from ", code)
    files[".github/workflows/drill.yml"] = (DATA / "starter" / "drill.yml").read_text(encoding="utf-8")
    return files | _order_tools(LIBRARIES)


def _order_tools(libraries: set[str]) -> dict[str, str]:
    tools = Bundle("tools/pocket.py", "lookup_order_status", "cancel_order")
    return {
        "order_tools.py": f'"""What the model may ask for."""\n\n{tools.code}',
        "requirements.txt": "\n".join([*pinned(libraries), "pytest>=9", ""]),
    }


def lesson_files(lesson: Lesson) -> dict[str, str]:
    """The names hold the slug, so that several lessons can share a folder."""
    slug, files = lesson.slug, {}
    if project := sorted(source_file(f"lessons/{slug}/project").glob("*.py")):
        files = {"README.md": _steps(lesson)} | {
            path.name: path.read_text(encoding="utf-8") for path in project
        }
        files |= _order_tools(Bundle(f"lessons/{slug}/example.py", "main").packages)
    if has_takeaway(slug):
        files[takeaway_name(slug)] = takeaway_script(slug)
    if lesson.exercise:
        files[f"{slug}-exercise.py"] = _with_task(lesson.exercise, lesson.language)
    return files


def _steps(lesson: Lesson) -> str:
    """The lesson's text from its first heading on, with the hints folded."""

    def written(block: Block) -> str:
        if block.kind == "code":
            return f"```python\n{listing(full_path(block.names[0], lesson.slug), *block.names[1:])}\n```"
        if block.kind == "paste":
            return f"```python\n{whole_loop(lesson.slug, block.names[0])}```"
        if block.kind == "aside":
            inside = "\n\n".join(map(written, block.inside))
            return f"<details><summary>{block.text}</summary>\n\n{inside}\n\n</details>"
        return block.text

    # A text that leads into a run makes no sense without it.
    pairs = zip(lesson.blocks, [*lesson.blocks[1:], Block("text")], strict=True)
    text = "\n\n".join(
        filter(None, (written(block) for block, following in pairs if following.kind != "run"))
    )
    first_heading = text.find("\n## ")
    return f"# {lesson.title}\n{text[first_heading:]}\n"


def _with_task(exercise: Exercise, language: Language) -> str:
    check = say("new.check_it", language, slug=exercise.slug)
    about = [exercise.title[language], exercise.task[language].strip(), check]
    comment = "\n".join(f"# {line}".rstrip() for line in "\n\n".join(about).splitlines())
    return f"{comment}\n\n{exercise.starter}"
