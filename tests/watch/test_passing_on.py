"""What a watched agent's surroundings must keep, and what it is told when something cannot pass."""

import os
import subprocess
import sys
from contextlib import suppress

import httpx2
import psutil
import pytest

from tests.support.model_server import DROP, ModelServer, Reply, chunk, error, reply_to
from toolcall_lab.analysis.summary import summarise
from toolcall_lab.settings.environment import Settings
from toolcall_lab.text import say
from toolcall_lab.ui.panel.cards import message_rows
from toolcall_lab.watch import command, routes

ASK = {"model": "m", "messages": [{"role": "user", "content": "A?"}]}


@pytest.mark.parametrize(
    ("given", "system", "expected"),
    [
        ({}, {}, {}),
        ({"NO_PROXY": "*", "HTTP_PROXY": "http://p"}, {}, {"no_proxy": "*", "NO_PROXY": "*"}),
        ({"no_proxy": "a", "NO_PROXY": "*"}, {}, {"no_proxy": "127.0.0.1,a", "NO_PROXY": "*"}),
        (
            {},
            {"http": "http://p"},
            {"http_proxy": "http://p"} | dict.fromkeys(["no_proxy", "NO_PROXY"], "127.0.0.1,localhost"),
        ),
    ],
)
def test_only_our_own_address_goes_past_the_agents_proxy(monkeypatch, given, system, expected):
    monkeypatch.setattr(os, "environ", given)
    monkeypatch.setattr(routes, "getproxies", lambda: system)
    assert routes._past_any_proxy(Settings()) == expected


def test_anthropics_own_server_gets_v1_whether_or_not_the_client_adds_it(watch):
    paths = []
    server = httpx2.MockTransport(
        lambda asked: paths.append(asked.url.path) or httpx2.Response(404, stream=httpx2.ByteStream(b""))
    )
    own = routes.own_routes(Settings())["anthropic_base_url"]
    route = routes.replace(own, client=httpx2.AsyncClient(transport=server))
    url, _ = watch(None, {"openai_base_url": route})
    for path in ("messages", "v1/messages"):
        httpx2.post(f"{url}/{path}", json=ASK)
    assert paths == ["/v1/messages"] * 2


def test_a_retried_refusal_stays_in_view_and_advice_is_for_the_agent(watch):
    replies = iter([error(429, "Slow down."), error(401, "No key.")])
    with ModelServer(lambda body: next(replies, None) or reply_to(body, "A.")) as server:
        url, conversations = watch(server)
        for _ in range(2):
            httpx2.post(f"{url}/chat/completions", json=ASK)
        conversations.close()
    [run] = [each.run for each in conversations.kept()]
    page = "".join(str(row) for _, row in message_rows(run, "en"))
    assert "HTTP 429" in page and "Slow down." in page and "Model page" not in page
    assert "where your agent reads it" in summarise(run)["error"]


@pytest.mark.parametrize("before_the_drop", [[], [chunk({"content": "Half of"})]])
def test_a_retried_drop_stays_in_view(serve, watch, before_the_drop):
    replies = iter([Reply([*before_the_drop, DROP])])
    url, conversations = watch(serve(lambda body: next(replies, None) or reply_to(body, "Whole.")))
    with suppress(httpx2.RemoteProtocolError):  # Before a reply has begun, a drop becomes a 502.
        assert httpx2.post(f"{url}/chat/completions", json=ASK | {"stream": True}).status_code == 502
    httpx2.post(f"{url}/chat/completions", json=ASK | {"stream": True})
    conversations.close()
    [run] = [each.run for each in conversations.kept()]
    dropped, whole = (str(row) for _, row in message_rows(run, "en") if "card assistant" in str(row))
    assert say("panel.unfinished", "en") in dropped and ("Half of" in dropped) == bool(before_the_drop)
    assert "Whole." in whole and run.ending == "answered"


def test_the_child_of_a_command_that_has_exited_is_ended(tmp_path):
    leave_one = "import subprocess; print(subprocess.Popen(['sleep', '60']).pid)"
    child = command.start([sys.executable, "-uc", leave_one], {"MARK": str(tmp_path)}, stdout=subprocess.PIPE)
    with child:
        orphan = psutil.Process(int(child.stdout.readline()))
    command.end(child, marks=[str(tmp_path)])
    assert not command._is_marked(orphan, [str(tmp_path)])
