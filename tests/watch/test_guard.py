"""A drilled agent reaches no model's server, and all else as before. Every server here is a stand-in."""

import json
import os
import re
import socket
import subprocess
import sys
import threading
from base64 import b64encode
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx2
import pytest

from toolcall_lab.settings.environment import Settings
from toolcall_lab.settings.presets import PRESETS
from toolcall_lab.watch.conversations import Conversations
from toolcall_lab.watch.guard import Guard
from toolcall_lab.watch.providers import URL_VARIABLES
from toolcall_lab.watch.proxy import Proxy, Route
from toolcall_lab.watch.routes import NO_KEY, drill_variables, every_variable_to

BIG = bytes(range(256)) * 8_000
# With the clients' own reading of the variables. It prints the status of each request.
CLIENTS = """
import json, sys, urllib.request, httpx2, requests
def with_urllib(url):
    try:
        return urllib.request.urlopen(url).status
    except urllib.error.HTTPError as error:
        return error.code
ways = with_urllib, lambda url: httpx2.get(url).status_code, lambda url: requests.get(url).status_code
print(json.dumps([[way(url) for way in ways] for url in sys.argv[1:]]))
"""


class Echo(BaseHTTPRequestHandler):
    """A tool's server, or the user's own proxy. It would keep a connection open."""

    protocol_version = "HTTP/1.1"

    def handle(self):
        self.server.connections += 1
        if self.rfile.peek(1)[:1] == b"\x05":
            self.be_socks()
        super().handle()

    def be_socks(self):
        for answer in (b"\x05\x02", b"\x01\x00", b"\x05\x00\x00\x01" + bytes(6)):
            self.server.seen.append(self.rfile.read1())
            self.wfile.write(answer)

    def do_GET(self):
        self.server.seen.append((self.command, self.path, self.headers["proxy-authorization"]))
        body = self.rfile.read(int(self.headers["content-length"] or 0))
        self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body))

    do_POST = do_CONNECT = do_GET


@pytest.fixture
def stack(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvloop", None)  # Its look-ups could be neither seen nor stopped.
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def stand_in(stack):
    def start():
        server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Echo))
        server.seen, server.connections, server.place = [], 0, f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        stack.callback(server.shutdown)
        return server

    return start


@pytest.fixture
def drilled(stack):
    def start(**in_the_file):
        scripted = httpx2.MockTransport(lambda request: httpx2.Response(202, stream=httpx2.ByteStream(b"")))
        route = Route("http://model.invalid", httpx2.AsyncClient(transport=scripted, trust_env=False))
        proxy = Proxy(every_variable_to(route), Conversations())
        stack.enter_context(proxy.listening())
        return proxy, drill_variables(proxy, Settings({}, in_the_file))

    return start


def through(variables):
    return httpx2.Client(proxy=variables["http_proxy"], trust_env=False)


def tunnel(proxy, place, password=""):
    connection = socket.create_connection(("127.0.0.1", proxy.port), timeout=30)
    key = b64encode(f"drill:{password}".encode()).decode()
    connection.sendall(f"CONNECT {place} HTTP/1.1\r\nProxy-Authorization: Basic {key}\r\n\r\n".encode())
    return connection, int(connection.recv(999).split()[1])


def test_which_addresses_are_a_models():
    """Only texts are compared here."""
    refuses = Guard("secret").refuses
    hosted = [preset.base_url for preset in PRESETS.values() if preset.needs_key]
    hosted += [
        f"https://{host}"
        for host in [
            "API.OpenAI.com.",
            "eu.api.openai.com",
            "mine.openai.azure.com:8443",
            "europe-west4-aiplatform.googleapis.com",
            "bedrock-runtime.us-east-1.amazonaws.com",
        ]
    ]
    local = ["http://[::1]:11434/api/chat", "http://localhost:1234", "http://gpu.test/v1/chat/completions"]
    assert all(refuses(httpx2.URL(url)) for url in hosted + local)
    others = ["maps.googleapis.com", "s3.amazonaws.com", "notollama.com", "huggingface.co", "a.test/api/chat"]
    assert not any(refuses(httpx2.URL(f"https://{host}")) for host in others)


@pytest.mark.parametrize("no_proxy", ["", "*", "localhost,127.0.0.1"])
def test_real_clients_reach_the_script_and_a_tools_server_but_no_model(
    stand_in, drilled, monkeypatch, no_proxy
):
    monkeypatch.setenv("NO_PROXY", no_proxy)
    model, tools = stand_in(), stand_in()
    proxy, variables = drilled(OLLAMA_HOST=model.place)
    urls = [variables["OLLAMA_HOST"], f"http://{tools.place}/stock", f"http://localhost:{model.server_port}/"]
    said = subprocess.check_output([sys.executable, "-c", CLIENTS, *urls], env=os.environ | variables)
    assert json.loads(said) == [[202] * 3, [200] * 3, [403] * 3]
    assert (model.connections, tools.seen) == (0, [("GET", "/stock", None)] * 3)
    assert proxy.refused_hosts == [f"localhost:{model.server_port}"]


def test_a_refusal_needs_no_look_up_and_no_connection(stand_in, drilled, monkeypatch):
    model, own_proxy = stand_in(), stand_in()
    monkeypatch.setenv("ALL_PROXY", own_proxy.place)
    monkeypatch.setattr("toolcall_lab.watch.providers.HOSTS", re.compile("^provider.invalid$"))
    proxy, variables = drilled()
    looked_up, resolve = [], socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda *a, **k: looked_up.append(a[:2]) or resolve(*a, **k))
    connection, status = tunnel(proxy, "provider.invalid:443")
    with connection, through(variables) as client:
        refusal = client.post(f"http://{model.place}/v1/chat/completions", content=BIG)
    assert (status, refusal.status_code, proxy.refused_hosts) == (403, 403, ["provider.invalid", model.place])
    assert (set(looked_up), model.connections, own_proxy.connections) == ({("127.0.0.1", proxy.port)}, 0, 0)


def test_other_traffic_is_unchanged_and_each_request_goes_to_its_own_host(stand_in, drilled):
    first, second = stand_in(), stand_in()
    proxy, variables = drilled()
    with through(variables) as client:
        for server in (first, second, first):
            reply = client.post(f"http://{server.place}/a?b=%2F", content=BIG)
            assert (reply.content, reply.headers["connection"]) == (BIG, "close")
    assert (len(first.seen), second.seen) == (2, [("POST", "/a?b=%2F", None)])
    connection, status = tunnel(proxy, second.place)
    with connection:
        connection.sendall(b"GET /inside HTTP/1.1\r\n\r\n")
        assert (status, connection.recv(12), second.seen[-1][1]) == (200, b"HTTP/1.1 200", "/inside")


def test_the_users_own_proxy_is_used_and_not_lent_out(stand_in, drilled, monkeypatch):
    own_proxy, key = stand_in(), f"Basic {b64encode(b'me:p@ss').decode()}"
    for name in ("http_proxy", "HTTPS_PROXY"):
        monkeypatch.setenv(name, f"http://me:p%40ss@{own_proxy.place}")
    proxy, variables = drilled()
    with through(variables) as client:
        assert client.get("http://tool.invalid/stock").status_code == 200
    for password, expected in [(proxy.secret, 200), ("guessed", 407)]:
        connection, status = tunnel(proxy, "tool.invalid:443", password)
        connection.close()
        assert status == expected
    assert own_proxy.seen == [("GET", "http://tool.invalid/stock", key), ("CONNECT", "tool.invalid:443", key)]


def test_the_users_own_proxy_may_speak_socks(stand_in, drilled, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"socks5://me:word@{(own_proxy := stand_in()).place}")
    with through(drilled()[1]) as client:
        assert client.get("http://tool.invalid/stock").status_code == 200
    _, login, asked, request = own_proxy.seen
    assert b"word" in login and b"tool.invalid" in asked and request == ("GET", "/stock", None)


def test_a_watch_passes_nothing_on_for_other_hosts(stand_in, stack):
    server, proxy = stand_in(), Proxy({}, Conversations())
    stack.enter_context(proxy.listening())
    connection, status = tunnel(proxy, server.place)
    connection.close()
    assert (status, server.connections) == (403, 0)


def test_every_url_and_key_has_a_stand_in_though_none_is_set(drilled):
    proxy, variables = drilled()
    assert all(variables[name].startswith(proxy.url) for name in URL_VARIABLES)
    keys = [preset.key_variable for preset in PRESETS.values() if preset.needs_key]
    assert {variables[name] for name in [*keys, "GOOGLE_API_KEY", "AZURE_OPENAI_API_KEY"]} == {NO_KEY}


def test_an_agent_on_azure_is_spared_the_variable_that_its_embeddings_reject(drilled):
    assert "OPENAI_API_BASE" not in drilled(AZURE_OPENAI_API_KEY="its own")[1]


def test_a_child_writes_utf_8_whatever_its_locale(drilled):
    variables = os.environ | {"PYTHONIOENCODING": "cp1252"} | drilled()[1]
    assert (
        subprocess.check_output([sys.executable, "-c", r"print('\ud55c')"], env=variables) == "한\n".encode()
    )


@pytest.mark.parametrize("start", [b"", b"GE", b"CONNECT \xff HTTP/1.1\r\n\r\n", b"GET nowhere\r\n\r\n"])
def test_it_ends_quietly_with_connections_open(stand_in, drilled, stack, caplog, start):
    server = stand_in()
    proxy, _ = drilled()
    with (
        tunnel(proxy, server.place)[0] as open_tunnel,
        socket.create_connection(("127.0.0.1", proxy.port)) as odd,
    ):
        odd.sendall(start)
        stack.close()
        assert open_tunnel.recv(1) == b""
    assert not caplog.records and "proxy" not in [thread.name for thread in threading.enumerate()]
