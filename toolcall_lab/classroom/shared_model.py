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
from typing import Any

import httpx2

from toolcall_lab.classroom.budget import reserve, settle
from toolcall_lab.classroom.errors import Refused, StoreError
from toolcall_lab.classroom.model_queue import model_slot
from toolcall_lab.classroom.records import MAX_REPLY_TOKENS
from toolcall_lab.classroom.store import Store
from toolcall_lab.formats import chunks
from toolcall_lab.formats.errors import ModelError, refusal_error, start_of
from toolcall_lab.formats.reply_reader import CARRIED_FIELDS
from toolcall_lab.sources.source import Cancelled, RequestContext, Server, Source
from toolcall_lab.text import Language
from toolcall_lab.trace.events import Cause, Queued

MAX_CALLS_AT_ONCE = 4  # For one browser. A comparison makes two, and may replace one that is still leaving.
# A complaint that names one of these is answered by changing the request, so the name has to get through.
OPTIONS = ("stream_options", "temperature", "max_completion_tokens", "reasoning_effort", *CARRIED_FIELDS)

logger = logging.getLogger(__name__)

_calls: Counter[str] = Counter()
_counting = threading.Lock()


def metered(source: Source, store: Store, token: str, slots: int, language: Language) -> Source:
    server = MeteredServer(source.server, bool(source.secret), store, token, slots, language)
    capped = {**source.extra_body, "max_tokens": MAX_REPLY_TOKENS}
    return replace(source, server=server, extra_body=capped, slots=1)


@dataclass(repr=False)
class MeteredServer:
    server: Server
    has_key: bool
    store: Store
    token: str
    slots: int
    language: Language

    def send(self, body: bytes, context: RequestContext) -> httpx2.Response:
        with ExitStack() as held:
            bill = self._admit(held, len(body) + MAX_REPLY_TOKENS, context)  # A token is at least a byte.
            try:
                response = self.server.send(body, context)
                if not response.is_success:
                    bill.used = 0
                    return self._refusal(response)
            except ModelError as error:
                if error.cause == "unreachable":
                    bill.used = 0
                raise _without_detail(error) from None
            reply = _Reply(response, bill, held.pop_all())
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

    def _refusal(self, response: httpx2.Response) -> httpx2.Response:
        complaint, status = start_of(response).decode(errors="replace"), response.status_code
        if status in (400, 422) and (named := [option for option in OPTIONS if option in complaint]):
            return httpx2.Response(status, json={"error": {"message": ", ".join(named)}})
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
    used: int | None = None

    def note(self, usage: Any) -> None:
        # Repeated usage is a running total. Some servers count reasoning in the total alone.
        with suppress(AttributeError, TypeError, ValueError, OverflowError):
            parts = int(usage.get("prompt_tokens") or 0) + int(usage.get("completion_tokens") or 0)
            self.used = max(parts, int(usage.get("total_tokens") or 0), self.used or 0) or None

    def settle(self) -> None:
        with suppress(StoreError):  # The worst case stays charged.
            settle(self.store, self.reservation, self.used)


class _Reply(httpx2.SyncByteStream):
    """Passes the reply on, and holds the slot and the reservation until it is closed."""

    def __init__(self, response: httpx2.Response, bill: _Bill, held: ExitStack) -> None:
        self._response, self._bill, self._held = response, bill, held
        self._releasing = threading.Lock()

    def __iter__(self) -> Iterator[bytes]:
        payloads = chunks.Payloads(codecs.iterdecode(self._response.iter_bytes(), "utf-8", "replace"))
        has_choices = False
        try:
            for payload in payloads:
                if _is_error(payload):
                    raise ModelError("stream_error")
                if payload.keys() & {"choices", "usage"}:
                    has_choices |= bool(payload.get("choices"))
                    self._bill.note(payload.get("usage"))
                    yield chunks.event(payload) if payloads.streamed else json.dumps(payload).encode()
            if not has_choices:
                raise ModelError("not_a_reply")
        except ModelError as error:
            raise _without_detail(error) from None
        if payloads.streamed and payloads.closed_properly:
            yield chunks.DONE

    def close(self) -> None:
        self._response.close()
        self.release()

    def release(self) -> None:
        with self._releasing:
            self._held.close()


def _is_error(payload: Any) -> bool:
    match payload:
        case {"object": "error"} | {"choices": [{"finish_reason": "error"}, *_]}:
            return True
        case {"choices": [{"error": error}, *_]} if error:
            return True
    return not isinstance(payload, dict) or bool(payload.get("error"))


def _without_detail(error: ModelError) -> ModelError:
    logger.warning("The shared model failed: %s", error.cause)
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
