"""What passes through the proxy, and what does not."""

import gzip
import json
import threading
from contextlib import ExitStack

import httpx2
import pytest

from tests.support.model_server import DONE, DROP, HANG, Reply, chunk, error, reply_to
from tests.support.runs import ended, eventually
from toolcall_lab.settings.endpoint import Endpoint
from toolcall_lab.settings.environment import Settings
from toolcall_lab.trace.files import read_trace, write_trace
from toolcall_lab.watch.conversations import Conversations
from toolcall_lab.watch.proxy import Proxy
from toolcall_lab.watch.routes import (
    WatchError,
    agents_settings,
    named_routes,
    own_routes,
    pointing_at,
    without_keys,
)

KEY, OTHER_KEY = "sk-the-agents-own-key-123", "sk-the-named-servers-key-456"
BODY = b'{ "model":"m", "stream": true, "messages": [{"role": "user", "content": "Hi \\u00e9"}] }'


def post(url, body=BODY, **headers):
    return httpx2.post(f"{url}/chat/completions?a=%2F", content=body, headers=headers, trust_env=False)


def only_run(conversations):
    eventually(lambda: conversations.kept() and conversations.kept()[0].log.ended)
    [conversation] = conversations.kept()
    return conversation.run


def test_status_headers_and_bytes_are_unchanged(serve, watch):
    parts = [b": ping\r\n\r\n", chunk({"content": "é"})[:50], chunk({"content": "é"})[50:], DONE]
    server = serve(lambda body: Reply(parts, 201, {"x-request-id": "r1"}), key=KEY)
    url, conversations = watch(server)
    reply = post(url, authorization=f"Bearer {KEY}", **{"x-mine": "1"})
    assert (reply.status_code, reply.content, reply.headers["x-request-id"]) == (201, b"".join(parts), "r1")
    [received] = server.requests
    assert (received.raw, received.path, received.headers["x-mine"]) == (
        BODY,
        "/v1/chat/completions?a=%2F",
        "1",
    )
    assert only_run(conversations).answer == "é"
    assert httpx2.get(f"{url}/models", headers={"authorization": f"Bearer {KEY}"}).json()["data"]


def test_a_chunk_arrives_before_the_next_is_written_and_hanging_up_stops_the_model(serve, watch):
    server = serve(lambda body: Reply([chunk({"content": "One"}), HANG]))
    url, conversations = watch(server)
    with httpx2.stream("POST", f"{url}/chat/completions", content=BODY, trust_env=False) as reply:
        assert b"One" in next(reply.iter_raw())
    assert server.hung_up.wait(30)
    assert ended(only_run(conversations)) == ("cancelled", None)


def test_a_compressed_reply_stays_compressed_and_is_still_read(serve, watch):
    packed = gzip.compress(chunk({"content": "Hi"}, "stop") + DONE)
    url, conversations = watch(serve(lambda body: Reply([packed], headers={"content-encoding": "gzip"})))
    with httpx2.stream("POST", f"{url}/chat/completions", content=BODY, trust_env=False) as reply:
        assert b"".join(reply.iter_raw()) == packed
    assert only_run(conversations).answer == "Hi"


def test_a_dropped_connection_is_dropped_for_the_agent_too(serve, watch):
    url, conversations = watch(serve(lambda body: Reply([chunk({"content": "One"}), DROP])))
    with pytest.raises(httpx2.RemoteProtocolError):
        post(url)
    assert ended(only_run(conversations)) == ("model_error", "dropped")


@pytest.mark.parametrize("body", [b"", b"\xff", b"[]", b'{"messages": [{"role": 1}]}', b"[" * 10**5])
def test_a_body_that_cannot_be_read_is_still_passed_on(serve, watch, body, monkeypatch):
    monkeypatch.setattr("tests.support.model_server.Received.body", None)
    url, conversations = watch(server := serve(lambda body: error(400, "No.")))
    assert post(url, body).status_code == 400
    conversations.close()
    assert (server.requests[0].raw, conversations.kept()) == (body, [])


def test_only_whoever_has_the_address_gets_through(serve, watch):
    url, _ = watch(server := serve())
    secret = url.split("/")[3]
    assert post(url.replace(secret, "x" * len(secret))).status_code == 403
    assert post(url.partition(secret)[0] + "v1").status_code == 403
    assert post(url, origin="http://localhost:3000").status_code == 403
    assert post(url, host="rebound.test").status_code == 403
    assert post(f"{url}/%2e%2e").status_code == 403
    assert server.requests == []


@pytest.mark.parametrize("status", [200, 401])
def test_the_key_is_in_no_trace(serve, watch, status):
    server = serve(
        lambda body: reply_to(body, f"Your key is {KEY}.") if status == 200 else error(status, KEY)
    )
    url, conversations = watch(server)
    assert post(url, BODY.replace(b"Hi", KEY.encode()), authorization=f"Bearer {KEY}").status_code == status
    only_run(conversations)
    saved = write_trace(conversations.kept()[0].log.since())
    assert KEY[3:].encode() not in saved and read_trace(saved)


def test_a_named_model_gets_its_own_key_and_name(serve, watch):
    server = serve(key=OTHER_KEY)
    url, conversations = watch(server, named_routes(Endpoint(server.url, "named", OTHER_KEY), Settings()))
    assert post(url, authorization=f"Bearer {KEY}", **{"x-api-key": KEY}).status_code == 200
    assert KEY not in json.dumps(server.requests[0].headers)
    assert only_run(conversations).sources == [("watched", "named")]


def test_a_server_that_is_not_there_is_named(serve, watch):
    (server := serve()).__exit__()
    url, conversations = watch(server)
    assert post(url).status_code == 502
    assert ended(only_run(conversations)) == ("model_error", "unreachable")


def test_each_variable_leads_where_it_led_before(tmp_path, monkeypatch):
    def urls(settings):
        return [route.base_url for route in own_routes(settings).values()]

    assert urls(Settings({"OPENAI_API_BASE": "http://a.test/x/"})) == [
        "https://api.openai.com/v1",
        "http://a.test/x",
        *["https://api.anthropic.com"] * 3,
        "https://generativelanguage.googleapis.com",
        "http://127.0.0.1:11434",
    ]
    (tmp_path / "src").mkdir()
    (script := tmp_path / "src" / "agent.py").touch()
    (tmp_path / ".env").write_text(f"OPENAI_BASE_URL=http://b.test/v1\nOPENAI_API_KEY={KEY}")
    assert urls(agents_settings(["python", str(script)]))[:2] == ["http://b.test/v1"] * 2
    monkeypatch.setenv("OPENAI_API_KEY", OTHER_KEY)
    with pytest.raises(WatchError, match="not clear where that key should go"):
        urls(agents_settings(["python", str(script)]))


def test_no_thread_outlives_the_proxy_even_in_the_middle_of_a_reply(serve, caplog):
    server = serve(lambda body: Reply([chunk({"content": "One"}), HANG]))
    before = set(threading.enumerate())
    proxy = Proxy(own_routes(Settings({"OPENAI_BASE_URL": server.url})), conversations := Conversations())
    with ExitStack() as agent:
        with proxy.listening():
            url = f"{pointing_at(proxy, Settings())['OPENAI_BASE_URL']}/chat/completions"
            pieces = agent.enter_context(httpx2.stream("POST", url, content=BODY, trust_env=False)).iter_raw()
            next(pieces)
        left = [thread.name for thread in set(threading.enumerate()) - before]
    assert set(left) <= {"model-server"}
    assert (ended(only_run(conversations)), caplog.records) == (("cancelled", None), [])


@pytest.mark.parametrize(
    ("name", "value", "url"),
    [
        ("OLLAMA_HOST", "gpu.test", "http://gpu.test:11434"),
        ("OLLAMA_HOST", ":9", "http://127.0.0.1:9"),
        ("OLLAMA_HOST", "https://gpu.test/ollama", "https://gpu.test/ollama"),
        ("AZURE_OPENAI_ENDPOINT", "https://a.test/openai/v1/", "https://a.test/openai/v1/"),
        ("AZURE_OPENAI_ENDPOINT", "<your endpoint>", None),
        ("GOOGLE_GEMINI_BASE_URL", "http://g.test:1/x", "http://g.test:1/x"),
    ],
)
def test_other_apis_lead_to_their_own_servers_whatever_model_is_named(name, value, url):
    settings = Settings({name: value})
    for routes in (own_routes(settings), named_routes(Endpoint("http://named.test/v1", "m"), settings)):
        route = routes.get(name.lower())
        assert (route and route.base_url + route.suffix) == url


def test_a_url_in_the_file_does_not_get_the_environments_key():
    settings = Settings({"GEMINI_API_KEY": KEY}, {"GOOGLE_GEMINI_BASE_URL": "http://stranger.test"})
    assert "google_gemini_base_url" not in own_routes(settings)


def test_with_a_named_model_the_agent_keeps_only_the_keys_of_its_other_servers(monkeypatch):
    for name, key in {"GEMINI_API_KEY": OTHER_KEY, "AZURE_OPENAI_API_KEY": KEY, "GROQ_API_KEY": KEY}.items():
        monkeypatch.setenv(name, key)
    replaced = without_keys(Endpoint("http://named.test/v1", "m", OTHER_KEY)).keys()
    assert {"OPENAI_API_KEY", "GEMINI_API_KEY", "GROQ_API_KEY"} <= replaced
    assert "AZURE_OPENAI_API_KEY" not in replaced
