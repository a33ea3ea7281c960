from pathlib import Path

import pytest

from toolcall_lab.exercises import real_python
from toolcall_lab.exercises.grading import grade
from toolcall_lab.exercises.loading import load_exercise
from toolcall_lab.paths import LESSONS
from toolcall_lab.text import LANGUAGES, catalog, read_yaml

SLUGS = sorted(folder.parent.name for folder in LESSONS.glob("*/exercise"))
MISTAKES = sorted(LESSONS.glob("*/exercise/mistakes/*.py"))
EVERY_ATTEMPT = sorted(path for path in LESSONS.glob("*/exercise/**/*.py") if path.stem != "fixtures")
STYLES = read_yaml(Path(__file__).with_name("styles.yaml"))


def read(slug, name):
    return (LESSONS / slug / "exercise" / name).read_text(encoding="utf-8")


def is_korean(text):
    return any("가" <= letter <= "힣" for letter in text)


def test_the_course_has_its_exercises():
    assert len(SLUGS) >= 10
    assert {path.parents[2].name for path in MISTAKES} == set(SLUGS)
    assert load_exercise("why-tools") is None


@pytest.mark.parametrize("slug", SLUGS)
def test_the_starter_fails(slug):
    verdict = grade(load_exercise(slug), read(slug, "starter.py"), "en")
    assert verdict.kind == "wrong" or verdict.cause == "no_docstring"


@pytest.mark.parametrize("name", ["solution.py", "alternative.py"])
@pytest.mark.parametrize("slug", SLUGS)
def test_differently_written_solutions_pass(slug, name):
    verdict = grade(load_exercise(slug), read(slug, name), "en")
    assert verdict.passed, verdict


@pytest.mark.parametrize("path", MISTAKES, ids=lambda path: f"{path.parents[2].name}/{path.stem}")
def test_a_known_mistake_gets_the_feedback_that_it_is_named_after(path):
    verdict = grade(load_exercise(path.parents[2].name), path.read_text(encoding="utf-8"), "ko")
    assert verdict.cause == path.stem, verdict
    assert verdict.judged
    assert is_korean(verdict.advice or verdict.happened)


@pytest.mark.parametrize("path", EVERY_ATTEMPT, ids=lambda path: str(path.relative_to(LESSONS)))
def test_the_two_graders_agree(path):
    exercise, code = load_exercise(path.relative_to(LESSONS).parts[0]), path.read_text(encoding="utf-8")
    ours, real = (grader(exercise, code, "en") for grader in (grade, real_python.grade))
    assert (ours.kind, ours.cause) == (real.kind, real.cause), (ours, real)


@pytest.mark.parametrize("grader", [grade, real_python.grade], ids=["sandbox", "real"])
@pytest.mark.parametrize(("slug", "style"), [(slug, style) for slug in STYLES for style in STYLES[slug]])
@pytest.mark.filterwarnings("ignore:A long run")  # One of the solutions warns.
def test_ordinary_python_passes(slug, style, grader):
    verdict = grader(load_exercise(slug), STYLES[slug][style], "en")
    assert verdict.passed, verdict.happened


@pytest.mark.parametrize(
    "start",
    ["def f(reply: AIMesage): pass", "from langchain_core.messages import AIMesage", "raise KeyError(1, 2)"],
)
def test_what_python_refuses_the_sandbox_refuses(start):
    exercise = load_exercise("limits")
    kinds = [
        grader(exercise, f"{start}\n{exercise.solution}", "en").kind for grader in (grade, real_python.grade)
    ]
    assert kinds == ["error", "error"]


@pytest.mark.parametrize("slug", SLUGS)
def test_an_exercise_is_complete_in_both_languages_and_fits_its_column(slug):
    exercise = load_exercise(slug)
    cases = [words for case in exercise.cases for words in (case.title, case.advice)]
    for words in [exercise.title, exercise.task, *exercise.hints, *cases]:
        assert words["en"] and not is_korean(words["en"])
        assert is_korean(words["ko"])
    assert len({case.advice["en"] for case in exercise.cases}) == len(exercise.cases)
    shown = "\n".join([exercise.starter, exercise.solution, *(case.run for case in exercise.cases)])
    assert max(map(len, shown.splitlines())) <= 60


def test_every_phrase_has_both_languages():
    for phrase in catalog("exercise").values():
        assert set(phrase) == set(LANGUAGES)


def test_a_failure_names_the_case_what_was_expected_and_what_happened():
    code = "def ending(messages, max_replies):\n    print('seen', len(messages))\n    return 'done'"
    verdict = grade(load_exercise("limits"), code, "en")
    assert (verdict.case, verdict.expected, verdict.happened) == (
        "An answer ends the run",
        '"answered"',
        "'done'",
    )
    assert verdict.printed == "seen 2\n"


def test_a_learners_own_names_survive_the_fixtures():
    exercise = load_exercise("limits")
    code = exercise.solution.replace('"answered"', "answer") + "\nanswer = 'answered'\n"
    assert grade(exercise, code, "en").passed
