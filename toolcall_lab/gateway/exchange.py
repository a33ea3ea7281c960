"""Reading one reply, once, and writing every event about it."""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from toolcall_lab.formats.draft import Draft
from toolcall_lab.formats.errors import MISSHAPEN, ModelError, stream_error
from toolcall_lab.formats.registry import FORMATS
from toolcall_lab.formats.sse import JSON_LINES, Payloads
from toolcall_lab.loops.stops import StopKind
from toolcall_lab.trace.events import Event, Repair, Reply, Request, Response

MAX_REPLY_BYTES = 4 * 2**20
# Not part of the event format, so its parser skips it. Older llama.cpp reports errors this way.
ERROR_LINE = re.compile(r"^error: ?(.+)", re.MULTILINE)


@dataclass(frozen=True)
class Received:
    response: Response
    reply: Reply
    carried: object  # What must go back with later requests.
    id: str
    verdict: StopKind


class Exchange:
    def __init__(self, request: Request, report: Callable[[Event], object]) -> None:
        self._request, self._report = request, report
        self._format = FORMATS[request.format]
        self._raw: list[str] = []
        report(request)

    def complaint(self, body: Iterable[bytes]) -> str:
        return "".join(self._decode(body))

    def read(
        self, status: int, body: Iterable[bytes], *, repair: bool = True, noted: Iterable[Repair] = ()
    ) -> Received:
        """Text is reported at once, and calls are judged once the reply is whole. May raise ModelError."""
        draft = Draft(self._request, self._report)
        draft.repairs.update(noted)
        try:
            in_lines = self._request.stream and self._format.stream_headers == JSON_LINES
            self._fill(draft, Payloads(self._decode(body), in_lines=in_lines))
            reply = draft.finish(repair=repair)
        finally:
            response = draft.as_response(status, self._raw_text(), repair=repair)
            self._report(response)
        self._report(reply)
        return Received(response, reply, draft.carried, draft.id, draft.verdict)

    def _fill(self, draft: Draft, payloads: Payloads) -> None:
        form = self._format
        read = form.reader(draft)
        for payload in payloads:
            try:
                if error := form.error_in(payload):
                    raise stream_error(error)
                draft.began |= form.is_reply(payload)
                read(payload)
                if usage := form.usage_in(payload):
                    draft.count_tokens(*usage)
            except MISSHAPEN:
                raise ModelError("not_a_reply", str(payload)) from None
            if draft.closed:
                break
        try:
            draft.settle()
        except MISSHAPEN:
            raise ModelError("not_a_reply", self._raw_text().strip()) from None
        if payloads.streamed != self._request.stream:
            draft.repairs.add("reply_form")
        if not draft.finish_reason and (reported := ERROR_LINE.search(self._raw_text())):
            raise stream_error(reported[1])
        if not draft.began:
            raise ModelError("not_a_reply", self._raw_text().strip())
        if not (payloads.closed_properly or draft.closed or draft.finish_reason):
            raise ModelError("dropped")

    def _raw_text(self) -> str:
        return "".join(self._raw)

    def _decode(self, body: Iterable[bytes]) -> Iterator[str]:
        for piece in codecs.iterdecode(_limited(body), "utf-8", "replace"):
            self._raw.append(piece)
            yield piece


def _limited(body: Iterable[bytes]) -> Iterator[bytes]:
    size = 0
    for piece in body:
        size += len(piece)
        if size > MAX_REPLY_BYTES:
            raise ModelError("too_large", f"More than {MAX_REPLY_BYTES // 2**20} MB in one reply.")
        yield piece
