"""An instructor's own folder, through the commands. Each runs in a process, since a course stays added."""

import os
import subprocess
import sys

import pytest

from tests.support.browser import ROOT
from tests.support.courses import write_course

# Each of these spoils a lesson of its own: the file, what is replaced in it, and what the message must say.
FAULTS = [
    ("lesson.yaml", "minutes:", "minuets:", "no key minuets (minutes?)"),
    ("lesson.yaml", "right: true", "rigth: true", "choices.code.rigth (right?)"),
    ("lesson.yaml", ", right: true", "", "exactly one choice"),
    ("lesson.yaml", "title: Stock", "title: [Stock", "not valid YAML"),
    ("lesson.yaml", "minutes: 5", "minutes: five", "minutes: Input should be a valid integer"),
    ("lesson.yaml", "minutes: 5", "minutes: 5\nminutes: 6", "Line 4 repeats the name minutes"),
    ("scenarios.yaml", "{slug}-run:", "order-status:", "order-status is taken by Toolcall Lab"),
    ("scenarios.yaml", "replies:", "replys:", "replys (replies?)"),
    ("scenarios.yaml", "- text:", "- txt:", "replies.1.txt (text?)"),
    ("scenarios.yaml", "[count_stock]", "[count_stok]", "count_stok is not known here (count_stock?)"),
    ("scenarios.yaml", "{ending:", "{endng:", "expect.endng (ending?)"),
    ("scenarios.yaml", "  tools:", "  budget: {calls: 2}\n  tools:", "budget.calls"),
    ("scenarios.yaml", "  tools:", "  loop: example.Missing\n  tools:", "has no attribute 'Missing'"),
    ("scenarios.yaml", "[7 of lamp]", "[8 of lamp]", "answer_has expects ['8 of lamp']"),
    ("lesson.yaml", "part: Our warehouse", "part: [1]", "part: Input should be"),
    ("lesson.yaml", "    ask:", "    id: other\n    ask:", "no key questions.who.id"),
    ("lesson.yaml", "minutes: 5", "slug: other", "no key slug"),
    ("lesson.yaml", ", why: It only asks.", "", "questions.who.choices.model.why: Field required"),
    (
        "lesson.yaml",
        "{text: The model, why: It only asks.}",
        "Model",
        "model: Input should be a valid dictionary.",
    ),
    ("scenarios.yaml", "  tools:", "  recorded: true\n  tools:", "-run.recorded"),
    ("scenarios.yaml", "  tools:", "  then: [{question: And}]\n  tools:", "then.0 needs at least one entry"),
    (
        "scenarios.yaml",
        "  tools:",
        "  budget: {seconds: 0}\n  tools:",
        "budget.seconds: Input should be greater",
    ),
    ("scenarios.yaml", "- text:", "- status: 99\n      text:", "replies.1: status should be from 200 to 599"),
    ("scenarios.yaml", "arguments:", "argument:", "calls.0.argument (arguments?)"),
    ("scenarios.yaml", "[7 of lamp]", "7 of lamp", "expect.answer_has: Input should be a valid list"),
    ("exercise/exercise.yaml", "title: Double", "title: [Double]", "title: Input should be a valid string"),
    ("exercise/cases.yaml", "double(2)", "{en: double(2)}", "two.run: Input should be a valid string"),
    ("exercise/cases.yaml", "advice:", "advise:", "two.advise (advice?)"),
    ("en.md", "::: run", "::: rnu", "rnu is not known here (run?)"),
    ("en.md", "::: predict who", "", "question who must stand once"),
    ("en.md", "::: call", "::: run {slug}-run\n::: call", "must stand once, not 2"),
    ("en.md", "::: schema count_stock", "::: code example.py nothing", "does not define nothing"),
    ("example.py", "LIMIT = 3", "LIMIT = 1 / 0", "ZeroDivisionError"),
    ("exercise/cases.yaml", "double(2)", "double(2", "SyntaxError"),
    ("exercise/solution.py", "2 * n", "3 * n", "does not pass"),
]


def lab(*words):
    command = [sys.executable, "-m", "toolcall_lab", *map(str, words)]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(ROOT)}, capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    return done


def test_a_sound_course_passes_however_it_was_saved(tmp_path):
    write_course(tmp_path, "stock")
    for path in [path for path in tmp_path.rglob("*") if path.is_file()]:
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    done = lab("doctor", "--course", tmp_path)
    assert (done.returncode, done.stdout.count("✓")) == (0, 2), done.stdout


@pytest.fixture(scope="module")
def spoilt(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    write_course(root, "stock")
    for number, (name, old, new, _) in enumerate(FAULTS):
        file = write_course(root, slug := f"spoilt-{number}") / name
        file.write_text(file.read_text().replace(old.replace("{slug}", slug), new.replace("{slug}", slug)))
    write_course(root, "limits")
    (write_course(root, "no-text") / "en.md").unlink()
    (root / "tools" / "broken.py").write_text("import missing_library")
    return root


def test_doctor_names_the_file_and_the_cause_of_each_fault(spoilt):
    done = lab("doctor", "--course", spoilt)
    wanted = [(f"spoilt-{number}/{name}", cause) for number, (name, _, _, cause) in enumerate(FAULTS)]
    wanted += [
        ("lessons/limits", "exists already"),
        ("no-text/en.md", "No such file"),
        ("broken.py", "missing_library"),
    ]
    lines = done.stdout.replace("\\", "/").splitlines()
    assert [pair for pair in wanted if not any(all(part in line for part in pair) for line in lines)] == [], (
        done.stdout
    )
    assert done.returncode == 1 and "✓ stock-run" in done.stdout


def test_the_rest_of_the_course_works(spoilt):
    done = lab("ask", "--course", spoilt, "--scenario", "stock-run")
    assert done.returncode == 0 and "7 of lamp" in done.stdout
    assert "Left out of the course" in done.stderr


def test_a_folder_with_no_lesson_is_refused(tmp_path):
    done = lab("doctor", "--course", tmp_path / "missing")
    assert done.returncode == 2 and "lesson.yaml" in done.stderr
