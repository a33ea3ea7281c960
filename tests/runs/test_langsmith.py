import json
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx2
import pytest
from langchain.agents import create_agent
from langchain_core.tools import tool
from langchain_core.tracers.langchain import wait_for_all_tracers
from langchain_openai import ChatOpenAI
from langsmith.utils import get_env_var

from tests.support.langsmith_server import LangSmithServer
from toolcall_lab.runs.langsmith import PERSONAL_RULES, SECRET_RULES, mask, tracing
from toolcall_lab.settings.langsmith import LangSmithExport

EMAIL, PHONE, CARD, KEY = "mina@example.com", "010-1234-5678", "4111 1111 1111 1111", "sk-or-v1-" + "ab12" * 8
PRIVATE = f"{EMAIL} {PHONE} {CARD} {KEY}"


@tool
def find_customer(note: str) -> str:
    """Find a customer's record."""
    if "fail" in note:
        raise ValueError(f"No record for {note}")
    return f"Found {note}"


def scripted_reply(request):
    last = json.loads(request.content)["messages"][-1]
    function = {"name": "find_customer", "arguments": json.dumps({"note": last["content"]})}
    call = {"index": 0, "id": "call_1", "type": "function", "function": function}
    delta = {"content": last["content"]} if last["role"] == "tool" else {"tool_calls": [call]}
    chunk = {"choices": [{"index": 0, "delta": {"role": "assistant", **delta}, "finish_reason": "stop"}]}
    text = f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n"
    return httpx2.Response(200, text=text, headers={"Content-Type": "text/event-stream"})


def run_graph(question):
    model = ChatOpenAI(
        model="scripted",
        base_url="http://127.0.0.1/v1",
        api_key="key-of-the-model",
        default_headers={"X-Team": "header-of-the-model"},
        http_client=httpx2.Client(transport=httpx2.MockTransport(scripted_reply)),
    )
    graph = create_agent(model, [find_customer], system_prompt="You work for a shop.")
    modes = ["messages", "tools", "updates"]
    return list(graph.stream({"messages": [("user", question)]}, stream_mode=modes, version="v2"))


@pytest.fixture
def server():
    with LangSmithServer() as server:
        yield server


@pytest.fixture
def ambient(monkeypatch):
    """A second server, which the environment tries hard to have every run sent to."""
    with LangSmithServer() as ambient:
        for name, value in {
            "LANGSMITH_TRACING": "true",
            "LANGCHAIN_TRACING_V2": "true",
            "LANGCHAIN_TRACING": "true",
            "LANGCHAIN_HANDLER": "langchain",
            "LANGSMITH_ENDPOINT": ambient.url,
            "LANGSMITH_RUNS_ENDPOINTS": json.dumps({ambient.url: "stray-key"}),
            "LANGSMITH_API_KEY": "stray-key",
            "LANGSMITH_PROJECT": "stray-project",
            "LANGSMITH_TRACING_SAMPLING_RATE": "0",
            "LANGSMITH_NOTE": "stray-note",
            "LANGCHAIN_REVISION_ID": "stray-revision",
        }.items():
            monkeypatch.setenv(name, value)
        get_env_var.cache_clear()
        yield ambient
    get_env_var.cache_clear()


def test_without_an_export_nothing_is_sent_from_any_thread(ambient):
    with tracing(None) as delivery, ThreadPoolExecutor() as pool:
        assert run_graph("hello")
        assert pool.submit(run_graph, "hello").result()
    wait_for_all_tracers()
    assert ambient.requests == []
    assert delivery.problem("en") is None


def test_an_exported_run_arrives_whole_masked_and_nowhere_else(server, ambient):
    with tracing(LangSmithExport("given-key", server.url, "course")) as delivery:
        events = run_graph(f"Kim Mina {PRIVATE}")
    assert delivery.problem("en") is None
    assert ambient.requests == []
    assert {headers["X-Api-Key"] for _, _, headers in server.requests} == {"given-key"}
    runs = list(server.runs.values())
    assert sorted(run["run_type"] for run in runs if run["run_type"] != "chain") == ["llm", "llm", "tool"]
    assert all(run["end_time"] and run["session_name"] == "course" for run in runs)
    assert "Found Kim Mina [EMAIL] [PHONE] [CARD] [KEY]" in server.text
    for kept_here in (EMAIL, PHONE, CARD, KEY, "stray-", "given-key", "of-the-model", "127.0.0.1"):
        assert kept_here not in server.text
    for said_to_leave in (
        "You work for a shop.",
        "Find a customer's record.",
        "scripted",
        "platform",
    ):
        assert said_to_leave in server.text
    assert PRIVATE in str(events)  # Masking changes the copy, not the run.


def test_a_run_that_raises_is_sent_with_its_error_masked(server):
    with pytest.raises(ValueError, match=EMAIL), tracing(LangSmithExport("k", server.url)):
        run_graph(f"fail {PRIVATE}")
    assert any("No record for fail [EMAIL]" in run.get("error", "") for run in server.runs.values())
    assert not any(private in server.text for private in (EMAIL, PHONE, CARD, KEY))


def test_with_masking_off_only_keys_are_hidden(server):
    with tracing(LangSmithExport("k", server.url, mask=False)):
        run_graph(PRIVATE)
    assert f"{EMAIL} {PHONE} {CARD}" in server.text
    assert KEY not in server.text


def test_a_neighbours_run_at_the_same_time_stays_private(server):
    both_inside = threading.Barrier(2)

    def run(export, question):
        with tracing(export):
            both_inside.wait(30)
            run_graph(question)
            both_inside.wait(30)

    with ThreadPoolExecutor() as pool:
        list(pool.map(run, [LangSmithExport("k", server.url), None], ["my question", "their question"]))
    assert "my question" in server.text
    assert "their question" not in server.text


@pytest.mark.parametrize(("status", "words"), [(401, "refused"), (403, "refused"), (500, "not confirm")])
def test_a_failed_delivery_is_reported_and_the_run_is_unharmed(server, caplog, status, words):
    server.status = status
    with tracing(LangSmithExport("a-long-langsmith-key", server.url)) as delivery:
        assert run_graph("hello")
    assert words in delivery.problem("en")
    assert delivery.problem("ko")
    assert "a-long-langsmith-key" not in caplog.text


def test_the_key_does_not_follow_a_redirect(server):
    with LangSmithServer() as elsewhere:
        server.status, server.location = 307, f"{elsewhere.url}/runs/multipart"
        with tracing(LangSmithExport("k", server.url)) as delivery:
            run_graph("hello")
        assert elsewhere.requests == []
    assert delivery.problem("en")


@pytest.mark.parametrize(
    ("value", "masked"),
    [
        ("연락처 010-1234-5678로, mina@example.co.kr입니다", "연락처 [PHONE]로, [EMAIL]입니다"),
        ("01012345678, 02-123-4567, +82 10-1234-5678", "[PHONE], [PHONE], [PHONE]"),
        ("(415) 555-0132 or 415.555.0132 or +1 (415) 555-0132", "[PHONE] or [PHONE] or [PHONE]"),
        ("4111-1111-1111-1111, 3782 822463 10005", "[CARD], [CARD]"),
        ({EMAIL: [4111111111111111, 3, True]}, {"[EMAIL]": ["[CARD]", 3, True]}),
        (json.loads("[" * 30 + f'"{EMAIL}"' + "]" * 30), json.loads("[" * 30 + '"[EMAIL]"' + "]" * 30)),
        (f"010 1234 5678 {CARD}", "[PHONE] [CARD]"),
        ({"api_key": "plain", "total_tokens": 7}, {"api_key": "[KEY]", "total_tokens": 7}),
        (f"Bearer {'x' * 20} AIza{'x' * 35} eyJ{'x' * 9}.{'x' * 20}", "Bearer [KEY] [KEY] [KEY]"),
        (f"Use AQ.Ab8{'x_-' * 15}z.", "Use [KEY]."),
        ("postgresql://me:hunter2@db/shop", "postgresql://me:[KEY]@db/shop"),
        ("-----BEGIN RSA PRIVATE KEY-----\nabc\n-----END RSA PRIVATE KEY----- ok", "[KEY] ok"),
        (f'File "{Path.home() / "tool.py"}"', f'File "{Path("~", "tool.py")}"'),
        ("password=hunter2222", "password=[KEY]"),
    ],
)
def test_masking_finds_each_kind(value, masked):
    assert mask(value, SECRET_RULES + PERSONAL_RULES) == masked


@pytest.mark.parametrize(
    "text",
    [
        "ORD-1002",
        "2026-03-14 09:30:00",
        "0.3333333333333333",
        "1,250,000",
        "12345678-1234-4234-9234-123456789012",
    ],
)
def test_masking_leaves_ordinary_values(text):
    assert mask(text, SECRET_RULES + PERSONAL_RULES) == text


def test_a_known_secret_stays_here_whatever_its_shape(server, monkeypatch):
    monkeypatch.setenv("SHOP_PASSWORD", 'Zq7X"w2\\Vt9R')
    with tracing(LangSmithExport("k", server.url, mask=False)):
        run_graph(r'Zq7X"w2\Vt9R or Zq7X\"w2\\Vt9R')
    assert "[key] or [key]" in server.text
    assert "Vt9R" not in server.text
