"""The transport under `ChatOpenAI`: it reports the exact bytes, and repairs dialects for both loops."""

import codecs
import json
import re
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import httpx2
from langchain_openai import ChatOpenAI
from pydantic import SecretStr

from toolcall_lab.formats import chunks
from toolcall_lab.formats.errors import ModelError, refusal_error
from toolcall_lab.formats.reply_reader import ReplyReader
from toolcall_lab.gateway.request_fixes import RequestFixes
from toolcall_lab.settings.secrets import MIN_SECRET_LENGTH, StreamCleaner, cleaned, without_pieces
from toolcall_lab.sources.source import RequestContext, Source
from toolcall_lab.trace.events import CallDelta, Request, Response

MAX_REPLY_BYTES = 4 * 2**20
# Not part of the event format, so its parser skips it. Older llama.cpp reports errors this way.
ERROR_LINE = re.compile(r"^error: ?(.+)", re.MULTILINE)


def chat_model(transport: httpx2.BaseTransport, model: str, *, stream: bool = True) -> ChatOpenAI:
    """The real address and key stay in the transport, out of reach of LangChain and its tracing."""
    return ChatOpenAI(
        model=model,
        base_url="http://model.invalid/v1",
        api_key=SecretStr("unused"),
        openai_proxy=None,
        http_client=httpx2.Client(transport=transport, trust_env=False),
        temperature=0,
        max_retries=0,
        disable_streaming=not stream,
        stream_usage=True,
        use_responses_api=False,
        output_version="v0",
    )


class Wire(httpx2.BaseTransport):
    def __init__(
        self, source: Source, context: RequestContext, fixes: RequestFixes, *, repair: bool = True
    ) -> None:
        self.source, self.context, self.fixes, self.repair = source, context, fixes, repair
        self.last_reply: ReplyReader | None = None
        self._secret = source.secret if len(source.secret) >= MIN_SECRET_LENGTH else ""

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        body, response = self._send(json.loads(request.content) | dict(self.source.extra_body))
        self.last_reply = ReplyReader(body, self._secret)
        relayed = self._relay(response, self.last_reply, stream=bool(body.get("stream")))
        headers = chunks.EVENT_STREAM if body.get("stream") else {"content-type": "application/json"}
        return httpx2.Response(200, headers=headers, content=relayed)

    def _send(self, asked: dict[str, Any]) -> tuple[dict[str, Any], httpx2.Response]:
        retry = False
        while True:
            self.context.raise_if_cancelled()
            body = self.fixes.apply(asked) if self.repair else asked
            text = cleaned(json.dumps(body, ensure_ascii=False), self._secret)
            self.context.report(Request(text, retry))
            response = self.source.server.send(text.encode(), self.context)
            if response.is_success:
                return body, response
            with closing(response):
                complaint = without_pieces("".join(self._receive(response, [])), self._secret)
            if response.status_code in (401, 403):  # Here even a short key is quoted as a key.
                complaint = cleaned(complaint, self.source.secret)
            retry = response.status_code in (400, 422) and self.fixes.adapt(body, complaint)
            if not retry:
                self.context.report(Response(response.status_code, complaint))
                raise refusal_error(response.status_code, complaint, sent_key=bool(self.source.secret))

    def _relay(self, response: httpx2.Response, reply: ReplyReader, *, stream: bool) -> Iterator[bytes]:
        """Text passes at once. Calls are held until the reply is whole: only then can they be judged."""
        raw: list[str] = []
        payloads = chunks.Payloads(self._receive(response, raw))
        try:
            for payload in payloads:
                for delta in reply.read(payload):
                    if isinstance(delta, CallDelta):
                        self.context.report(delta)
                    elif stream and self.repair:
                        yield chunks.chunk({"role": "assistant", "content": delta.text})
                if not self.repair:
                    yield chunks.event(payload)
            if not reply.finish_reason and (reported := ERROR_LINE.search("".join(raw))):
                raise ModelError("stream_error", reported[1])
            if not reply.has_choices:
                raise ModelError("not_a_reply", without_pieces("".join(raw), self._secret).strip())
            if not (payloads.closed_properly or reply.finish_reason):
                raise ModelError("dropped")
            last_words = reply.finish()
        finally:
            response.close()
            for delta in reply.held_fragments():
                self.context.report(delta)
            self._report(reply, response.status_code, raw, wrong_form=payloads.streamed != stream)
        self.fixes.remember(reply)
        yield _closing_bytes(reply, last_words, stream) if self.repair else chunks.DONE

    def _receive(self, response: httpx2.Response, raw: list[str]) -> Iterator[str]:
        """The key is struck here, before anything else reads the reply."""
        text = codecs.iterdecode(self._within_limit(response), "utf-8", "replace")
        for piece in StreamCleaner(self._secret).through(text):
            raw.append(piece)
            yield piece

    def _within_limit(self, response: httpx2.Response) -> Iterator[bytes]:
        size = 0
        for piece in response.iter_bytes():
            self.context.raise_if_cancelled()
            size += len(piece)
            if size > MAX_REPLY_BYTES:
                raise ModelError("too_large", f"More than {MAX_REPLY_BYTES // 2**20} MB in one reply.")
            yield piece

    def _report(self, reply: ReplyReader, status: int, raw: list[str], *, wrong_form: bool) -> None:
        if wrong_form:
            reply.repairs.add("reply_form")
        if self.fixes.options or self.fixes.unwanted_fields:
            reply.repairs.add("request_option")
        self.context.report(
            reply.as_event(status, without_pieces("".join(raw), self._secret), repaired=self.repair)
        )


def _closing_bytes(reply: ReplyReader, last_words: str, stream: bool) -> bytes:
    calls = [
        {
            "index": position,
            "id": call.id,
            "type": "function",
            "function": {
                "name": call.name,
                # LangChain completes cut-off JSON and runs it. It cannot complete this.
                "arguments": "broken" if call.arguments is None else json.dumps(call.arguments),
            },
        }
        for position, call in enumerate(reply.calls)
    ]
    message = {"role": "assistant", "content": last_words if stream else reply.text, "tool_calls": calls}
    if stream:
        return chunks.chunk(message, reply.finish_reason, usage=reply.usage) + chunks.DONE
    return chunks.completion(message, reply.finish_reason, usage=reply.usage)
