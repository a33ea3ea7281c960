"""The host's model as the class gets it: in turn, under budget, and without the provider's errors.

An error may quote part of the key or name the host's account, in any spelling. Striking out what looks like
the key would let a learner test guesses at it, so only the error's cause leaves this module.
"""

import codecs
import json
import logging
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace

import httpx2

from toolcall_lab.classroom.budget import reserve, settle
from toolcall_lab.classroom.errors import Refused, StoreError
from toolcall_lab.classroom.model_queue import model_slot
from toolcall_lab.classroom.records import MAX_REPLY_TOKENS
from toolcall_lab.classroom.store import Store
from toolcall_lab.formats import sse
from toolcall_lab.formats.errors import MISSHAPEN, ModelError, refusal_error, stream_error
from toolcall_lab.formats.protocol import Format
from toolcall_lab.formats.registry import CLIENT_FORMATS
from toolcall_lab.sources.http import start_of
from toolcall_lab.sources.source import Cancelled, RequestContext, Server, Source
from toolcall_lab.text import Language
from toolcall_lab.trace.events import Cause, Queued, Request

MAX_CALLS_AT_ONCE = 4  # For one browser. A comparison makes two, and may replace one that is still leaving.

logger = logging.getLogger(__name__)

_calls: Counter[str] = Counter()
_counting = threading.Lock()


def metered(source: Source, store: Store, token: str, slots: int, language: Language) -> Source:
    server = MeteredServer(source.server, bool(source.secret), store, token, slots, language)
    return replace(source, server=server, reply_tokens=MAX_REPLY_TOKENS, slots=1)


@dataclass(repr=False)
class MeteredServer:
    server: Server
    has_key: bool
    store: Store
    token: str
    slots: int
    language: Language

    def send(self, request: Request, context: RequestContext) -> httpx2.Response:
        form = CLIENT_FORMATS[request.format]
        worst_case = len(request.body.encode()) + MAX_REPLY_TOKENS  # A token is at least a byte.
        with ExitStack() as held:
            bill = self._admit(held, worst_case, context)
            try:
                response = self.server.send(request, context)
                if not response.is_success:
                    bill.used = 0
                    return self._refusal(response, request)
            except ModelError as error:
                if error.cause == "unreachable":
                    bill.used = 0
                raise _without_detail(error) from None
            reply = _Reply(response, form, bill, held.pop_all())
        context.on_cancel(reply.release)  # A run that is stopped may never read or close its reply.
        return httpx2.Response(response.status_code, stream=reply)

    def _admit(self, held: ExitStack, tokens: int, context: RequestContext) -> "_Bill":
        places: list[int] = []

        def tell(place: int) -> None:
            places.append(place)
            context.report(Queued(place))

        try:
            held.enter_context(_counted(self.token))
            slot = model_slot(
                self.store, self.token, self.slots, on_wait=tell, cancelled=lambda: context.cancelled
            )
            if not held.enter_context(slot):
                raise Cancelled
            if places:
                tell(0)
            bill = _Bill(self.store, reserve(self.store, self.token, tokens))
        except Refused as refusal:
            cause: Cause = "class_budget" if refusal.reason == "class_budget" else "learner_budget"
            raise ModelError(cause, refusal.message(self.language)) from None
        except StoreError as error:
            logger.warning("A call to the shared model could not be booked: %s", error)
            raise ModelError("class_model", error.message(self.language)) from None
        held.callback(bill.settle)
        return bill

    def _refusal(self, response: httpx2.Response, request: Request) -> httpx2.Response:
        complaint, status = start_of(response).decode(errors="replace"), response.status_code
        # A complaint about an option is answered by changing the request, so its name has to get through.
        form, body = CLIENT_FORMATS[request.format], json.loads(request.body)
        changes = {
            name: new for name, new in form.adjustments(body, complaint).items() if body.get(name) != new
        }
        named = [*changes, *(name for name in form.unwanted_in(complaint) if f'"{name}":' in request.body)]
        if status in (400, 422) and named:
            return httpx2.Response(
                status, json={"error": {"message": ", ".join(f"'{name}'" for name in named)}}
            )
        error = refusal_error(status, complaint, sent_key=self.has_key)
        if error.cause == "rate_limit":  # An evaluation waits as the header says.
            return httpx2.Response(
                status, headers=response.headers, json={"error": {"message": "Rate limit"}}
            )
        raise error


@dataclass
class _Bill:
    store: Store
    reservation: int
    used: int | None = None  # Set once the count is known. Until then the worst case stands.
    counts: tuple[int, int] = (0, 0)

    def note(self, usage: tuple[int, int] | None) -> None:
        if usage:  # Repeated usage is a running total.
            self.counts = max(self.counts[0], usage[0]), max(self.counts[1], usage[1])
            self.used = sum(self.counts) if self.counts[1] else None

    def settle(self) -> None:
        with suppress(StoreError):  # The worst case stays charged.
            settle(self.store, self.reservation, self.used)


class _Reply(httpx2.SyncByteStream):
    """Passes the reply on, and holds the slot and the reservation until it is closed."""

    def __init__(self, response: httpx2.Response, form: Format, bill: _Bill, held: ExitStack) -> None:
        self._response, self._format, self._bill, self._held = response, form, bill, held
        self._releasing = threading.Lock()

    def __iter__(self) -> Iterator[bytes]:
        payloads = sse.Payloads(codecs.iterdecode(self._response.iter_bytes(), "utf-8", "replace"))
        form, began = self._format, False
        try:
            for payload in payloads:
                if error := form.error_in(payload):
                    raise stream_error(error)
                usage, is_reply = form.usage_in(payload), form.is_reply(payload)
                self._bill.note(usage)
                began |= is_reply
                if is_reply or usage:
                    yield sse.event(payload) if payloads.streamed else sse.encoded(payload)
            if not began:
                raise ModelError("not_a_reply")
        except MISSHAPEN:
            raise _without_detail(ModelError("not_a_reply")) from None
        except ModelError as error:
            raise _without_detail(error) from None
        if payloads.streamed and payloads.closed_properly:
            yield sse.DONE

    def close(self) -> None:
        self._response.close()
        self.release()

    def release(self) -> None:
        with self._releasing:
            self._held.close()


def _without_detail(error: ModelError) -> ModelError:
    logger.warning("The shared model failed: %s", error.cause)
    if error.cause == "context_full":
        return ModelError(error.cause)
    # The usual advice is about keys, URLs and servers, which only the instructor can act on.
    return ModelError("class_model", error.cause)


@contextmanager
def _counted(token: str) -> Iterator[None]:
    with _counting:
        if _calls[token] >= MAX_CALLS_AT_ONCE:
            raise ModelError("model_busy")
        _calls[token] += 1
    try:
        yield
    finally:
        with _counting:
            _calls[token] -= 1
            if not _calls[token]:
                del _calls[token]
