"""An instructor's own folder, through the commands. Each runs in a process, since a course stays added."""

import os
import subprocess
import sys

import pytest

from tests.support.browser import ROOT
from tests.support.courses import TOOL, write_course

# Each spoils a lesson of its own: the file and line, what is replaced, and what the message must say.
FAULTS = [
    ("lesson.yaml:3", "minutes:", "minuets:", "minuets is not known here. Did you mean minutes?"),
    ("lesson.yaml:9", "right: true", "rigth: true", "Did you mean right?"),
    ("lesson.yaml:9", "right: true", "correct: true", "Use one of: text, why, right."),
    ("scenarios.yaml:6", "arguments:", "args:", "Use one of: name, arguments"),
    ("lesson.yaml:5", ", right: true", "", "exactly one choice"),
    ("lesson.yaml:9", "right: true", "right: correct", "must be true or false"),
    ("lesson.yaml:1", "title: Stock", "title: [Stock", "brackets are closed"),
    ("lesson.yaml:1", "title: Stock", 'title: "Stock', "brackets are closed"),
    ("lesson.yaml:1", "title: Stock", "title:", "title has no value"),
    ("lesson.yaml:1", "title: Stock", "title: !Stock now", "in quotes"),
    ("lesson.yaml:1", "title: Stock", "title: Sto\bck", "control character"),
    ("lesson.yaml:3", "minutes: 5", "minutes: 5 min", "minutes must be a number"),
    ("lesson.yaml:3", "minutes: 5", "minutes:5", "space after each key's colon"),
    ("lesson.yaml:4", "minutes: 5", "minutes: 5\nminutes: 6", "minutes is given twice"),
    ("lesson.yaml:2", "part: Our warehouse", "part: [1]", "part must be"),
    ("lesson.yaml:6", "    ask:", "    id: other\n    ask:", "no key questions.who.id"),
    ("lesson.yaml:6", "    ask:", "\task:", "Indent with plain spaces"),
    ("lesson.yaml:1", "title: Stock", "title:\xa0Stock", "no-break or wide space"),
    ("lesson.yaml:3", "minutes:", "\xa0minutes:", "no-break or wide space"),
    ("lesson.yaml:6", "Who counts?", "Think: who counts?", "in quotes if it holds a colon"),
    ("lesson.yaml:6", "Who counts?", "`count_stock` runs where?", "begins with a sign"),
    ("lesson.yaml:6", "Who counts?", "누가 #12 주문을 세나요?", "“누가 #12 주문을 세나요?” would be cut"),
    ("lesson.yaml:8", "It only asks.", "No, it asks", "“it asks” is cut off. Put the whole text in straight"),
    ("lesson.yaml:8", ", why: It only asks.", "", "questions.who.choices.model lacks the key why"),
    ("lesson.yaml:8", "{text: The model, why: It only asks.}", "Model", "key: value"),
    ("lesson.yaml:8", "model:", "the model:", "letters, digits and hyphens"),
    ("lesson.yaml:3", "minutes: 5", "minutes: " + "[" * 100 + "]" * 100, "50 levels deep"),
    ("lesson.yaml:3", "minutes: 5", "minutes: &again [*again]", "50 levels deep"),
    ("scenarios.yaml:1", "{slug}-run:", "order-status:", "order-status is taken by Toolcall Lab"),
    ("scenarios.yaml:5", "replies:", "replys:", "Did you mean replies?"),
    ("scenarios.yaml:7", "- text:", "- txt:", "Did you mean text?"),
    ("scenarios.yaml:7", '"We have {results}."', "{results}", "in quotes"),
    ("scenarios.yaml:7", "{results}", "{result}", "Did you mean {results}?"),
    ("scenarios.yaml:4", "[count_stock]", "[count_stok]", "Did you mean count_stock?"),
    ("scenarios.yaml:4", "[count_stock]", "count_stock", "tools must be a list"),
    ("scenarios.yaml:4", "[count_stock]", "[example.LIMIT]", "Write @tool above it"),
    ("scenarios.yaml:6", "name: count_stock", "name: count_stok", "Did you mean count_stock?"),
    ("scenarios.yaml:6", "name: count_stock", "name: get_weather", "Choose from: count_stock"),
    ("scenarios.yaml:6", "{item:", "{itme:", "Did you mean item?"),
    ("scenarios.yaml:6", "{item: lamp}", "{}", "do not fit count_stock: item"),
    ("scenarios.yaml:6", "arguments:", "argument:", "Did you mean arguments?"),
    ("scenarios.yaml:8", "{ending:", "{endng:", "Did you mean ending?"),
    ("scenarios.yaml:4", "  tools:", "  descriptions: {count_stok: Counts.}\n  tools:", "count_stock?"),
    ("scenarios.yaml:4", "  tools:", "  pause_before: [tool]\n  tools:", "Did you mean tools?"),
    ("scenarios.yaml:4", "  tools:", "  budget: {calls: 2}\n  tools:", "Choose from: model_calls"),
    ("scenarios.yaml:4", "  tools:", "  budget: {seconds: 0}\n  tools:", "seconds: Input should be greater"),
    ("scenarios.yaml:4", "  tools:", "  loop: example.Missing\n  tools:", "example.Missing is not known"),
    ("scenarios.yaml:4", "  tools:", "  recorded: true\n  tools:", "recorded"),
    ("scenarios.yaml:4", "  tools:", "  then: [{question: And}]\n  tools:", "needs at least one entry"),
    ("scenarios.yaml:7", "- text:", "- status: 99\n      text:", "status should be from 200 to 599"),
    ("scenarios.yaml:8", "[7 of lamp]", "[8 of lamp]", "answer_has expects ['8 of lamp']"),
    ("scenarios.yaml:8", "[7 of lamp]", "7 of lamp", "expect.answer_has must be a list"),
    ("exercise/exercise.yaml:1", "title: Double", "title: [Double]", "title must be one text"),
    ("exercise/cases.yaml:1", "double(2)", "{en: double(2)}", "two.run must be one text"),
    ("exercise/cases.yaml:1", "double(2)", "double(2", "run must be Python"),
    ("exercise/cases.yaml:1", "advice:", "advise:", "Did you mean advice?"),
    ("exercise/cases.yaml:1", "'4'", '"42 units"', """expect: '"42 units"'"""),
    ("exercise/cases.yaml:1", "'4'", "ORD-1002", """expect: '"ORD-1002"'"""),
    ("exercise/solution.py", "2 * n", "3 * n", "does not pass"),
    ("exercise/solution.py:2", "2 * n", "2 *", "SyntaxError"),
    ("en.md:4", "::: run", "::: rnu", "Did you mean run?"),
    ("en.md:3", "::: predict who", "::: \n::: predict who", "none is open"),
    ("en.md:5", "::: schema", "::: end\n::: schema", "none is open"),
    ("en.md:9", "::: exercise", "::: exercise\n::: aside More\nText.", "never closed"),
    ("en.md:6", "::: schema", "::: aside More\n::: schema", "Close the aside of line 5"),
    ("en.md:5", "::: schema", "```python\n::: schema", "Add a line ```"),
    ("en.md:6", "::: call", "::: run {slug}-run\n::: call", "Line 4 already has this block"),
    ("en.md:6", "item=desk", "itme=desk", "Did you mean item?"),
    ("en.md:6", "item=desk", "item=desk lamp", 'item="desk lamp"'),
    ("en.md:6", "call count_stock", "call count_stok", "Did you mean count_stock?"),
    ("en.md:5", "schema count_stock", "ask count_stok", "Did you mean count_stock?"),
    ("en.md:7", "LIMIT", "nothing", "nothing is not known here. Choose from: LIMIT"),
    ("en.md:7", "example.py", "stock.py", "Did you mean tools/stock.py?"),
    ("en.md:8", "::: exercise", "::: exercise Try it now", "Text goes on a line of its own"),
    ("example.py:3", "LIMIT = 3", "LIMIT = 1 / 0", "ZeroDivisionError"),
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
        file = write_course(root, slug := f"spoilt-{number}") / name.partition(":")[0]
        file.write_text(file.read_text().replace(old.replace("{slug}", slug), new.replace("{slug}", slug)))
    write_course(root, "limits")
    (write_course(root, "no-text") / "en.md").unlink()
    (write_course(root, "unasked") / "en.md").write_text("::: exercise")
    (file := write_course(root, "misnamed") / "scenarios.yaml").rename(file.with_suffix(".yml"))
    (write_course(root, "korean") / "KR.md.txt").write_text("Text")
    meant = write_course(root, "meant") / "scenarios.yaml"
    meant.write_text(
        meant.read_text()
        .replace("{item:", "{itme:")
        .replace("answer_has: [7 of lamp]", "outcomes: [invalid_arguments]")
    )
    (root / "tools" / "swapped.py").write_text(TOOL.replace("@safe\n@tool", "@tool\n@safe"))
    (root / "tools" / "broken.py").write_text("import missing_library")
    return root


def test_doctor_names_the_file_the_line_and_the_cause_of_each_fault(spoilt):
    done = lab("doctor", "--course", spoilt)
    wanted = [(f"spoilt-{number}/{name}: ", cause) for number, (name, _, _, cause) in enumerate(FAULTS)]
    wanted += [
        ("lessons/limits", "exists already"),
        ("no-text/en.md", "This file is missing"),
        ("unasked/lesson.yaml:5", "Add a line ::: check who to en.md"),
        ("misnamed/scenarios.yaml", "If scenarios.yml is meant, rename it"),
        ("korean/ko.md", "If KR.md.txt is meant"),
        ("swapped.py:7", "Write @safe above @tool"),
        ("✓", "meant-run"),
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
