"""Proxies and certificates. The model's host is a made-up name, which only the proxy on loopback is told."""

import shutil
import socket
import socketserver
import ssl
import subprocess
import threading
from contextlib import contextmanager, suppress

import pytest

from tests.support.model_server import MODEL, ModelServer
from tests.support.runs import ended, start
from tests.support.wire_formats import opens_with
from toolcall_lab.settings.endpoint import Endpoint
from toolcall_lab.sources import http
from toolcall_lab.sources.live import live_source


@pytest.fixture(autouse=True)
def no_proxy_of_this_machine(monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


@contextmanager
def proxy(handle):
    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            handle(self.request)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"127.0.0.1:{server.server_address[1]}"
        server.shutdown()


def ask(url, format="chat"):
    return start(live_source(Endpoint(url, MODEL, format=format))).wait()


def pump(source, target):
    with suppress(OSError):
        while data := source.recv(2**16):
            target.sendall(data)


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks"])
def test_a_socks_proxy_carries_the_run(serve, monkeypatch, scheme):
    server = serve()

    def socks(client):
        for answer in (b"\5\0", b"\5\0\0\1" + bytes(6)):
            client.recv(512)
            client.sendall(answer)
        with socket.create_connection(server.server_address) as upstream:
            threading.Thread(target=pump, args=(client, upstream), daemon=True).start()
            pump(upstream, client)

    with proxy(socks) as address:
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://{address}")
        assert ask("http://model.test/v1").ending == "answered"


@pytest.mark.parametrize("scheme", ["http", "socks5", "socks4"])
@pytest.mark.parametrize("answer", [b"", b"HTTP/1.1 407 Who are you\r\n\r\n", b"HTTP/1.1 502 No\r\n\r\n"])
def test_a_failing_proxy_is_named_and_its_password_is_not(monkeypatch, scheme, answer):
    with proxy(lambda client: client.recv(2**16) and client.sendall(answer)) as address:
        monkeypatch.setenv("HTTPS_PROXY", f"{scheme}://me:hunter2@{address}")
        run = ask("https://model.test/v1")
    assert ended(run) == ("model_error", "proxy")
    assert "hunter2" not in run.ended.detail


def test_no_proxy_is_used_or_warned_of_on_this_computer(monkeypatch, serve, format, caplog, recwarn):
    with proxy(lambda client: pytest.fail("The proxy was asked")) as address:
        for name in ("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(name, f"socks4://{address}")
        server = serve(opens_with(format, "Hi."), format=format)
        assert ask(server.url, format).answer == "Hi."
    assert "prox" not in (caplog.text + str([str(each.message) for each in recwarn])).lower()


@pytest.mark.skipif(not shutil.which("openssl"), reason="It makes its certificate with openssl")
def test_an_untrusted_certificate_is_named_and_the_advice_works(tmp_path, monkeypatch, request):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    making = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=lab -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*making.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls, server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ModelServer()
    tls.load_cert_chain(certificate, key)
    server.socket = tls.wrap_socket(server.socket, server_side=True)
    request.addfinalizer(http._tls.cache_clear)
    with server:
        url = server.url.replace("http", "https")
        assert ended(ask(url)) == ("model_error", "certificate")
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        http._tls.cache_clear()
        assert ask(url).ending == "answered"
