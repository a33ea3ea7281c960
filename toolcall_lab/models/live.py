"""A real server, over the network."""

import ipaddress
import socket
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from typing import Any

import httpx2

from toolcall_lab.models.endpoint import Endpoint
from toolcall_lab.models.errors import ModelError, refusal_error
from toolcall_lab.models.source import Caller, Source
from toolcall_lab.trace.events import Cause

CONNECT_SECONDS = 10


def live_source(endpoint: Endpoint) -> Source:
    return Source(
        "live", endpoint.model, LiveServer(endpoint), endpoint.stream, endpoint.extra_body, endpoint.api_key
    )


class LiveServer:
    """Builds its own request, so that only the endpoint's key and headers can leave. Never redirected."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint

    def send(self, body: bytes, caller: Caller) -> httpx2.Response:
        def hang_up_on_stop(step: str, info: dict[str, Any]) -> None:
            # Closing a response does not wake a blocked read, nor tell the server to stop generating.
            if step.endswith(("connect_tcp.complete", "start_tls.complete")):
                connection = info["return_value"].get_extra_info("socket")
                caller.on_stop(lambda: _hang_up(connection))

        client = _client(self.endpoint)
        request = client.build_request(
            "POST",
            "chat/completions",
            content=body,
            headers={"content-type": "application/json"},
            extensions={"trace": hang_up_on_stop},
        )
        try:
            with _network_errors("unreachable"):
                response = client.send(request, stream=True)
        except ModelError:
            client.close()
            raise
        return httpx2.Response(response.status_code, content=_body(response, client))


def list_models(endpoint: Endpoint) -> list[str]:
    with _client(endpoint) as client, _network_errors("unreachable"):
        response = client.get("models", timeout=CONNECT_SECONDS)
    if not response.is_success:
        body = response.text.replace(endpoint.api_key, "[key]") if endpoint.api_key else response.text
        raise refusal_error(response.status_code, body, sent_key=bool(endpoint.api_key))
    try:
        return sorted(str(model["id"]) for model in response.json()["data"] or ())
    except (ValueError, LookupError, TypeError):
        raise ModelError("not_a_reply") from None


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
