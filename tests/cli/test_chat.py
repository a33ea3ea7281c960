import io
import signal
import threading

import pytest

from tests.support.model_server import HANG, MODEL, ModelServer, Reply, chunk, reply_to, stand_in
from toolcall_lab.cli.main import main
from toolcall_lab.runs.chat import chat_spec
from toolcall_lab.runs.chat_settings import ChatSettings
from toolcall_lab.settings.endpoint import Endpoint
from toolcall_lab.sources.scripted import played_source

LOOPS = ["manual", "prebuilt"]


@pytest.fixture(autouse=True)
def away_from_any_env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def chat(monkeypatch, capsys):
    """Types the lines, and returns the status, the output and the bodies that the server got."""

    def type_lines(lines, *words, handler=stand_in):
        typed = "\n".join(lines).encode(errors="surrogateescape")
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed), encoding="utf-8"))
        with ModelServer(handler) as server:
            status = main(["chat", "--base-url", server.url, "--model", MODEL, *words])
        return status, "".join(capsys.readouterr()), [request.body for request in server.requests]

    return type_lines


def questions(body):
    return [message["content"] for message in body["messages"] if message["role"] == "user"]


def just_answer(body):
    return reply_to(body, "Fine.")


@pytest.mark.parametrize("loop", LOOPS)
@pytest.mark.parametrize(("flags", "sent"), [([], ["One", "Two"]), (["--no-memory"], ["Two"])])
def test_memory_decides_what_the_second_question_is_sent_with(chat, loop, flags, sent):
    status, output, bodies = chat(["One", "", "Two", "/exit", "Never"], "--loop", loop, *flags)
    assert (status, len(bodies), questions(bodies[-1])) == (0, 4, sent)
    assert output.count("Ended: answered") == 2 and f"· {loop}" in output
    assert "search_web" not in str(bodies[0]["tools"])


@pytest.mark.parametrize("loop", LOOPS)
def test_a_conversation_has_one_ledger_and_no_write_runs_unapproved(chat, loop):
    lines = ["Book", "y", "Book", "n", "Book", "y", "/new", "Book", "y", "Book, and leave"]
    status, output, bodies = chat(lines, "--tools", "book_room", "--loop", loop)
    results = [body["messages"][-1]["content"] for body in bodies if body["messages"][-1]["role"] == "tool"]
    assert [text[7:13] for text in results if text.startswith("Booked")] == ["BK-001", "BK-002", "BK-001"]
    assert (status, len(results), questions(bodies[-1])) == (0, 4, ["Book", "Book, and leave"])
    assert "Ended: paused" in output


@pytest.mark.parametrize("loop", LOOPS)
def test_with_no_tools_the_request_has_no_tools_field(chat, loop):
    _, output, [body] = chat(["Hello"], "--tools", "", "--loop", loop)
    assert "tools" not in body and "I have no tools." in output


def test_a_bad_line_costs_nothing(chat, monkeypatch):
    monkeypatch.setattr("toolcall_lab.cli.chat.MAX_QUESTIONS", 2)
    lines = ["caf\udce9", "x" * 4001, "Two", "Three", "/new", "Four"]
    _, output, bodies = chat(lines, handler=just_answer)
    assert [questions(body) for body in bodies] == [["caf\ufffd"], ["caf\ufffd", "Two"], ["Four"]]
    assert "4000 characters" in output and "this one is full" in output


def test_ctrl_c_stops_the_run_and_the_chat_goes_on(chat):
    def interrupt():
        yield chunk({"content": "Let me"})
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        yield HANG

    def handler(body):
        return Reply(interrupt()) if questions(body)[-1] == "Slow" else just_answer(body)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        status, output, bodies = chat(["One", "Slow", "Two"], handler=handler)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert (status, questions(bodies[-1])) == (0, ["One", "Two"])
    assert "Ended: cancelled" in output


def test_ctrl_c_at_the_prompt_leaves(chat, monkeypatch):
    def interrupted():
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupted)
    assert chat([])[0] == 130


@pytest.mark.parametrize(("words", "advice"), [([], "--local"), (["--tools", "wether"], "get_weather")])
def test_what_is_missing_is_explained(capsys, words, advice):
    assert main(["chat", *words]) == 2
    assert advice in capsys.readouterr().err


def test_offline_settings_reach_no_network_and_limits_stay_in_bounds():
    settings = ChatSettings(
        weather="live",
        web_search=True,
        embeddings=Endpoint("http://127.0.0.1:9/v1", "embedder"),
        limits={"model_calls": 999, "seconds": -1},
    )
    spec = chat_spec("Hello", played_source(), "en", settings.offline(), None)
    context = spec.configurable["tool_context"]
    assert (context.weather, context.embeddings) == ("sample", None)
    assert "search_web" not in [tool.name for tool in spec.tools]
    assert (spec.budget.model_calls, spec.budget.seconds) == (20, 1)
