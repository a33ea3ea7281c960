"""The shipped scores, and what the docs and the lesson say of them, come from the shipped runs."""

import pytest

from toolcall_lab.analysis.findings import findings
from toolcall_lab.evaluation import report
from toolcall_lab.evaluation.archive import shipped_runs
from toolcall_lab.evaluation.cases import shipped_cases
from toolcall_lab.evaluation.job import Evaluation
from toolcall_lab.evaluation.scores import fraction, shipped_summary
from toolcall_lab.paths import APP_ROOT


@pytest.mark.parametrize("change", ["descriptions", "loop"])
def test_a_replay_gives_the_published_figures(change):
    evaluation = Evaluation(shipped_cases(), shipped_runs().variants(change), shipped_runs()).start()
    evaluation.wait()
    # A run that no longer replays would be scored as it was saved, and must be recorded again.
    assert {attempt.run.started.source for attempt in evaluation.attempts} == {"recorded"}
    first, second = report.summary(evaluation).values()
    assert first == shipped_summary()["precise"]
    assert second == shipped_summary()["vague" if change == "descriptions" else "precise"]
    if change == "descriptions":
        page = (APP_ROOT / "docs" / "evaluation.md").read_text(encoding="utf-8")
        for measure, score in first["scores"].items():
            assert f"| {fraction(score)} | {fraction(second['scores'][measure])} |" in page
        good, missed = (
            [bool(findings(each.run)) for each in evaluation.attempts if each.marks.overall is passed]
            for passed in (True, False)
        )
        assert f"raised {sum(good)} false alarms in the {len(good)} good runs" in page
        assert f"something in {sum(missed)} of the {len(missed)} misses" in page


def test_the_gap_is_as_small_as_the_lesson_says():
    precise, vague = (each["scores"]["overall"]["passed"] for each in shipped_summary().values())
    assert 0 <= precise - vague <= 2
