"""One watched conversation. What became of a reply's calls is read from the request that follows it."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import takewhile
from typing import Literal

from toolcall_lab.analysis.summary import ending_after
from toolcall_lab.formats.arguments import parse_arguments
from toolcall_lab.formats.registry import FORMATS
from toolcall_lab.settings.secrets import masked_and_shortened
from toolcall_lab.trace import events as ev
from toolcall_lab.trace.log import EventLog
from toolcall_lab.trace.transcript import CallRecord, ModelCall, Transcript

QUOTE_CHARACTERS = 200
PROMPT_ROLES: dict[str, Literal["assistant", "tool"]] = {"assistant": "assistant", "tool": "tool"}

History = tuple[ev.Message, ...]


@dataclass(frozen=True)
class Asked:
    """A request, as it is matched to a conversation."""

    request: ev.Request
    model: str
    continues: str  # The ID under which the server keeps what came before, if it does.
    system: str
    history: History  # Without system messages, which agents often change as they go.

    @classmethod
    def of(cls, request: ev.Request, model: str, continues: str) -> "Asked":
        system = "\n\n".join(message.text for message in request.messages if message.role == "system")
        history = tuple(message for message in request.messages if message.role != "system")
        return cls(request, model, continues, system, history)


class Conversation:
    def __init__(self, number: int, source: ev.SourceKind) -> None:
        self.number, self.source = number, source
        self.log, self.run = EventLog(), Transcript()
        # The latest exchange as it was, unmasked: the next request is held against this, not against the log.
        self.asked: Asked | None = None
        self._started: ev.Started | None = None
        self._exchange = Transcript()
        self.reply_id = ""
        self.in_flight = False
        self.last_heard = time.monotonic()

    def report(self, event: ev.Event) -> None:
        self.log.append(event)
        self._exchange.extend([event])
        self.run.extend(self.log.since(self.run.event_count))

    def fit(self, asked: Asked) -> int:
        """How surely this request comes next here. 0 if it does not."""
        if not self.asked or self.in_flight or self.is_full:
            return 0
        if asked.continues:
            return 9 * (asked.continues == self.reply_id or self._shares_a_past(asked))
        before, last = self.asked.history, self._exchange.model_calls[-1]
        same_system = asked.system == self.asked.system
        if asked.history == before:  # After a good answer, the same question is a new conversation.
            return 2 * (same_system and not _is_usable(last))
        echo = self._echo_at(asked.history)
        if self.extends(asked):
            return same_system + (7 if echo == len(before) else 3)
        # The history has changed, but its end still ties it to this one.
        if echo is not None and (last.calls or (echo and asked.history[echo - 1 : echo] == before[-1:])):
            return same_system + 5 if asked.history[:1] == before[:1] else 2
        return int(any(call.id and call.id == m.call_id for call in last.calls for m in asked.history[-1:]))

    def extends(self, asked: Asked) -> bool:
        before = self.asked.history if self.asked else ()
        return 0 < len(before) < len(asked.history) and asked.history[: len(before)] == before

    @property
    def is_full(self) -> bool:
        return bool(self.run.ended and self.run.ended.cause == "trace_size")

    def begin(self, asked: Asked) -> None:
        """Log all that leads up to this request."""
        if self.log.ended:
            self.log, self.run.ended = self.log.reopened(), None
            self.run.event_count -= 1
        news = self._follow_up(asked) if self.asked else asked.history
        tools = asked.request.tools
        if asked.continues and FORMATS[asked.request.format].keeps_tools and self._started:
            tools = tools or self._started.tools
        started = ev.Started(ev.OWN_AGENT, self.source, asked.model, "", "en", False, tools, (), date.today())
        if started != self._started:
            self.report(started)
        self._started, self._exchange = started, Transcript([started])
        if asked.system and asked.system != (self.asked and self.asked.system):
            self.report(ev.Prompt("system", asked.system))
        for message in news:
            self.report(ev.Prompt(PROMPT_ROLES.get(message.role, "user"), _as_text(message)))
        self.asked, self.in_flight = asked, True
        self.report(ev.NodeEntered("model"))
        self.report(asked.request)

    def finish(self, reply_id: str, failure: ev.Ended | None) -> None:
        self.in_flight, self.reply_id, self.last_heard = False, reply_id, time.monotonic()
        if failure:
            self.report(failure)
        elif self.run.model_calls and not self.run.model_calls[-1].calls:
            self.rest()

    def rest(self) -> None:
        """End the log as things stand. A later request opens it again."""
        if self.log.ended:
            return
        ending = "cancelled" if self.in_flight else ending_after(self.run.model_calls[-1])
        self.report(ev.Ended("no_answer" if ending == "paused" else ending))

    def _shares_a_past(self, asked: Asked) -> bool:
        """A retry names the same earlier reply, and a stored conversation has one ID throughout."""
        assert self.asked
        is_retry = asked.history == self.asked.history and not _is_usable(self._exchange.model_calls[-1])
        return asked.continues == self.asked.continues and (is_retry or asked.continues.startswith("conv"))

    def _echo_at(self, history: History) -> int | None:
        """Where the latest reply is repeated."""
        last = self._exchange.model_calls[-1]
        for at in reversed(range(len(history))):
            if history[at].role == "assistant" and _repeats(history[at], last):
                return at
        return None

    def _follow_up(self, asked: Asked) -> Sequence[ev.Message]:
        """Log what this request says of the last reply, and return its other new messages."""
        assert self.asked
        before, history, last = self.asked.history, asked.history, self._exchange.model_calls[-1]
        if history == before:
            return ()
        echo: ev.Message | None = None
        if asked.continues:
            kept, news = before, history
        elif self.extends(asked):
            kept, news = before, history[len(before) :]
            if news[0].role == "assistant":
                echo, news = news[0], news[1:]
        elif (at := self._echo_at(history)) is not None:
            kept, echo, news = history[:at], history[at], history[at + 1 :]
        else:
            news = tuple(takewhile(lambda message: message.role == "tool", reversed(history)))[::-1]
            kept = history[: -len(news)]
        self._log_results(last, echo, [message for message in news if message.role == "tool"])
        owed = [call.id for call in echo.calls] if echo else [c.id for c in last.calls if asked.continues]
        for notice in (*_unanswered(owed, news), *_changes_to(last, echo), *_lost(before, kept)):
            self.report(notice)
        return [message for message in news if message.role != "tool"]

    def _log_results(self, last: ModelCall, echo: ev.Message | None, results: list[ev.Message]) -> None:
        # An agent may give IDs of its own to calls that came with none.
        pairs = zip(echo.calls if echo else (), last.calls, strict=False)
        calls = {call.id: call for call in last.calls} | {
            sent.id: call for sent, call in pairs if not call.id
        }
        seconds = round(time.monotonic() - self.last_heard, 4)
        if results:
            self.report(ev.NodeEntered("tools"))
        for result in results:
            call = calls.get(result.call_id) or CallRecord(0, result.call_id)
            self.report(
                ev.Result(call.id, call.name, "failed" if result.is_error else None, result.text, seconds)
            )


def _is_usable(reply: ModelCall) -> bool:
    """If not, the agent may well ask again."""
    offered = {tool.name for tool in reply.run.tools}
    is_whole = reply.complete and reply.response and not reply.response.cut_off
    return bool(is_whole) and all(call.arguments is not None and call.name in offered for call in reply.calls)


def _repeats(message: ev.Message, reply: ModelCall) -> bool:
    if not reply.calls:
        return not message.calls and bool(message.text.strip()) and message.text.strip() in reply.text
    # Some servers count their IDs from 0 in every reply, so the call itself must agree too.
    return any(
        (not call.id or sent.id == call.id)
        and sent.name == call.name
        and (len(call.id) > 8 or _agree(sent, call))
        for sent in message.calls
        for call in reply.calls
    )


def _agree(sent: ev.SentCall, call: CallRecord) -> bool:
    return call.arguments is None or (parse_arguments(sent.written) or {}) == call.arguments


def _unanswered(owed: Sequence[str], news: Sequence[ev.Message]) -> list[ev.Noticed]:
    answered = {message.call_id for message in news if message.role == "tool"}
    return [ev.Noticed("unanswered_id", call_id, call_id) for call_id in owed if call_id not in answered]


def _changes_to(reply: ModelCall, echo: ev.Message | None) -> list[ev.Noticed]:
    if echo is None:
        return []
    notices = []
    by_id = {sent.id: sent for sent in echo.calls}
    for call in (call for call in reply.calls if call.id):
        sent = by_id.get(call.id)
        quote = _short(f"{call.name} {call.written}") + (f" → {_short(sent.written)}" if sent else "")
        if call.arguments is not None and not (sent and sent.name == call.name and _agree(sent, call)):
            notices.append(ev.Noticed("rewritten_history", quote, call.id))
        elif (
            sent
            and _was_cut(reply)
            and parse_arguments(call.written) is None
            and parse_arguments(sent.written)
        ):
            notices.append(ev.Noticed("completed_call", quote, call.id))
    if echo.text.strip() not in reply.text:
        notices.append(ev.Noticed("rewritten_history", f"{_short(reply.text)} → {_short(echo.text)}"))
    return notices


def _was_cut(reply: ModelCall) -> bool:
    """Some servers give an ordinary stop reason for a call that ends in mid-air."""
    is_open = any(
        call.written.lstrip()[:1] == "{" and call.written.rstrip()[-1:] != "}" for call in reply.calls
    )
    return is_open or not reply.complete or bool(reply.response and reply.response.cut_off)


def _lost(before: History, kept: History) -> list[ev.Noticed]:
    if before == kept:
        return []
    remaining = set(kept)
    changed = next((m for m in before if m not in remaining), None) or (kept or before)[-1]
    return [ev.Noticed("rewritten_history", _short(f"{changed.role}: {_as_text(changed)}"))]


def _as_text(message: ev.Message) -> str:
    return " ".join(filter(None, [message.text, *(f"{call.name} {call.written}" for call in message.calls)]))


def _short(text: str) -> str:
    return masked_and_shortened(text, QUOTE_CHARACTERS)
