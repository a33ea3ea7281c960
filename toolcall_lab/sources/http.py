"""The one HTTP client: for replies, lists of models and embeddings."""

import json
import re
import socket
import ssl
import threading
import time
import urllib.request
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from email.utils import mktime_tz, parsedate_tz
from functools import cache
from typing import Any

import httpx2
from socksio import SOCKSError

from toolcall_lab.formats.errors import ModelError, refusal_error
from toolcall_lab.formats.registry import FORMATS
from toolcall_lab.settings.endpoint import Endpoint, is_loopback
from toolcall_lab.settings.secrets import Secrets
from toolcall_lab.sources.source import RequestContext
from toolcall_lab.trace.events import Cause

CONNECT_SECONDS = 10
MAX_ERROR_BYTES = 2**16


def open_request(endpoint: Endpoint, path: str, body: bytes, context: RequestContext) -> httpx2.Response:
    """Only the endpoint's own key and headers are sent, and a redirect is never followed."""

    def hang_up_on_cancel(step: str, info: dict[str, Any]) -> None:
        # Closing a response does not wake a blocked read, nor tell the server to stop generating.
        if step.endswith(("connect_tcp.complete", "start_tls.complete")):
            connection = info["return_value"].get_extra_info("socket")
            context.on_cancel(lambda: _hang_up(connection))

    proxy = proxy_for(httpx2.URL(endpoint.base_url))
    client = _client(endpoint, proxy)
    request = client.build_request(
        "POST" if body else "GET",
        path,
        content=body or None,
        headers={"content-type": "application/json"} if body else {},
        extensions={"trace": hang_up_on_cancel},
    )
    try:
        with network_errors("proxy" if proxy else "unreachable"):
            response = client.send(request, stream=True)
    except ModelError:
        client.close()
        raise
    wait = {name: value for name, value in response.headers.items() if name == "retry-after"}
    return httpx2.Response(response.status_code, headers=wait, content=_body(response, client))


def fetch_json(endpoint: Endpoint, path: str, body: bytes = b"", *, seconds: float, megabytes: int) -> Any:
    """`seconds` bounds the whole exchange. A timeout alone lets a slow trickle go on for ever."""
    context = RequestContext(lambda event: None)
    deadline = threading.Timer(seconds, context.cancel)
    deadline.daemon = True
    deadline.start()
    content = bytearray()
    try:
        with closing(open_request(endpoint, path, body, context)) as response:
            if not response.is_success:
                key = Secrets([endpoint.api_key], however_short=True)  # This error enters no log.
                complaint = key.hide(start_of(response).decode(errors="replace"))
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


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The seconds that a server asks us to wait. The header holds a number or a date."""
    asked = headers.get("retry-after", "").strip()
    if re.fullmatch(r"\d{1,9}(\.\d+)?", asked):
        return float(asked)
    with suppress(ValueError, OverflowError):
        if when := parsedate_tz(asked):
            return max(0.0, mktime_tz(when) - time.time())
    return None


def start_of(refusal: httpx2.Response) -> bytes:
    """As much of an error's body as could explain it."""
    body = b""
    with closing(refusal):
        for piece in refusal.iter_bytes():
            if len(body := body + piece) > MAX_ERROR_BYTES:
                break
    return body[:MAX_ERROR_BYTES]


def proxy_for(url: httpx2.URL) -> str | None:
    """A system proxy is how many networks reach a provider, but it cannot reach this computer."""
    if is_loopback(url.host) or urllib.request.proxy_bypass(url.netloc.decode()):
        return None
    proxies = urllib.request.getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if proxy and "://" not in proxy:
        return f"http://{proxy}"
    return proxy and re.sub("^socks://", "socks5://", proxy)  # GNOME writes it so.


def _client(endpoint: Endpoint, proxy: str | None) -> httpx2.Client:
    with _set_up_errors():
        return httpx2.Client(
            base_url=endpoint.base_url,
            headers={**endpoint.headers, **FORMATS[endpoint.format].key_headers(endpoint.api_key)},
            timeout=httpx2.Timeout(endpoint.timeout_seconds, connect=CONNECT_SECONDS),
            verify=_tls(),
            proxy=proxy,
            trust_env=False,
        )


def passing_client(base_url: str) -> httpx2.AsyncClient:
    """For another program's requests, which keep their own time limits."""
    with _set_up_errors():
        unlimited = httpx2.Limits(max_connections=None)
        proxy = proxy_for(httpx2.URL(base_url))
        return httpx2.AsyncClient(verify=_tls(), proxy=proxy, limits=unlimited, timeout=None, trust_env=False)


@contextmanager
def _set_up_errors() -> Iterator[None]:
    try:
        yield
    except (ValueError, httpx2.InvalidURL):  # Its message may quote the proxy's password.
        raise ModelError(
            "proxy", "The proxy's address must start with http://, https:// or socks5://."
        ) from None
    except OSError as error:
        raise ModelError("certificate", f"SSL_CERT_FILE: {error}") from None


@cache
def _tls() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


def _body(response: httpx2.Response, client: httpx2.Client) -> Iterator[bytes]:
    with closing(client), closing(response), network_errors("dropped"):
        yield from response.iter_bytes()


@contextmanager
def network_errors(otherwise: Cause) -> Iterator[None]:
    try:
        yield
    except (httpx2.ReadTimeout, httpx2.WriteTimeout):
        raise ModelError("timeout") from None
    except httpx2.LocalProtocolError:  # Its message quotes the header that it refused, key and all.
        raise ModelError("bad_request") from None
    except (httpx2.HTTPError, SOCKSError) as error:
        if _has_cause(error, ssl.SSLCertVerificationError):
            raise ModelError("certificate", str(error)) from None
        was_cut = isinstance(error, httpx2.ReadError | httpx2.RemoteProtocolError) and otherwise != "proxy"
        raise (ModelError("dropped") if was_cut else ModelError(otherwise, str(error))) from None


def _has_cause(error: BaseException | None, kind: type[Exception]) -> bool:
    return error is not None and (
        isinstance(error, kind) or _has_cause(error.__cause__ or error.__context__, kind)
    )


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
