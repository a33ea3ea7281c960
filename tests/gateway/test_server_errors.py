import json
import logging
from typing import get_args

import pytest

from tests.support.model_server import DONE, DROP, HANG, MODEL, ModelServer, Reply, chunk, error, event
from tests.support.runs import ended, first, part, ran, source_for, start, stream
from toolcall_lab.analysis.summary import summarise
from toolcall_lab.formats.errors import ModelError
from toolcall_lab.settings.endpoint import Endpoint
from toolcall_lab.sources.live import list_models
from toolcall_lab.text import LANGUAGES, say
from toolcall_lab.trace.events import Cause
from toolcall_lab.trace.files import write_trace

KEY = "sk-test/0123456789abcdefghij"
CALL = part("{}", "ping", "c1")

FAILURES = [
    ("no_key", error(401, "Missing bearer token")),
    ("unknown_model", error(404, "model 'stand-in' not found, try pulling it first")),
    ("unknown_model", error(400, "stand-in is not a valid model ID")),
    ("no_tool_support", error(400, "stand-in does not support tools")),
    ("no_tool_support", error(404, "No endpoints found that support tool use")),
    ("no_tool_support", error(500, "tools param requires --jinja flag")),
    ("rate_limit", error(429, "Slow down")),
    ("rate_limit", error(429, "Rate limit reached. For more tokens, upgrade under settings/billing")),
    ("quota", error(429, "You exceeded your current quota")),
    ("quota", error(402, "Pay up")),
    ("quota", error(400, "Your credit balance is too low")),
    ("timeout", error(504, "Gateway timeout")),
    ("server_error", Reply([b"<html>Bad gateway</html>"], 502)),
    ("bad_request", error(400, "The schema is too deep \ud800")),
    ("quota", error(429, "Rate limit reached on tokens per day (TPD): Limit 100000")),
    ("quota", error(429, "Rate limit exceeded: free-models-per-day")),
    ("quota", error(429, "Quota exceeded for requests per minute, limit: 0")),
    ("rate_limit", error(429, "You exceeded your current quota. Requests per minute, limit: 10")),
    ("rate_limit", Reply([event({"error": {"code": 429, "message": "Later"}})])),
    ("unknown_model", error(404, "This model is no longer available.")),
    ("unknown_model", error(400, "The model `old` has been decommissioned")),
    ("unknown_model", Reply([b'{"error": {"type": "not_found_error", "message": "model: old"}}'], 404)),
    ("context_full", error(400, "This model's maximum context length is 4096 tokens.")),
    ("context_full", error(400, "prompt is too long: 210000 tokens > 200000 maximum")),
    ("context_full", error(500, "the request exceeds the available context size")),
    ("context_full", error(413, "Request too large on tokens per minute (TPM): Limit 6000")),
    ("context_full", Reply([event({"error": {"message": "Context size has been exceeded."}})])),
    ("forbidden", error(403, "Country, region, or territory not supported")),
    ("forbidden", error(400, "User location is not supported for the API use.")),
    ("forbidden", error(403, "Request not allowed")),
    ("no_key", error(403, "Please use an API key.")),
    ("not_a_reply", error(200, "Unexpected endpoint or method. (POST /chat)")),
    ("stream_error", Reply([CALL, event({"error": {"message": "Overloaded"}}), DONE])),
    ("stream_error", Reply([CALL, b"event: error\ndata: Overloaded\n\n"])),
    ("stream_error", Reply([chunk({"content": "It"}), b'error: {"message": "No room"}\n\n', DONE])),
    ("stream_error", stream(CALL, finish="error")),
    ("dropped", Reply([DROP])),
    ("dropped", Reply([CALL, DROP])),
    ("dropped", Reply([CALL, b'data: {"choi'])),
    ("not_a_reply", Reply([b"<html>Welcome</html>"])),
    ("not_a_reply", Reply([])),
    ("not_a_reply", Reply([b'{"choices": 3}'])),
    ("not_a_reply", Reply([b"[" * 100_000])),
    ("too_large", stream(*(part("{}", "ping", f"c{index}", index) for index in range(33)))),
    ("too_large", stream(*[b": " + b"x" * 2**20 + b"\n\n"] * 5)),
]


@pytest.mark.parametrize(("cause", "reply"), FAILURES)
def test_each_failure_has_its_cause(serve, loop, cause, reply):
    server = serve(lambda body: reply)
    run = start(server, loop)
    transcript = run.wait()
    assert ended(transcript) == ("model_error", cause)
    assert summarise(transcript)["error"].startswith(say(f"cause.{cause}", "en"))
    assert (ran(run), len(server.requests)) == ([], 1)
    assert write_trace(run.log.since())


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_cause_has_its_own_message(language):
    assert len({say(f"cause.{cause}", language) for cause in get_args(Cause)}) == len(get_args(Cause))


def test_a_server_that_has_gone_is_unreachable():
    with ModelServer() as server:
        pass
    assert ended(start(server).wait()) == ("model_error", "unreachable")


@pytest.mark.parametrize("parts", [[HANG], [CALL, HANG]])
def test_a_silent_server_times_out(serve, parts):
    source = source_for(serve(lambda body: Reply(parts)), timeout_seconds=0.1)
    assert ended(start(source).wait()) == ("model_error", "timeout")


def test_a_redirect_is_not_followed(serve):
    other = serve()
    server = serve(lambda body: Reply([], 307, {"location": f"{other.url}/chat/completions"}))
    assert ended(start(source_for(server, api_key=KEY)).wait()) == ("model_error", "not_a_reply")
    assert other.requests == []


def test_nothing_from_the_environment_is_sent(serve, loop, monkeypatch):
    server, other = serve(), serve()
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "canary")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "x-team: canary")
    for name in ("OPENAI_BASE_URL", "OPENAI_PROXY", "HTTP_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(name, other.url)
    assert start(server, loop).wait().ending == "answered"
    assert "canary" not in str(server.requests)
    assert "authorization" not in server.requests[0].headers
    assert other.requests == other.listings == []


def test_models_are_listed_with_the_right_key_only(serve):
    server = serve(key=KEY)
    assert list_models(Endpoint(server.url, "", KEY)) == [MODEL]
    with pytest.raises(ModelError, match=r"wrong_key.*\[key\]"):
        list_models(Endpoint(server.url, "", "sk-another"))


def test_even_a_short_wrong_key_is_not_quoted(serve):
    run = start(source_for(serve(key=KEY), api_key="sk-1234"))
    assert ended(run.wait()) == ("model_error", "wrong_key")
    assert b"sk-1234" not in write_trace(run.log.since())


SAID = chunk({"content": f"Your key is {KEY}."})
ECHOES = {
    "in an error": error(500, f"Bad token {KEY}"),
    "where the message is cut": stream(event({"error": "x" * 580 + KEY})),
    "with an escaped slash": Reply([error(400, KEY).parts[0].replace(b"/", b"\\/")], 400),
    "in text": stream(SAID, finish="stop"),
    "across packets": stream(SAID[:75], 0.02, SAID[75:], finish="stop"),
    "across deltas": stream(chunk({"content": KEY[:12]}), chunk({"content": KEY[12:]}), finish="stop"),
    "in arguments": stream(part(json.dumps({"text": KEY}), "echo", KEY)),
    "across fragments": stream(part(f'{{"text": "{KEY[:12]}', "echo", "c1"), part(f'{KEY[12:]}"}}')),
    "in reasoning": stream(chunk({"reasoning": KEY[:12]}), chunk({"reasoning": KEY[12:]}), CALL),
    "in a refusal": stream(chunk({"refusal": KEY}), finish="stop"),
}


@pytest.mark.parametrize("place", ECHOES)
def test_a_key_is_kept_nowhere_though_the_server_echoes_it(serve, loop, place, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("toolcall_lab"), "propagate", True)
    caplog.set_level(logging.DEBUG)
    run = start(source_for(serve(first(ECHOES[place]), key=KEY), api_key=KEY), loop)
    summary = summarise(run.wait())
    kept = str([write_trace(run.log.since()), summary, caplog.text, run.spec.source])
    assert "[key]" in kept
    assert KEY[8:18] not in kept


def test_a_routers_hidden_reason_is_the_cause_and_the_detail(serve):
    raw = json.dumps({"error": {"message": "maximum context length is 8192 tokens"}})
    body = json.dumps({"error": {"message": "Provider returned error", "metadata": {"raw": raw}}})
    end = start(serve(lambda _: Reply([body.encode()], 400))).wait().ended
    assert end.cause == "context_full"
    assert end.detail == "HTTP 400: Provider returned error: maximum context length is 8192 tokens"
