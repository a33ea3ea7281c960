"""The files of a learner's own project, made from those that the lab runs."""

import re

from toolcall_lab.course.bundle import Bundle, pinned
from toolcall_lab.course.takeaway import takeaway_script
from toolcall_lab.exercises.loading import Exercise, load_exercise
from toolcall_lab.paths import DATA, source_file
from toolcall_lab.text import Language, say

TEMPLATES = "README.md", "agent.py", "test_agent.py"
LOOP_FILES = "approval", "arguments", "guards", "limits", "manual", "replies", "results", "threads"
LIBRARIES = {
    "jsonschema",
    "langchain_core",
    "langchain_openai",
    "langgraph",
    "openai",
    "pydantic",
    "referencing",
}


def starter_files() -> dict[str, str]:
    files = {name: (DATA / "starter" / name).read_text(encoding="utf-8") for name in TEMPLATES}
    for name in ("__init__", *LOOP_FILES):
        code = source_file(f"toolcall_lab/loops/{name}.py").read_text(encoding="utf-8")
        files[f"loops/{name}.py"] = re.sub(r"(?m)^from toolcall_lab\.", "from ", code)
    tools = Bundle("tools/pocket.py", "lookup_order_status", "cancel_order")
    return files | {
        "order_tools.py": f'"""What the model may ask for."""\n\n{tools.code}',
        "requirements.txt": "\n".join([*pinned(LIBRARIES), "pytest>=9", ""]),
    }


def lesson_files(slug: str, language: Language) -> dict[str, str]:
    """The names hold the slug, so that several lessons can share a folder."""
    files = {f"{slug}.py": takeaway_script(slug)}
    if exercise := load_exercise(slug):
        files[f"{slug}-exercise.py"] = _with_task(exercise, language)
    return files


def _with_task(exercise: Exercise, language: Language) -> str:
    about = [exercise.title[language], exercise.task[language].strip(), say("new.check_it", language)]
    comment = "\n".join(f"# {line}".rstrip() for line in "\n\n".join(about).splitlines())
    return f"{comment}\n\n{exercise.starter}"
