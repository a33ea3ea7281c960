"""`toolcall-lab eval`, and the job under it, against a loopback server."""

import csv
import io
import json
import time

import pytest

from tests.support.model_server import HANG, MODEL, ModelServer, Reply, error, reply_to, stand_in
from tests.support.scenario_runs import finish
from toolcall_lab.cli.main import main
from toolcall_lab.course.evaluation.archive import write_archive
from toolcall_lab.course.evaluation.cases import read_cases
from toolcall_lab.course.evaluation.job import Evaluation
from toolcall_lab.course.evaluation.report import shortfall
from toolcall_lab.course.evaluation.variants import pair
from toolcall_lab.course.scenarios import load_scenario
from toolcall_lab.models.endpoint import Endpoint
from toolcall_lab.models.live import live_source

QUESTIONS = """question,tools,answer_contains
Where is ORD-1002?,lookup_order_status,transit
=1+1;@SUM(A1),,
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "questions.csv").write_text(QUESTIONS)


@pytest.fixture
def evaluate(capsys):
    def run(*words, server=None):
        model = ["--base-url", server.url, "--model", MODEL] if server else []
        status = main(["eval", "questions.csv", "--json", *model, *words])
        printed = capsys.readouterr()
        return status, json.loads(printed.out) if printed.out else printed.err

    return run


def test_a_live_evaluation_is_saved_and_replays_to_the_same_scores(evaluate, tmp_path):
    with ModelServer() as server:
        status, live = evaluate("--save", "runs.zip", "--csv", "results.csv", server=server)
    assert (status, live["source"]) == (0, "live")
    assert live["variants"]["vague"]["scores"]["selection"] == {"passed": 1, "judged": 2}
    described = [request.body["tools"][0]["function"]["description"] for request in server.requests]
    assert described[0] != described[-1] == "Looks up a record."

    rows = list(csv.DictReader(io.StringIO((tmp_path / "results.csv").read_text(encoding="utf-8-sig"))))
    assert [row["overall"] for row in rows] == ["pass", "miss"] * 2
    assert (rows[1]["question"], rows[1]["arguments"]) == ("'=1+1;'@SUM(A1)", "not judged")
    assert rows[1]["findings"] == "invented_argument"

    assert evaluate("--replay", "runs.zip") == (0, live | {"source": "recorded"})


@pytest.mark.parametrize(
    ("option", "part"),
    [
        ("--other-model", lambda body: body["model"]),
        ("--other-prompt", lambda body: body["messages"][0]["content"]),
    ],
)
def test_the_second_variant_changes_what_is_sent(evaluate, option, part):
    with ModelServer() as server:
        assert evaluate(option, "other", server=server)[0] == 0
    assert [part(request.body) == "other" for request in server.requests] == [False] * 4 + [True] * 4


def test_a_refused_key_stops_at_once_and_scores_nothing(evaluate):
    with ModelServer(key="the-right-key") as server:
        status, result = evaluate(server=server)
    assert (status, len(server.requests), result["runs"]) == (1, 1, [])
    assert "key" in result["error"]


def test_one_server_error_is_left_out_and_three_in_a_row_stop(evaluate):
    def fails_on_the_sum(body):
        return error(500, "Oops") if "SUM" in body["messages"][1]["content"] else stand_in(body)

    with ModelServer(fails_on_the_sum) as server:
        status, result = evaluate(server=server)
    assert (status, result["variants"]["vague"]["scores"]["overall"]) == (1, {"passed": 1, "judged": 1})
    assert "Only 2 of 4" in result["error"]
    with ModelServer(lambda body: error(500, "Oops")) as server:
        evaluate(server=server)
    assert len(server.requests) == 3


def test_a_saved_script_is_never_scored(evaluate, tmp_path):
    run, _ = finish(load_scenario("order-status", "en"))
    (tmp_path / "script.zip").write_bytes(write_archive([run.log.since()]))
    status, message = evaluate("--replay", "script.zip")
    assert (status, "scripted" in message) == (2, True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--replay", "questions.csv"], "not a whole ZIP"),
        (["--csv", "questions.csv"], "already uses that file"),
        (["--save", "nowhere/runs.zip"], "folder that exists"),
        (["--other-prompt", "Be brief."], "Set up a real model"),
        (["--only", "ko"], "no question"),
    ],
)
def test_a_command_that_cannot_work_says_why(evaluate, words, cause):
    status, message = evaluate(*words)
    assert (status, cause in message) == (2, True)


def test_questions_outside_the_recording_are_not_scored_as_misses(evaluate):
    status, result = evaluate()
    assert (status, result["runs"]) == (1, [])
    assert "need a real model" in result["error"]


def started(server, questions, change="loop"):
    source = live_source(Endpoint(server.url, MODEL))
    return Evaluation(read_cases(questions.encode(), "en"), pair(change, source)).start()


def test_a_write_is_never_approved():
    def books(body):
        if body["messages"][-1]["role"] == "tool":
            return reply_to(body, "Not booked.")
        return reply_to(body, calls=[("book_room", {"town": "Namhae", "night": "2026-03-14"})])

    with ModelServer(books) as server:
        evaluation = started(server, "question,tools,answer_contains\nBook Namhae.,book_room,BK-001")
        assert evaluation.wait(60)
    for attempt in evaluation.attempts:
        assert (attempt.run.tools_run, attempt.run.calls[0].outcome) == (0, "rejected")
        assert vars(attempt.marks) == {
            "selection": True,
            "arguments": True,
            "execution": None,
            "answer": None,
        }
    assert len(evaluation.attempts) == 2


def test_cancel_hangs_up_and_keeps_what_was_scored():
    with ModelServer(
        lambda body: Reply([HANG]) if "SUM" in str(body["messages"]) else stand_in(body)
    ) as server:
        evaluation = started(server, QUESTIONS)
        while len(server.requests) < 3 and not evaluation.finished:
            time.sleep(0.01)
        evaluation.cancel()
        assert evaluation.wait(30)
        assert server.hung_up.wait(30)
    assert shortfall(evaluation, "en") == "Only 1 of 4 runs were scored. You cancelled the rest."
