"""A real server, over the network."""

import ipaddress
import json
import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from typing import Any

import httpx2

from toolcall_lab.formats.errors import ModelError, refusal_error, start_of
from toolcall_lab.settings.endpoint import Endpoint
from toolcall_lab.settings.secrets import MIN_SECRET_LENGTH, cleaned
from toolcall_lab.settings.servers import MAX_MODEL_LENGTH
from toolcall_lab.sources.source import RequestContext, Source
from toolcall_lab.trace.events import Cause

CONNECT_SECONDS = 10
LISTING_SECONDS = 10
LISTING_MEGABYTES = 8
MAX_LISTED_MODELS = 10_000


def live_source(endpoint: Endpoint) -> Source:
    server, body = LiveServer(endpoint), endpoint.extra_body
    return Source("live", endpoint.model, server, endpoint.stream, body, endpoint.api_key, endpoint.slots)


class LiveServer:
    """Builds its own request, so that only the endpoint's key and headers can leave. Never redirected."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint

    def send(self, body: bytes, context: RequestContext) -> httpx2.Response:
        return _open(self.endpoint, "chat/completions", body, context)


def list_models(endpoint: Endpoint) -> list[str]:
    listing = fetch_json(endpoint, "models", seconds=LISTING_SECONDS, megabytes=LISTING_MEGABYTES)
    try:
        names = {str(model["id"]) for model in listing["data"] or ()}
    except (LookupError, TypeError):
        raise ModelError("not_a_reply") from None
    if len(names) > MAX_LISTED_MODELS:
        raise ModelError("too_large", f"More than {MAX_LISTED_MODELS:,} models.")
    secret = endpoint.api_key if len(endpoint.api_key) >= MIN_SECRET_LENGTH else ""
    return sorted(cleaned(name, secret) for name in names if len(name) <= MAX_MODEL_LENGTH)


def fetch_json(endpoint: Endpoint, path: str, body: bytes = b"", *, seconds: float, megabytes: int) -> Any:
    """`seconds` bounds the whole exchange. A timeout alone lets a slow trickle go on for ever."""
    context = RequestContext(lambda event: None)
    deadline = threading.Timer(seconds, context.cancel)
    deadline.daemon = True
    deadline.start()
    content = bytearray()
    try:
        with closing(_open(endpoint, path, body, context)) as response:
            if not response.is_success:
                complaint = cleaned(start_of(response).decode(errors="replace"), endpoint.api_key)
                raise refusal_error(response.status_code, complaint, sent_key=bool(endpoint.api_key))
            for piece in response.iter_bytes():
                content += piece
                if len(content) > megabytes * 2**20:
                    raise ModelError("too_large", f"More than {megabytes} MB.")
        return json.loads(content)
    except (ModelError, ValueError, RecursionError) as error:
        if context.cancelled:
            raise ModelError("timeout", f"Not finished after {seconds:g} s.") from None
        raise (error if isinstance(error, ModelError) else ModelError("not_a_reply")) from None
    finally:
        deadline.cancel()


def _open(endpoint: Endpoint, path: str, body: bytes, context: RequestContext) -> httpx2.Response:
    def hang_up_on_stop(step: str, info: dict[str, Any]) -> None:
        # Closing a response does not wake a blocked read, nor tell the server to stop generating.
        if step.endswith(("connect_tcp.complete", "start_tls.complete")):
            connection = info["return_value"].get_extra_info("socket")
            context.on_cancel(lambda: _hang_up(connection))

    client = _client(endpoint)
    request = client.build_request(
        "POST" if body else "GET",
        path,
        content=body or None,
        headers={"content-type": "application/json"} if body else {},
        extensions={"trace": hang_up_on_stop},
    )
    try:
        with _network_errors("unreachable"):
            response = client.send(request, stream=True)
    except ModelError:
        client.close()
        raise
    wait = {name: value for name, value in response.headers.items() if name == "retry-after"}
    return httpx2.Response(response.status_code, headers=wait, content=_body(response, client))


def _client(endpoint: Endpoint) -> httpx2.Client:
    key = {"authorization": f"Bearer {endpoint.api_key}"} if endpoint.api_key else {}
    return httpx2.Client(
        base_url=endpoint.base_url,
        headers={**endpoint.headers, **key},
        timeout=httpx2.Timeout(endpoint.timeout_seconds, connect=CONNECT_SECONDS),
        verify=_tls(),
        # A system proxy is how many networks reach a provider, but it cannot reach this computer.
        trust_env=not _is_loopback(httpx2.URL(endpoint.base_url).host),
    )


@cache
def _tls() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def _body(response: httpx2.Response, client: httpx2.Client) -> Iterator[bytes]:
    with closing(client), closing(response), _network_errors("dropped"):
        yield from response.iter_bytes()


@contextmanager
def _network_errors(otherwise: Cause) -> Iterator[None]:
    try:
        yield
    except (httpx2.ReadTimeout, httpx2.WriteTimeout):
        raise ModelError("timeout") from None
    except (httpx2.ReadError, httpx2.RemoteProtocolError):
        raise ModelError("dropped") from None
    except httpx2.LocalProtocolError:  # Its message quotes the header that it refused, key and all.
        raise ModelError("bad_request") from None
    except httpx2.HTTPError as error:
        raise ModelError(otherwise, str(error)) from None


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
