"""The transport under LangChain's client. Each request becomes an exchange with the run's source."""

import json
import re
from collections.abc import Iterator
from contextlib import closing

import httpx2

from toolcall_lab.formats import sse
from toolcall_lab.formats.errors import refusal_error
from toolcall_lab.formats.protocol import Json, PlainReply
from toolcall_lab.formats.registry import CLIENT_FORMATS
from toolcall_lab.gateway.exchange import Exchange, Received
from toolcall_lab.gateway.request_fixes import RequestFixes
from toolcall_lab.sources.http import retry_after
from toolcall_lab.sources.source import RequestContext, Source
from toolcall_lab.text import well_formed
from toolcall_lab.trace.events import Repair, Response, SentCall

# LangChain would complete the JSON of a cut-off call. It cannot complete this.
NOT_JSON = "(broken)"
STOPS = {
    "finished": "stop",
    "out_of_tokens": "length",
    "unfinished": "incomplete",
    "refused": "content_filter",
}


class Gateway(httpx2.BaseTransport):
    """Without `repair`, the client gets the server's own bytes, as it would outside the lab."""

    def __init__(
        self, source: Source, context: RequestContext, fixes: RequestFixes, *, repair: bool = True
    ) -> None:
        self._source, self._context, self._fixes, self._repair = source, context, fixes, repair
        self._format = CLIENT_FORMATS[source.format]

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        received = self._exchange(self._with_options(json.loads(request.content)))
        if not self._repair:
            headers = sse.EVENT_STREAM if self._source.stream else sse.JSON
            return httpx2.Response(200, headers=headers, content=received.response.raw)
        self._fixes.remember(received.reply, received.carried)
        return httpx2.Response(
            200, headers=sse.EVENT_STREAM, content=b"".join(self._format.streamed(_plain(received)))
        )

    def _with_options(self, body: Json) -> Json:
        source = self._source
        options = {"temperature": source.temperature, self._format.cap_field: source.reply_tokens}
        body |= {name: value for name, value in options.items() if value is not None} | dict(
            source.extra_body
        )
        return body if source.stream else self._format.unstreamed(body)

    def _exchange(self, asked: Json) -> Received:
        source, context, fixes, retry = self._source, self._context, self._fixes, False
        while True:
            context.raise_if_cancelled()
            body = fixes.apply(asked, self._format)
            written = json.dumps(body, ensure_ascii=False)
            text = well_formed(written)
            request = self._format.request(body if text == written else json.loads(text), text, retry=retry)
            exchange = Exchange(request, context.report)
            with closing(source.server.send(request, context)) as response:
                status, pieces = response.status_code, self._pieces(response)
                if response.is_success:
                    noted: list[Repair] = ["request_option"] if fixes.options or fixes.unwanted else []
                    return exchange.read(status, pieces, repair=self._repair, noted=noted)
                complaint = exchange.complaint(pieces)
            retry = self._repair and status in (400, 422) and fixes.adapt(asked, complaint, self._format)
            if not retry:
                context.report(Response(status, complaint))
                raise refusal_error(
                    status, complaint, sent_key=bool(source.secret), wait=retry_after(response.headers)
                )

    def _pieces(self, response: httpx2.Response) -> Iterator[bytes]:
        for piece in response.iter_bytes():
            self._context.raise_if_cancelled()
            yield piece


def _plain(received: Received) -> PlainReply:
    """The reply as a server that keeps to the format would have sent it."""
    response, reply = received.response, received.reply
    calls = [
        # A name goes back in the history, where providers reject most characters.
        SentCall(
            call.id,
            re.sub(r"[^\w-]", "_", call.name, flags=re.ASCII)[:64],
            NOT_JSON if call.arguments is None else json.dumps(call.arguments),
        )
        for call in reply.calls
        if received.verdict in ("finished", "out_of_tokens")
    ]
    stop = "tool_calls" if calls else STOPS[received.verdict]
    usage = None if response.input_tokens is None else (response.input_tokens, response.output_tokens or 0)
    return PlainReply(reply.text, calls, stop, usage=usage)
