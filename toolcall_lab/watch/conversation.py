"""One watched conversation. What became of a reply's calls is read from the request that follows it."""

import time
from collections.abc import Sequence
from datetime import date
from itertools import takewhile
from typing import Literal

from toolcall_lab.analysis.summary import ending_after
from toolcall_lab.formats.arguments import parse_arguments
from toolcall_lab.formats.registry import FORMATS
from toolcall_lab.settings.secrets import masked_and_shortened
from toolcall_lab.trace import events as ev
from toolcall_lab.trace.log import MAX_WEIGHT, EventLog
from toolcall_lab.trace.transcript import CallRecord, ModelCall, Transcript
from toolcall_lab.watch.matching import Asked, History, Turn, agree, gist

QUOTE_CHARACTERS = 200
PROMPT_ROLES: dict[str, Literal["assistant", "tool"]] = {"assistant": "assistant", "tool": "tool"}
FULL_WEIGHT = 0.9 * MAX_WEIGHT  # What follows goes to a new conversation, before the log would refuse it.


class Conversation:
    def __init__(self, number: int, source: ev.SourceKind) -> None:
        self.number, self.source = number, source
        self.log, self.run = EventLog(), Transcript()
        self.asked: Asked | None = None  # The latest request, unmasked.
        self.turn: Turn | None = None  # None while a reply is on its way.
        # First turns that the agent seemed to forget, each with its notice's place in the log. See `split`.
        self.forgotten: list[tuple[Turn, slice]] = []
        self._started: ev.Started | None = None
        self._exchange = Transcript()
        self._is_opening = True
        self.last_heard = time.monotonic()

    @property
    def in_flight(self) -> bool:
        return bool(self.asked and not self.turn)

    @property
    def is_full(self) -> bool:
        return self.log.weight > FULL_WEIGHT

    def report(self, event: ev.Event) -> None:
        self.log.append(event)
        self._exchange.extend([event])
        self.run.extend(self.log.since(self.run.event_count))

    def report_late(self, events: Sequence[ev.Event]) -> None:
        """A tool can run after a reply that broke off."""
        ended = self.run.ended
        self._reopen()
        for event in (*events, ended) if ended else events:
            self.report(event)

    def _reopen(self) -> None:
        if self.log.ended:
            self.log, self.run.ended = self.log.reopened(), None
            self.run.event_count -= 1

    def begin(self, asked: Asked) -> None:
        """Log all that leads up to this request."""
        self._reopen()
        news = self._follow_up(self.turn, asked) if self.turn else asked.history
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
        self.asked, self.turn = asked, None
        self.report(ev.NodeEntered("model"))
        self.report(asked.request)

    def finish(self, reply_id: str, failure: ev.Ended | None) -> None:
        assert self.asked
        self.turn = Turn(self.asked, self._exchange.model_calls[-1], reply_id, self._is_opening)
        self.last_heard = time.monotonic()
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

    def split(self) -> list["Conversation"]:
        """A forgotten turn has been answered after all, so several agents had asked the same question.

        Each gets a conversation of its own, and this one goes on as the last of them.
        """
        events, others = self.log.since(), []
        opening = events[: next(at for at, event in enumerate(events) if isinstance(event, ev.NodeEntered))]
        start = len(opening)
        for turn, span in self.forgotten:
            others.append(other := Conversation(self.number, self.source))
            other.log = self.log.keeping([*opening, *events[start : span.start]])
            other.asked, other.turn, other._started = turn.asked, turn, turn.reply.run
            other.run, start = Transcript(other.log.since()), span.stop
        masking, self.log = self.log.masking, self.log.keeping([*opening, *events[start:]])
        self.log.masking, self.run, self.forgotten = masking, Transcript(self.log.since()), []
        return others

    def _follow_up(self, turn: Turn, asked: Asked) -> Sequence[ev.Message]:
        """Log what this request says of the last reply, and return its other new messages."""
        before, history, last = turn.asked.history, asked.history, turn.reply
        if turn.is_sent_again(asked):
            if last.calls and turn.is_usable:
                self._note_forgotten(turn)
            return ()
        self._is_opening = False
        kept, echo, news = _parts_of(turn, asked)
        results = [message for message in news if message.role == "tool"]
        self._log_results(last, echo, results)
        owed = [call.id for call in echo.calls] if echo else [c.id for c in last.calls if asked.continues]
        notices = [*_unanswered(owed, news), *_changes_to(last, echo), *_lost(before, kept)]
        if last.calls and not (echo or asked.continues) and (results or turn.is_usable):
            is_forgotten = not news or (not results and history[-1:] == before[-1:])
            notices.insert(0, _left_out("forgotten_turn" if is_forgotten else "missing_reply", last))
        for notice in notices:
            self.report(notice)
        return [message for message in news if message.role != "tool"]

    def _note_forgotten(self, turn: Turn) -> None:
        at = len(self.log)
        self.report(_left_out("forgotten_turn", turn.reply))
        if turn.is_opening:
            self.forgotten.append((turn, slice(at, len(self.log))))

    def _log_results(self, last: ModelCall, echo: ev.Message | None, results: list[ev.Message]) -> None:
        # An agent may give IDs of its own to calls that came with none.
        pairs = zip(echo.calls if echo else (), last.calls, strict=False)
        calls = {call.id: call for call in last.calls} | {
            sent.id: call for sent, call in pairs if not call.id
        }
        if not echo:  # With no IDs anywhere, only their order pairs them.
            calls |= {
                sent.call_id: call for sent, call in zip(results, last.calls, strict=False) if not call.id
            }
        seconds = round(time.monotonic() - self.last_heard, 4)
        if results:
            self.report(ev.NodeEntered("tools"))
        for result in results:
            call = calls.get(result.call_id) or CallRecord(0, result.call_id)
            self.report(
                ev.Result(call.id, call.name, "failed" if result.is_error else None, result.text, seconds)
            )


def _parts_of(turn: Turn, asked: Asked) -> tuple[History, ev.Message | None, History]:
    """What a request keeps of the one before, its copy of the reply, and what is new."""
    before, history = turn.asked.history, asked.history
    if asked.continues:
        return before, None, history
    at = turn.echo_in(asked)
    if asked.extends(turn.asked) and (at is None or at >= len(before)):
        news = history[len(before) :]
        return (before, news[0], news[1:]) if news[0].role == "assistant" else (before, None, news)
    if at is not None:
        return history[:at], history[at], history[at + 1 :]
    recent = set(gist(before[-len(history) :]))
    new = takewhile(lambda m: m.role != "assistant" and gist((m,))[0] not in recent, reversed(history))
    at = len(history) - len(list(new))
    return history[:at], None, history[at:]


def _left_out(kind: ev.Notice, reply: ModelCall) -> ev.Noticed:
    first = reply.calls[0]
    return ev.Noticed(kind, _short(f"{first.name} {first.written}"), first.id)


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
        if call.arguments is not None and not (sent and sent.name == call.name and agree(sent, call)):
            notices.append(ev.Noticed("rewritten_history", quote, call.id))
        elif (
            sent
            and was_cut(reply)
            and parse_arguments(call.written) is None
            and parse_arguments(sent.written)
        ):
            notices.append(ev.Noticed("completed_call", quote, call.id))
    if echo.text.strip() not in reply.text:
        notices.append(ev.Noticed("rewritten_history", f"{_short(reply.text)} → {_short(echo.text)}"))
    return notices


def was_cut(reply: ModelCall) -> bool:
    """Some servers give an ordinary stop reason for a call that ends in mid-air."""
    is_open = any(
        call.written.lstrip()[:1] == "{" and call.written.rstrip()[-1:] != "}" for call in reply.calls
    )
    return is_open or not reply.complete or bool(reply.response and reply.response.cut_off)


def _lost(before: History, kept: History) -> list[ev.Noticed]:
    if before == kept:
        return []
    remaining = set(gist(kept))
    changed = next((m for m in before if gist((m,))[0] not in remaining), None) or (kept or before)[-1]
    return [ev.Noticed("rewritten_history", _short(f"{changed.role}: {_as_text(changed)}"))]


def _as_text(message: ev.Message) -> str:
    return " ".join(filter(None, [message.text, *(f"{call.name} {call.written}" for call in message.calls)]))


def _short(text: str) -> str:
    return masked_and_shortened(text, QUOTE_CHARACTERS)
