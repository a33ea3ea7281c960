"""All the conversations that pass through one proxy, told apart by their histories."""

import threading
import time
from collections.abc import Callable, Iterable

from toolcall_lab.formats.errors import MISSHAPEN, ModelError, refusal_error
from toolcall_lab.formats.registry import read_request
from toolcall_lab.gateway.exchange import Exchange
from toolcall_lab.settings.secrets import Secrets, in_use, known_secrets
from toolcall_lab.settings.servers import MAX_MODEL_LENGTH
from toolcall_lab.text import well_formed
from toolcall_lab.trace.events import Ended, Event, Request, Response, SourceKind
from toolcall_lab.trace.files import check_shape
from toolcall_lab.watch.conversation import Asked, Conversation

MAX_CONVERSATIONS = 500
MAX_WEIGHT = 200 * 10**6  # Past either limit, the conversation that has been quiet longest is let go.
QUIET_SECONDS = 30  # Calls with no result by then are shown as they stand.
SURE_FIT, CATCH_UP_SECONDS = 7, 1

Answer = Callable[[], tuple[int, Iterable[bytes]]]  # Waits for the status. Both may raise ModelError.


class Conversations:
    def __init__(
        self,
        source: SourceKind = "watched",
        secrets: Secrets | None = None,
        on_close: Callable[[Conversation], object] = lambda conversation: None,
    ) -> None:
        self.version = 0  # Grows whenever a conversation begins, goes on or comes to rest.
        self.secrets = secrets or known_secrets()  # Each key that the agent sends joins them.
        self._source, self._on_close = source, on_close
        self._kept: dict[int, Conversation] = {}
        self._count = 0
        self._unplaced: list[object] = []  # One for each request that is not yet in a conversation, in order.
        self._changed = threading.Condition()

    def kept(self) -> list[Conversation]:
        with self._changed:
            for each in self._kept.values():
                if (
                    each.log.busy
                    and not each.in_flight
                    and time.monotonic() - each.last_heard > QUIET_SECONDS
                ):
                    each.rest()
                    self.version += 1
            return list(self._kept.values())

    def close(self) -> None:
        """The agent has gone."""
        with self._changed:
            self._changed.wait_for(lambda: not self._unplaced)
            self._changed.wait_for(
                lambda: not any(c.in_flight for c in self._kept.values()), CATCH_UP_SECONDS
            )
            for each in self._kept.values():
                each.rest()
                self._on_close(each)
            self.version += 1

    def observe(self, path: str, body: bytes, key: str, answer: Answer) -> threading.Thread:
        """Follow one exchange in a thread of its own. A body in another shape is left alone."""
        self.secrets |= Secrets([key])
        self._unplaced.append(place := object())
        reader = threading.Thread(target=self._follow, args=[place, path, body, key, answer], daemon=True)
        reader.start()
        return reader

    def _follow(self, place: object, path: str, body: bytes, key: str, answer: Answer) -> None:
        in_use.set(self.secrets)
        try:
            asked = _read(path, body)
            conversation, reply_id, failure = self._begin(asked, place, key), "", None
        except MISSHAPEN:
            return
        finally:
            with self._changed:
                self._unplaced.remove(place)
                self._changed.notify_all()

        def report(event: Event) -> None:
            if not isinstance(event, Request):  # That one is logged already.
                with self._changed:
                    conversation.report(event)

        try:
            exchange, (status, pieces) = Exchange(asked.request, report), answer()
            if status >= 300:
                report(Response(status, complaint := exchange.complaint(pieces)))
                raise refusal_error(status, complaint, sent_key=bool(key))
            reply_id = exchange.read(status, pieces, repair=False).id
        except ModelError as error:
            failure = Ended("model_error", error.cause, error.detail)
        except ConnectionAbortedError:  # The agent hung up.
            failure = Ended("cancelled")
        with self._changed:
            conversation.finish(reply_id, failure)
            self._forget_the_oldest()
            self.version += 1
            self._changed.notify_all()

    def _begin(self, asked: Asked, place: object, key: str) -> Conversation:
        def best() -> tuple[int, int]:
            return max(((each.fit(asked), -number) for number, each in self._kept.items()), default=(0, 0))

        def may_follow(each: Conversation) -> bool:
            return each.in_flight and (bool(asked.continues) or each.extends(asked))

        with self._changed:
            self._changed.wait_for(lambda: self._unplaced[0] is place)
            # The agent can read a reply, and answer it, before we have read it.
            self._changed.wait_for(
                lambda: not any(map(may_follow, self._kept.values())) or best()[0] >= SURE_FIT,
                CATCH_UP_SECONDS,
            )
            fit, number = best()
            if fit:
                conversation = self._kept[-number]
            else:
                self._count += 1
                conversation = self._kept[self._count] = Conversation(self._count, self._source)
            conversation.log.masking.secrets = self.secrets
            conversation.log.masking.add_key(key)
            conversation.begin(asked)
            self.version += 1
            return conversation

    def _forget_the_oldest(self) -> None:
        weight = sum(each.log.weight for each in self._kept.values())
        idle = sorted(
            (each for each in self._kept.values() if not each.in_flight), key=lambda c: c.last_heard
        )
        for each in idle[:-1]:
            if weight <= MAX_WEIGHT and len(self._kept) <= MAX_CONVERSATIONS:
                return
            weight -= self._kept.pop(each.number).log.weight
            each.rest()
            self._on_close(each)


def _read(path: str, body: bytes) -> Asked:
    if not (sent := read_request("POST", path, body)):
        raise LookupError(path)
    check_shape(sent.request)
    return Asked.of(sent.request, well_formed(sent.model)[:MAX_MODEL_LENGTH], sent.form.continues(sent.body))
