"""Responses over a websocket, between OpenAI's own SDK and a server that keeps a log."""

import json
import logging
import random
import socket
import threading
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import pytest
from openai import OpenAI
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect
from websockets.sync.server import serve

from tests.support.runs import ended, eventually
from toolcall_lab.formats.protocol import PlainReply
from toolcall_lab.formats.registry import FORMATS
from toolcall_lab.settings.endpoint import Endpoint
from toolcall_lab.settings.environment import Settings
from toolcall_lab.trace.events import SentCall
from toolcall_lab.trace.files import read_trace, write_trace
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.watch.routes import named_routes

KEY = "sk-the-agents-own-key-123"
TOOLS = [{"type": "function", "name": "look", "parameters": {}}]
ASK = json.dumps({"type": "response.create", "model": "m", "input": "A?"})


def events_of(*reply, **more):
    lines = b"".join(FORMATS["responses"].streamed(PlainReply(*reply, in_pieces=True))).splitlines()
    return [json.dumps(json.loads(line[6:]) | more) for line in lines if line.startswith(b"data: ")]


def model(connection):
    for message in map(json.loads, connection):
        is_first = "previous_response_id" not in message
        reply = ("", [SentCall("call_1", "look", "{}")]) if is_first else (message["input"][0]["output"],)
        for event in events_of(*reply):
            connection.send([event[:9], event[9:]])  # In two frames.


@pytest.fixture
def serve_socket():
    def start(handler, key=KEY):
        def admit(connection, request):
            requests.append(request)
            is_known = request.headers.get("authorization") == f"Bearer {key}"
            return None if is_known else connection.respond(401, "Wrong key.")

        requests = []
        server = stack.enter_context(serve(handler, "127.0.0.1", 0, process_request=admit, max_size=None))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        return SimpleNamespace(url=f"http://127.0.0.1:{server.socket.getsockname()[1]}/v1", requests=requests)

    with ExitStack() as stack:
        yield start


def opened(url, path="responses", key=KEY, **options):
    options |= {"additional_headers": {"authorization": f"Bearer {key}"}, "proxy": None, "max_size": None}
    return connect(f"{url.replace('http', 'ws', 1)}/{path}", **options)


def runs_of(conversations):
    conversations.close()
    return [Transcript(read_trace(write_trace(each.log.since()))) for each in conversations.kept()]


def test_the_sdks_loop_is_one_conversation_with_no_secret_in_it(serve_socket, watch, caplog):
    caplog.set_level(logging.INFO, "uvicorn.error")
    url, conversations = watch(server := serve_socket(model))
    with OpenAI(base_url=url, api_key=KEY).responses.connect(extra_headers={"x-mine": "1"}) as connection:

        def ask(**body):
            connection.response.create(model="m", tools=TOOLS, **body)
            return next(event.response for event in connection if event.type == "response.completed")

        first = ask(input="A?")
        output = {"type": "function_call_output", "call_id": first.output[0].call_id, "output": f"남해 {KEY}"}
        assert ask(input=[output], previous_response_id=first.id).output_text == f"남해 {KEY}"
    assert [(each.path, each.headers["x-mine"]) for each in server.requests] == [("/v1/responses", "1")]
    [run] = runs_of(conversations)
    assert (run.questions, run.calls[0].result_text, run.answer) == (["A?"], "남해 [key]", "남해 [key]")
    assert [(each.request.stream, each.notices) for each in run.model_calls] == [(True, [])] * 2
    assert url.split("/")[3] not in caplog.text


@pytest.mark.parametrize("seed", range(5))
def test_each_request_gets_its_own_reply_however_the_lanes_mix(serve_socket, watch, seed):
    chance, sent = random.Random(seed), []

    def mixing(connection):
        lanes = {}
        for asked in [json.loads(connection.recv()) for _ in range(8)]:
            events = events_of(f"To {asked['input']}", stream_id=asked["stream_id"])
            lanes.setdefault(asked["stream_id"], []).extend(events)
        while busy := [lane for lane in lanes.values() if lane]:
            sent.append(chance.choice(busy).pop(0))
            connection.send(sent[-1])

    url, conversations = watch(serve_socket(mixing))
    with opened(url) as connection:
        for n in range(8):
            connection.send(
                json.dumps(json.loads(ASK) | {"input": f"{n}?", "stream_id": chance.choice("abc")})
            )
        assert list(connection) == sent
    assert [(run.questions, run.answer) for run in runs_of(conversations)] == [
        ([f"{n}?"], f"To {n}?") for n in range(8)
    ]


@pytest.mark.parametrize("path", ["responses", "realtime?model=m"])
def test_any_other_message_passes_unchanged_and_a_ping_is_answered(serve_socket, watch, path):
    def echo(connection):
        for message in connection:
            assert connection.ping().wait(30)
            connection.send(message)
        closes.append((connection.close_code, connection.close_reason))

    closes = []
    url, conversations = watch(serve_socket(echo))
    with opened(url, path) as connection:
        for message in ("", b"\xff", "[]", "[" * 10**5, '{"type": "response.create"}', "é" * 2**21):
            connection.send(message)
            assert connection.recv(30) == message
        connection.close(1001, "Bye.")
    eventually(lambda: closes == [(1001, "Bye.")])
    assert runs_of(conversations) == []


@pytest.mark.parametrize(
    ("end", "code"),
    [(lambda c: c.close(4000, "Enough."), 4000), (lambda c: c.socket.shutdown(socket.SHUT_RDWR), 1006)],
)
def test_a_server_that_leaves_in_a_reply_leaves_the_agent_in_the_same_way(serve_socket, watch, end, code):
    url, conversations = watch(serve_socket(lambda c: c.recv() and (c.send(events_of("A.")[0]) or end(c))))
    with opened(url) as connection, suppress(ConnectionClosed):
        connection.send(ASK)
        list(connection)
    assert (connection.close_code, *map(ended, runs_of(conversations))) == (code, ("model_error", "dropped"))


def test_a_refused_request_has_its_status_and_one_that_the_agent_leaves_is_cancelled(serve_socket, watch):
    refusal = json.dumps({"type": "error", "status": 429, "error": {"message": "Slow down."}})
    url, conversations = watch(serve_socket(lambda c: c.recv() and (c.send(refusal) or list(c))))
    with opened(url) as connection:
        connection.send(ASK)
        assert connection.recv(30) == refusal
        connection.send(ASK)
    eventually(lambda: sum(len(each.run.model_calls) for each in conversations.kept()) == 2)
    [run] = runs_of(conversations)
    assert (run.model_calls[0].response.status, ended(run)) == (429, ("cancelled", None))


def test_only_the_agent_gets_through_and_it_hears_the_servers_own_refusal(serve_socket, watch):
    def refusal(url, **options):
        with pytest.raises(InvalidStatus) as refused, opened(url, **options):
            pass
        return refused.value.response

    url, conversations = watch(server := serve_socket(model))
    assert refusal(url, origin="http://localhost").status_code == 403
    assert refusal(url.replace(url.split("/")[3], "wrong")).status_code == 403
    assert refusal(url, path="../responses").status_code == 403
    conversations.source = "scripted"
    assert b"use HTTP" in refusal(url).body and server.requests == []
    conversations.source = "watched"
    assert ((wrong := refusal(url, key="wrong")).status_code, wrong.body) == (401, b"Wrong key.")


def test_a_named_model_gets_its_own_key_and_name(serve_socket, watch):
    server = serve_socket(lambda connection: connection.send(connection.recv()), key="sk-the-named-key-456")
    endpoint = Endpoint(base_url=server.url, model="named", api_key="sk-the-named-key-456")
    url, _ = watch(server, named_routes(endpoint, Settings()))
    with opened(url, subprotocols=[f"openai-insecure-api-key.{KEY}"]) as connection:
        connection.send(ASK)
        assert json.loads(connection.recv(30))["model"] == "named"
    assert KEY not in str(server.requests[0].headers)
