"""A real server, over the network."""

import hashlib

import httpx2

from toolcall_lab.formats.errors import ModelError
from toolcall_lab.formats.registry import CLIENT_FORMATS
from toolcall_lab.settings.endpoint import Endpoint
from toolcall_lab.settings.secrets import Secrets
from toolcall_lab.settings.servers import MAX_MODEL_LENGTH
from toolcall_lab.sources.http import fetch_json, open_request
from toolcall_lab.sources.source import RequestContext, Source
from toolcall_lab.text import well_formed
from toolcall_lab.trace.events import Request

LISTING_SECONDS = 10
LISTING_MEGABYTES = 8
MAX_LISTED_MODELS = 10_000


def live_source(endpoint: Endpoint) -> Source:
    return Source(
        "live",
        endpoint.model,
        LiveServer(endpoint),
        stream=endpoint.stream,
        extra_body=endpoint.extra_body,
        secret=endpoint.api_key,
        identity=_identity(endpoint),
        slots=endpoint.slots,
        format=endpoint.format,
        temperature=endpoint.temperature,
        reply_tokens=endpoint.reply_tokens,
    )


def _identity(endpoint: Endpoint) -> str:
    server = endpoint.local_model or endpoint.base_url.rstrip("/")
    shaping = server, endpoint.temperature, endpoint.reply_tokens, endpoint.extra_body
    return hashlib.sha256(repr(shaping).encode()).hexdigest()[:16]


class LiveServer:
    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint

    def send(self, request: Request, context: RequestContext) -> httpx2.Response:
        return open_request(
            self.endpoint, CLIENT_FORMATS[request.format].path, request.body.encode(), context
        )


def list_models(endpoint: Endpoint) -> list[str]:
    path = CLIENT_FORMATS[endpoint.format].models_path
    listing = fetch_json(endpoint, path, seconds=LISTING_SECONDS, megabytes=LISTING_MEGABYTES)
    try:
        names = {str(model["id"]) for model in listing["data"] or ()}
    except (LookupError, TypeError):
        raise ModelError("not_a_reply") from None
    if len(names) > MAX_LISTED_MODELS:
        raise ModelError("too_large", f"More than {MAX_LISTED_MODELS:,} models.")
    usable = sorted(well_formed(name) for name in names if len(name) <= MAX_MODEL_LENGTH)
    return Secrets([endpoint.api_key]).hide_in(usable)
