"""Waiting out a rate limit, for all of an evaluation's runs together."""

import time

import httpx2

from toolcall_lab.formats.errors import refusal_error
from toolcall_lab.sources.http import retry_after, start_of
from toolcall_lab.sources.source import RequestContext, Server
from toolcall_lab.trace.events import Request

MAX_WAIT_SECONDS = 120  # A longer wait is better spent with the evaluation stopped and saved.
MAX_WAITS = 6  # For one request. With no Retry-After they add up to a minute.


class WaitingServer:
    def __init__(self, server: Server) -> None:
        self.refusals = 0
        self._server = server
        self._not_before = 0.0
        self._last_word = b""  # A refusal that no bearable wait would end. It answers every later request.

    @property
    def seconds_to_wait(self) -> float:
        return max(0.0, self._not_before - time.monotonic())

    def send(self, request: Request, context: RequestContext) -> httpx2.Response:
        waits = 0
        while True:
            while seconds := self.seconds_to_wait:
                context.wait(seconds)
            if self._last_word:
                return httpx2.Response(429, content=self._last_word)
            response = self._server.send(request, context)
            status, asked = response.status_code, retry_after(response.headers)
            if status != 429 and not (status in (503, 529) and asked is not None):
                return response
            response = httpx2.Response(status, headers=response.headers, content=start_of(response))
            seconds = 2**waits if asked is None else asked
            is_quota = refusal_error(status, response.text, sent_key=True).cause == "quota"
            if seconds > MAX_WAIT_SECONDS or (is_quota and asked is None):
                self._last_word = response.content or b"Too many requests"
            if self._last_word or waits == MAX_WAITS:
                return response
            waits, self.refusals = waits + 1, self.refusals + 1
            self._not_before = max(self._not_before, time.monotonic() + seconds)
