"""What the proxy variables lead to in a drill. It refuses models' servers, and passes all else on unread."""

import asyncio
import ipaddress
import os
from base64 import b64encode
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from secrets import compare_digest
from typing import cast

import httpx2
from socksio import SOCKSError, socks5

from toolcall_lab.settings.endpoint import is_loopback
from toolcall_lab.sources.http import proxy_for
from toolcall_lab.watch import providers

Reader = asyncio.StreamReader
Writer = asyncio.StreamWriter
END_OF_HEAD = b"\r\n\r\n"
PORTS = {"http": 80, "ws": 80, "https": 443, "socks5": 1080, "socks5h": 1080}
PIECE_BYTES = 2**16
BROKEN = OSError, RuntimeError, EOFError, ValueError, asyncio.LimitOverrunError, httpx2.InvalidURL, SOCKSError


class Guard:
    def __init__(self, secret: str) -> None:
        self.refused_hosts: list[str] = []
        self._secret = secret
        self._named: set[tuple[str, int]] | None = None  # Until this is set, nothing passes.
        self._password = ""

    def open(self, model_servers: Iterable[httpx2.URL], port: int) -> str:
        """Its address. `model_servers` are refused beside the well-known ones."""
        self._named = set(map(_place, model_servers))
        # Not every client can send a password, so one is asked only where the user's own would be lent out.
        lends_one = any("@" in value for name, value in os.environ.items() if name.lower().endswith("_proxy"))
        self._password = self._secret * lends_one
        return f"http://{f'drill:{self._secret}@' * lends_one}127.0.0.1:{port}"

    def refuses(self, url: httpx2.URL) -> bool:
        host, port = place = _place(url)
        is_local_model = port == providers.OLLAMA_PORT or place == ("localhost", providers.LM_STUDIO_PORT)
        is_known = providers.HOSTS.search(host) or providers.PATHS.search(url.path)
        return bool(is_known) or is_local_model or place in (self._named or ())

    async def serve(self, reader: Reader, writer: Writer) -> None:
        # asyncio logs an error if this ends as cancelled, which is how the drill ends an open tunnel.
        with suppress(*BROKEN, asyncio.CancelledError), ExitStack() as connections:
            connections.callback(writer.close)
            first, *headers = (await reader.readuntil(END_OF_HEAD)).removesuffix(END_OF_HEAD).split(b"\r\n")
            method, target, version = first.split(b" ")
            url = httpx2.URL(("https://" if method == b"CONNECT" else "") + target.decode())
            # Not every client can leave out one port, and an agent's copy may hold an earlier one.
            if is_ours := url.path.startswith(f"/{self._secret}/") and url.host == "127.0.0.1":
                url = url.copy_with(port=writer.get_extra_info("sockname")[1])
            if not is_ours and (refusal := self._refusal(url, headers)):
                writer.write(refusal)
                writer.write_eof()
                # Closing on a body that is unread would reset the connection, and lose the refusal.
                while await reader.read(PIECE_BYTES):
                    pass
                return
            own_proxy = _own_proxy(url)
            far_reader, far_writer = await _connect(
                own_proxy or url, secure=str(own_proxy).startswith("https:")
            )
            connections.callback(far_writer.close)
            if own_proxy and own_proxy.scheme.startswith("socks"):
                await _ask_socks(far_reader, far_writer, own_proxy, url)
                own_proxy = None
            if method == b"CONNECT" and not own_proxy:
                writer.write(b"HTTP/1.1 200 Connection established" + END_OF_HEAD)
            else:
                first = first if own_proxy else b" ".join([method, url.raw_path, version])
                far_writer.write(b"\r\n".join([first, *_passed_on(method, headers, own_proxy)]) + END_OF_HEAD)
            sending = asyncio.create_task(_copy(reader, far_writer))
            connections.callback(sending.cancel)
            if method != b"CONNECT":
                await _copy_head(far_reader, writer)
            await _copy(far_reader, writer)

    def _refusal(self, url: httpx2.URL, headers: list[bytes]) -> bytes:
        if self._named is None or not url.host:
            return _answer("403 Forbidden", "Only a drilled program may use this address.")
        if self.refuses(url):
            if (host := url.netloc.decode()) not in self.refused_hosts:
                self.refused_hosts.append(host)
            return _answer("403 Forbidden", f"A drill keeps the agent away from {host}.")
        given = _value(headers, b"proxy-authorization")
        if self._password and not compare_digest(given, _basic("drill", self._password)):
            return _answer('407 Proxy Authentication Required\r\nProxy-Authenticate: Basic realm="drill"', "")
        return b""


def _place(url: httpx2.URL) -> tuple[str, int]:
    host = url.raw_host.decode().lower().rstrip(".")
    is_here = is_loopback(host) or host in ("0.0.0.0", "::")
    return "localhost" if is_here else host, url.port or PORTS.get(url.scheme, 0)


def _own_proxy(url: httpx2.URL) -> httpx2.URL | None:
    """The one that the user's variables name. Most clients take networks in NO_PROXY, but not urllib."""
    for entry in (os.environ.get("no_proxy") or os.environ.get("NO_PROXY", "")).split(","):
        with suppress(ValueError):
            if ipaddress.ip_address(url.host) in ipaddress.ip_network(entry.strip(), strict=False):
                return None
    return httpx2.URL(named) if (named := proxy_for(url)) else None


async def _connect(url: httpx2.URL, *, secure: bool) -> tuple[Reader, Writer]:
    tls = httpx2.create_ssl_context() if secure else None
    return await asyncio.open_connection(url.raw_host.decode(), _place(url)[1], ssl=tls)


async def _ask_socks(reader: Reader, writer: Writer, proxy: httpx2.URL, url: httpx2.URL) -> None:
    socks = socks5.SOCKS5Connection()

    async def exchange() -> object:
        writer.write(socks.data_to_send())
        return socks.receive_data(await reader.read(PIECE_BYTES))

    ways = socks5.SOCKS5AuthMethod
    socks.send(
        socks5.SOCKS5AuthMethodsRequest([ways.USERNAME_PASSWORD if proxy.username else ways.NO_AUTH_REQUIRED])
    )
    if cast(socks5.SOCKS5AuthReply, await exchange()).method == ways.USERNAME_PASSWORD:
        socks.send(socks5.SOCKS5UsernamePasswordRequest(proxy.username.encode(), proxy.password.encode()))
        await exchange()
    place = url.raw_host.decode(), _place(url)[1]
    socks.send(socks5.SOCKS5CommandRequest.from_address(socks5.SOCKS5Command.CONNECT, place))
    if cast(socks5.SOCKS5Reply, await exchange()).reply_code != socks5.SOCKS5ReplyCode.SUCCEEDED:
        raise ConnectionRefusedError


def _passed_on(method: bytes, headers: list[bytes], proxy: httpx2.URL | None) -> list[bytes]:
    kept = [line for line in headers if not line.lower().startswith(b"proxy-")]
    if proxy and proxy.username:
        kept.append(b"Proxy-Authorization: " + _basic(proxy.username, proxy.password))
    return kept if method == b"CONNECT" else _closing(kept)


async def _copy_head(reader: Reader, writer: Writer) -> None:
    """A client may send its next request, for any host, on the same connection. So it is told not to."""
    while (head := await reader.readuntil(END_OF_HEAD))[9:12] in (b"100", b"102", b"103"):
        writer.write(head)
    writer.write(b"\r\n".join(_closing(head.removesuffix(END_OF_HEAD).split(b"\r\n"))) + END_OF_HEAD)


def _closing(lines: list[bytes]) -> list[bytes]:
    if b"upgrade" in _value(lines, b"connection").lower():
        return lines
    return [*(line for line in lines if not line.lower().startswith(b"connection:")), b"Connection: close"]


async def _copy(reader: Reader, writer: Writer) -> None:
    try:
        while piece := await reader.read(PIECE_BYTES):
            writer.write(piece)
            await writer.drain()
        writer.write_eof()
    except (OSError, RuntimeError):  # The other end has gone, or speaks TLS, which cannot be half closed.
        writer.close()


def _value(headers: list[bytes], name: bytes) -> bytes:
    return next(
        (line[len(name) + 1 :].strip() for line in headers if line.lower().startswith(name + b":")), b""
    )


def _basic(user: str, password: str) -> bytes:
    return b"Basic " + b64encode(f"{user}:{password}".encode())


def _answer(status: str, text: str) -> bytes:
    return f"HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {len(text)}\r\n\r\n{text}".encode()
