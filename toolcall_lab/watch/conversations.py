"""All the conversations that pass through one proxy, told apart by their histories."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from toolcall_lab.formats.errors import MISSHAPEN, ModelError, refusal_error
from toolcall_lab.formats.pieces import PieceReader
from toolcall_lab.formats.registry import format_at
from toolcall_lab.gateway.exchange import Exchange
from toolcall_lab.settings.secrets import Secrets, in_use, known_secrets
from toolcall_lab.settings.servers import MAX_MODEL_LENGTH
from toolcall_lab.text import well_formed
from toolcall_lab.trace.events import Ended, Event, Request, Response, SourceKind
from toolcall_lab.trace.rows import check_shape
from toolcall_lab.trace.sharing import NOTHING_SENT, SharedRequest
from toolcall_lab.watch.conversation import Conversation
from toolcall_lab.watch.matching import RULES, RULES_BY_ID, SURE_RULES, Asked, Rule
from toolcall_lab.watch.tool_runs import Passage, ToolRuns

MAX_CONVERSATIONS = 500
MAX_WEIGHT = 200 * 10**6  # Past either limit, the conversation that has been quiet longest is let go.
CATCH_UP_SECONDS, GLANCE_SECONDS, LISTEN_SECONDS = 2, 0.001, 0.25

Answer = Callable[[], tuple[int, Iterable[bytes]]]  # Waits for the status. Both may raise ModelError.


class Conversations:
    def __init__(
        self,
        source: SourceKind = "watched",
        secrets: Secrets | None = None,
        on_close: Callable[[Conversation], object] = lambda conversation: None,
        on_change: Callable[[Conversation], object] = lambda conversation: None,
        tool_runs: ToolRuns | None = None,
    ) -> None:
        self.tool_runs = tool_runs
        self.version = 0  # Grows whenever a conversation begins, goes on or comes to rest.
        self.secrets = secrets or known_secrets()  # Each key that the agent sends joins them.
        self.source, self._on_close, self._on_change = source, on_close, on_change
        self._reader, self._checked = PieceReader(), NOTHING_SENT
        self._reading: dict[Conversation, Callable[[], bool]] = {}  # Whether each reply has bytes unread.
        self._kept: dict[int, Conversation] = {}
        self._count = 0
        self._unplaced: list[object] = []  # One for each request that is not yet in a conversation, in order.
        self._changed = threading.Condition()

    def kept(self) -> list[Conversation]:
        with self._changed:
            if self.tool_runs:
                self.tool_runs.settle()
            return list(self._kept.values())

    @contextmanager
    def hearing_of_tools(self) -> Iterator[None]:
        """A tool's run is a change too, though no request may follow it for a long time."""
        is_over = threading.Event()
        lengths: dict[int, int] = {}

        def listen() -> None:
            while not is_over.wait(LISTEN_SECONDS):
                with self._changed:
                    for each in self.kept():
                        if each.log.busy and not each.in_flight and lengths.get(each.number) != len(each.log):
                            lengths[each.number] = len(each.log)
                            self._on_change(each)

        (listener := threading.Thread(target=listen, daemon=True)).start()
        try:
            yield
        finally:
            is_over.set()
            listener.join()

    def close(self) -> None:
        """The agent has gone."""
        with self._changed:
            self._changed.wait_for(lambda: not self._unplaced)
            self._changed.wait_for(
                lambda: not any(c.in_flight for c in self._kept.values()), CATCH_UP_SECONDS
            )
            for each in self._kept.values():
                self._let_go(each)
            self.version += 1

    def observe(
        self,
        path: str,
        body: bytes,
        key: str,
        answer: Answer,
        is_behind: Callable[[], bool] = lambda: True,
        passage: Passage | None = None,
    ) -> threading.Thread:
        """Follow one exchange in a thread of its own. A body in another shape is left alone."""
        self.secrets |= Secrets([key])
        self._unplaced.append(place := object())
        reader = threading.Thread(
            target=self._follow, args=[place, path, body, key, answer, is_behind, passage], daemon=True
        )
        reader.start()
        return reader

    def _follow(
        self,
        place: object,
        path: str,
        body: bytes,
        key: str,
        answer: Answer,
        is_behind: Callable[[], bool],
        passage: Passage | None,
    ) -> None:
        in_use.set(self.secrets)
        try:
            with self._changed:
                self._changed.wait_for(lambda: self._unplaced[0] is place)
            asked = self._read(path, body)
            if self.tool_runs and passage:
                self.tool_runs.offered(passage, asked.request.tools)
            conversation, reply_id, failure = self._begin(asked, key, is_behind, passage), "", None
        except MISSHAPEN:
            if self.tool_runs and passage:
                self.tool_runs.unreadable(passage)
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
            if self.tool_runs and passage:
                self.tool_runs.replied(passage, conversation)
            del self._reading[conversation]
            self._on_change(conversation)
            self._forget_the_oldest()
            self.version += 1
            self._changed.notify_all()

    def _read(self, path: str, content: bytes) -> Asked:
        if not (form := format_at("POST", path)):
            raise LookupError(path)
        body, pieces = self._reader.read(content.decode(), form.history_field)
        read = form.request(body, "", path=path)
        check_shape(read, self._checked)
        self._checked = SharedRequest.of(read, [piece.text for piece in pieces], read.messages, None)
        model = well_formed(form.model_in(path, body))[:MAX_MODEL_LENGTH]
        return Asked(self._checked, model, form.continues(body), pieces)

    def _begin(
        self, asked: Asked, key: str, is_behind: Callable[[], bool], passage: Passage | None
    ) -> Conversation:
        with self._changed:
            self._catch_up()
            if (conversation := self._match(asked)) and conversation.is_full:
                conversation.report(Ended("limit", "trace_size"))
                self._let_go(self._kept.pop(conversation.number))
                conversation = None
            conversation = conversation or self._keep(Conversation(0, self.source))
            conversation.log.masking.secrets = self.secrets
            conversation.log.masking.add_key(key)
            if self.tool_runs:
                self.tool_runs.go_on(conversation, asked, passage)
            conversation.begin(asked)
            self._reading[conversation] = is_behind
            self._on_change(conversation)
            self.version += 1
            return conversation

    def _catch_up(self) -> None:
        """The agent can read a reply, and answer it, before we have read it."""
        deadline = time.monotonic() + CATCH_UP_SECONDS
        for each, is_behind in list(self._reading.items()):
            while each.in_flight and is_behind() and time.monotonic() < deadline:
                self._changed.wait(GLANCE_SECONDS)

    def _match(self, asked: Asked) -> Conversation | None:
        """By the strongest rule that holds. Among equals: the same system prompt, then the latest."""
        for rule in RULES_BY_ID if asked.continues else RULES:
            fitting = [c for c in self._kept.values() if c.turn and rule(c.turn, asked)]
            if fitting:
                return max(fitting, key=lambda c: (c.asked and c.asked.system == asked.system, c.last_heard))
            if rule in SURE_RULES and self._split_for(asked, rule):
                return self._match(asked)
        return None

    def _split_for(self, asked: Asked, rule: Rule) -> bool:
        for each in self._kept.values():
            first = each.forgotten[0][0] if each.forgotten else None
            if first and not first.is_sent_again(asked) and any(rule(t, asked) for t, _ in each.forgotten):
                oldest, *others = each.split()
                self._kept[oldest.number] = oldest
                for part in (oldest, *map(self._keep, (*others, each))):
                    if self.tool_runs:
                        self.tool_runs.take_up(part)
                    self._on_change(part)
                return True
        return False

    def _keep(self, conversation: Conversation) -> Conversation:
        conversation.number = self._count = self._count + 1
        self._kept[self._count] = conversation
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
            self._let_go(each)

    def _let_go(self, conversation: Conversation) -> None:
        if self.tool_runs:
            self.tool_runs.close(conversation)
        conversation.rest()
        self._on_close(conversation)
