"""`toolcall-lab eval`, and the job under it, against a loopback server."""

import csv
import io
import json
import os
import subprocess
import sys
import threading
import time
from email.utils import formatdate
from itertools import count, pairwise

import pytest

from tests.support.model_server import HANG, MODEL, ModelServer, Reply, error, reply_to, stand_in
from toolcall_lab.cli.main import main
from toolcall_lab.course.claims import finish
from toolcall_lab.course.scenarios import load_scenario
from toolcall_lab.evaluation.archive import Archive, read_archive
from toolcall_lab.evaluation.cases import read_cases
from toolcall_lab.evaluation.job import Evaluation
from toolcall_lab.evaluation.report import shortfall
from toolcall_lab.evaluation.variants import pair
from toolcall_lab.paths import APP_ROOT, user_folder
from toolcall_lab.settings.endpoint import Endpoint
from toolcall_lab.sources.live import live_source

QUESTIONS = """question,tools,answer_contains
Where is ORD-1002?,lookup_order_status,transit
=1+1;@SUM(A1),,
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "questions.csv").write_text(QUESTIONS)
    (tmp_path / "notes.txt").write_text("Mine.")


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
    assert live["variants"]["vague"]["scores"]["selection"] == {"passed": 1, "judged": 2, "needs_look": 0}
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
    assert (status, result["variants"]["vague"]["scores"]["overall"]) == (
        1,
        {"passed": 1, "judged": 1, "needs_look": 0},
    )
    assert "Only 2 of 4" in result["error"]
    with ModelServer(lambda body: error(500, "Oops")) as server:
        evaluate("--fresh", server=server)
    assert len(server.requests) == 3


def test_a_saved_script_is_never_scored(evaluate, tmp_path):
    run, _ = finish(load_scenario("order-status", "en"))
    archive = Archive()
    archive.add({0: run.log.since()}, finished=True)
    (tmp_path / "script.zip").write_bytes(archive.content)
    status, message = evaluate("--replay", "script.zip")
    assert (status, "scripted" in message) == (2, True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--replay", "questions.csv"], "not a whole ZIP"),
        (["--csv", "questions.csv"], "already uses that file"),
        (["--csv", "notes.txt"], "not overwritten"),
        (["--save", "notes.txt"], "not overwritten"),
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
    return Evaluation(read_cases(questions.encode(), "q.csv", "en"), pair(change, source)).start()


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
        assert attempt.marks.stages == {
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


def passes(result):
    return [variant["scores"]["overall"]["passed"] for variant in result["variants"].values()]


def questions(tmp_path, how_many):
    rows = "".join(
        f"Where is ORD-1002? ({number}),lookup_order_status,transit\n" for number in range(how_many)
    )
    (tmp_path / "questions.csv").write_text(f"question,tools,answer_contains\n{rows}")


@pytest.mark.parametrize(
    "change", [["--compare", "loop"], ["--other-model", "m2"], ["--other-prompt", "Hi."]]
)
def test_each_variant_replays_its_own_replies(evaluate, change):
    turns = count()
    with ModelServer(
        lambda body: stand_in(body) if next(turns) < 4 else reply_to(body, "No idea.")
    ) as server:
        _, live = evaluate(*change, "--save", "runs.zip", server=server)
    assert passes(live) == [1, 0]
    for words in (change, []):
        assert evaluate("--replay", "runs.zip", *words) == (0, live | {"source": "recorded"})


def test_a_saved_run_still_counts_after_a_tool_has_changed(evaluate, monkeypatch):
    with ModelServer() as server:
        _, live = evaluate("--save", "runs.zip", server=server)
    monkeypatch.setattr("tools.lookup_order_status.read_table", lambda name: [])
    assert evaluate("--replay", "runs.zip") == (0, live | {"source": "recorded"})


def too_many(wait):
    return Reply(error(429, "Slow down").parts, 429, {"retry-after": wait})


@pytest.mark.parametrize("header", [lambda: "1", lambda: formatdate(time.time() + 2, usegmt=True)])
def test_a_rate_limit_is_waited_out(evaluate, header):
    times = []

    def limited(body):
        times.append(time.monotonic())
        return too_many(header()) if len(times) == 2 else stand_in(body)

    with ModelServer(limited) as server:
        status, result = evaluate(server=server)
    assert (status, passes(result), len(times)) == (0, [1, 1], 9)
    assert [later - earlier >= 1 for earlier, later in pairwise(times)][1]


@pytest.mark.parametrize("save", [[], ["--save", "runs.zip"]])
def test_a_long_wait_stops_the_evaluation_and_the_same_command_resumes_it(evaluate, save):
    turns = count()
    with ModelServer(lambda body: stand_in(body) if next(turns) < 6 else too_many("3600")) as server:
        status, result = evaluate(*save, server=server)
        assert (status, len(result["runs"]), len(server.requests)) == (1, 3, 7)
        server.handler = stand_in
        status, result = evaluate(*save, server=server)
        assert (status, passes(result), len(server.requests)) == (0, [1, 1], 9)
        evaluate(*save, server=server)  # A finished evaluation is never passed off as a new one.
        assert len(server.requests) == 17


@pytest.mark.parametrize("slots", [4, 1])
def test_runs_overlap_as_far_as_the_server_allows(evaluate, tmp_path, slots):
    questions(tmp_path, 9)
    free, together = threading.Semaphore(slots), threading.Barrier(slots)

    def crowded(body):
        if not free.acquire(blocking=False):
            return error(503, "Busy")
        if "(0)" not in str(body["messages"]):
            together.wait(30)
        time.sleep(0.01)
        free.release()
        return stand_in(body)

    with ModelServer(crowded) as server:
        status, result = evaluate(server=server)
    assert (status, passes(result)) == (0, [9, 9])
    assert [run["id"] for run in result["runs"]] == [f"line-{line}" for line in range(2, 11)] * 2


def command(server, *words, **options):
    model = ["--base-url", server.url, "--model", MODEL]
    line = [sys.executable, "-m", "toolcall_lab", "eval", "questions.csv", *model, *words]
    return subprocess.Popen(line, env=os.environ | {"PYTHONPATH": str(APP_ROOT)}, **options)


@pytest.mark.slow
def test_a_killed_evaluation_has_saved_every_finished_run():
    asked = threading.Event()

    def hangs(body):
        is_second = "Looks up a record." in str(body) and "SUM" in str(body)
        return asked.set() or Reply([HANG]) if is_second else stand_in(body)

    with ModelServer(hangs) as server, command(server) as process:
        assert asked.wait(120)
        process.kill()
    [path] = (user_folder() / "evaluations").glob("*.zip")
    assert len(read_archive(path).runs) == 3


@pytest.mark.slow
def test_a_closed_pipe_loses_no_file(tmp_path):
    with ModelServer() as server, command(server, "--csv", "out.csv", stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert process.returncode == 0
    assert len((tmp_path / "out.csv").read_text(encoding="utf-8").splitlines()) == 5
