import io
import json
import re
import signal
import subprocess
import sys
import threading

import pytest

from tests.support.langsmith_server import LangSmithServer
from tests.support.model_server import HANG, MODEL, ModelServer, Reply, chunk
from tests.support.runs import first, part, stream
from toolcall_lab.cli.main import main

LOOPS = ["manual", "prebuilt"]


@pytest.fixture(autouse=True)
def away_from_any_env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def ask_json(capsys, *words):
    status = main(["ask", "--json", *words])
    return status, json.loads(capsys.readouterr().out)


def on(server):
    return ["Help.", "--base-url", server.url, "--model", MODEL]


@pytest.mark.parametrize("loop", LOOPS)
@pytest.mark.parametrize("flags", [[], ["--no-stream"]])
def test_the_summary_of_a_live_run(capsys, loop, flags):
    with ModelServer() as server:
        status, summary = ask_json(capsys, *on(server), "--loop", loop, *flags)
    (call,) = summary["replies"][0]["calls"]
    assert (status, summary["ending"], summary["error"], summary["source"]) == (0, "answered", None, "live")
    assert [reply["finish_reason"] for reply in summary["replies"]] == ["tool_calls", "stop"]
    assert (call["arguments"], call["executed"], call["outcome"]) == ({"order_id": "ORD-1002"}, True, "ok")
    assert call["result"] == server.requests[1].body["messages"][-1]["content"]
    assert server.requests[0].body["stream"] == (not flags)


@pytest.mark.parametrize(
    ("words", "ending"),
    [
        (["--scenario", "endless-loop"], "limit"),
        (["--scenario", "refusal"], "refused"),
        (["--scenario", "rate-limited"], "model_error"),
        (["--scenario", "duplicate-write"], "paused"),
        (["A question with no model to answer it \udce9"], "model_error"),
    ],
)
def test_one_object_is_printed_whatever_the_ending(capsys, words, ending):
    status, summary = ask_json(capsys, *words)
    assert (status, summary["ending"], summary["answer"]) == (1, ending, None)


@pytest.mark.parametrize(
    ("finish", "text", "ending"), [("length", "It", "truncated"), ("stop", "", "no_answer")]
)
def test_a_reply_that_is_no_answer_fails_the_command(capsys, finish, text, ending):
    with ModelServer(lambda body: stream(chunk({"content": text}), finish=finish)) as server:
        status, summary = ask_json(capsys, *on(server))
    assert (status, summary["ending"], summary["answer"]) == (1, ending, None)


def test_ctrl_c_still_prints_the_summary(capsys):
    def interrupt(body):
        yield 0.2
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        yield HANG

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with ModelServer(lambda body: Reply(interrupt(body))) as server:
            status, summary = ask_json(capsys, *on(server))
            assert server.hung_up.wait(10)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert (status, summary["ending"]) == (1, "cancelled")


@pytest.mark.parametrize("words", [["--scenario", "nope"], ["--replay", "missing.json"], [" "]])
def test_a_mistake_gets_one_line_and_status_2(capsys, words):
    assert main(["ask", *words]) == 2
    output = capsys.readouterr()
    assert (output.out, output.err.count("\n")) == ("", 1)


def test_a_saved_run_is_replayed_without_its_server(capsys):
    with ModelServer() as server:
        _, original = ask_json(capsys, *on(server), "--save", "run.json")
    status, replayed = ask_json(capsys, "--replay", "run.json", "--loop", "prebuilt")
    assert (status, replayed["source"], replayed["model"]) == (0, "recorded", MODEL)
    assert replayed["replies"] == original["replies"]


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_model_cannot_steer_the_terminal_or_forge_a_line(capsys, flags):
    nasty = "\x1b]0;title\x07\x9b2J\r\u202e[red]\nEnded: forged"
    with ModelServer(
        first(stream(chunk({"content": nasty}), part(nasty, nasty, nasty), finish=nasty))
    ) as server:
        main(["ask", *on(server), *flags])
    output = capsys.readouterr().out
    assert "[red]" in output
    assert not re.search(r"[\x1b\x07\x9b\r\u202e]|^Ended: forged", output, re.MULTILINE)


@pytest.mark.parametrize("loop", LOOPS)
@pytest.mark.parametrize(
    ("typed", "bookings"),
    [
        ("", 0),
        ("\nno\n", 0),
        ("y\n", 1),
        ("y\nYES\n", 2),
        ('{"town": 3}\n{oops\nn\nn\n', 0),
        ('{"town": "Wando", "night": "2026-04-01"}\nn\n', 1),
    ],
)
def test_a_write_runs_only_when_the_person_says_so(capsys, monkeypatch, loop, typed, bookings):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    main(["ask", "--scenario", "duplicate-write", "--loop", loop])
    output = capsys.readouterr().out
    assert f"tools run {bookings}" in output
    assert len(set(re.findall(r"BK-\d+", output))) == bookings


@pytest.fixture
def langsmith(monkeypatch):
    with LangSmithServer() as server:
        monkeypatch.setenv("LANGSMITH_ENDPOINT", server.url)
        monkeypatch.setenv("LANGSMITH_API_KEY", "lsv2_test")
        monkeypatch.setenv("LANGSMITH_TRACING", "true")
        yield server


def test_only_the_run_that_asks_is_sent_to_langsmith(capsys, langsmith):
    assert main(["ask"]) == 0
    assert langsmith.requests == []
    assert main(["ask", "--langsmith"]) == 0
    assert main(["ask"]) == 0
    assert len([run for run in langsmith.runs.values() if not run.get("parent_run_id")]) == 1
    assert "LangSmith" not in capsys.readouterr().err


def test_a_failed_delivery_is_reported_and_does_not_fail_the_run(capsys, langsmith):
    langsmith.status = 401
    assert main(["ask", "--langsmith", "--json"]) == 0
    output = capsys.readouterr()
    assert json.loads(output.out)["ending"] == "answered"
    assert re.search("toolcall-lab: .*LangSmith", output.err)


def test_a_lessons_mcp_server_leaves_the_terminal_quiet():
    command = [sys.executable, "-m", "toolcall_lab", "ask", "--scenario", "three-couriers", "--json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (json.loads(done.stdout)["ending"], done.stderr) == ("answered", "")
