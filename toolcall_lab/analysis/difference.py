"""The first point at which two runs of one question part ways.

A run that is waiting, or was stopped, has yet to do some things. Only what both runs have settled can differ.
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Literal, NamedTuple

from toolcall_lab.text import Language, say
from toolcall_lab.trace.events import Prompt
from toolcall_lab.trace.transcript import CallRecord, ModelCall, Transcript


@dataclass(frozen=True)
class Comparison:
    kind: Literal["differs", "same", "same_so_far", "uneven", "stopped"]
    sentence: str


class _Part(IntEnum):
    REQUEST = auto()
    REPLY = auto()
    CALL = auto()
    STRAY_RESULT = auto()
    MESSAGE = auto()
    ENDING = auto()


class _Place(NamedTuple):
    """Places sort in the order in which they happen."""

    model_call: int
    part: _Part
    position: int = 0
    of_call: Literal["arguments", "entered", "outcome", "result", ""] = ""


def compare(
    left: Transcript, right: Transcript, language: Language, names: tuple[str, str] | None = None
) -> Comparison:
    """Without `names`, they are the two loops. With them, `right` is a fork of `left`."""
    mine, theirs = dict(_facts(left)), dict(_facts(right))
    for place in sorted(mine.keys() | theirs.keys()):
        if mine.get(place) == theirs.get(place):
            continue
        is_the_forks_edit = names and place.of_call == "arguments" and theirs.get(place)
        if is_the_forks_edit or all(
            place in facts or _has_passed(run, place) for run, facts in ((left, mine), (right, theirs))
        ):
            names = names or (say("difference.manual", language), say("difference.prebuilt", language))
            return Comparison("differs", _Teller(left, right, names, language).tell(place))
    if _is_over(left) and _is_over(right):
        return Comparison("same", say("difference.none", language))
    if "cancelled" in (left.ending, right.ending):
        return Comparison("stopped", say("difference.stopped", language))
    if mine == theirs and _waits_for(left) == _waits_for(right):
        return Comparison("same_so_far", say("difference.same_so_far", language))
    return Comparison("uneven", say("difference.uneven", language))


def first_difference(left: Transcript, right: Transcript, language: Language) -> str | None:
    found = compare(left, right, language)
    return found.sentence if found.kind == "differs" else None


def measures(left: Transcript, right: Transcript, language: Language) -> list[tuple[str, str, str]]:
    """Rows of a label and what each run has for it."""

    def facts(run: Transcript) -> dict[str, object]:
        return {
            "calls": ", ".join(call.name for call in run.calls) or "–",
            "results": ", ".join(call.outcome or "–" for call in run.calls) or "–",
            "ending_label": run.ending or "…",
            "model_calls": len(run.model_calls),
            "tools_run": run.tools_run,
            "tokens": f"{run.tokens:,}",
            "time": f"{run.seconds:.2f} s",
        }

    mine, theirs = facts(left), facts(right)
    return [(say(f"difference.{name}", language), str(mine[name]), str(theirs[name])) for name in mine]


def _is_over(run: Transcript) -> bool:
    return run.ending not in (None, "paused", "cancelled")


def _has_passed(run: Transcript, place: _Place) -> bool:
    return _is_over(run) or any(later.complete for later in run.model_calls[place.model_call :])


def _waits_for(run: Transcript) -> object:
    # The loops ask for an approval in nodes with different names.
    return run.paused and (run.paused.kind, run.paused.call_id or run.paused.node)


def _facts(run: Transcript) -> Iterator[tuple[_Place, object]]:
    """Everything that the run has settled."""
    number = position = 0
    for entry in run.entries:
        if isinstance(entry, Prompt):
            position += 1
            yield _Place(number, _Part.MESSAGE, position), (entry.role, entry.text, entry.forgot)
            continue
        number, position = entry.number, 0
        yield _Place(number, _Part.REQUEST), entry.request.body
        if entry.complete or _is_over(run):
            yield _Place(number, _Part.REPLY), _said(entry)
        for at, call in enumerate(entry.calls):
            if call.edit or call.executed or call.result:
                yield _Place(number, _Part.CALL, at, "arguments"), call.edit and call.edit.arguments
            if call.executed or call.result:
                yield _Place(number, _Part.CALL, at, "entered"), call.executed
            if call.result:
                yield _Place(number, _Part.CALL, at, "outcome"), call.outcome
                yield _Place(number, _Part.CALL, at, "result"), call.result_text
        for at, stray in enumerate(entry.stray_results):
            yield _Place(number, _Part.STRAY_RESULT, at), (stray.call_id, stray.text)
    if run.ended and _is_over(run):
        yield _Place(sys.maxsize, _Part.ENDING), (run.ended.ending, run.ended.cause, run.ended.detail)


def _said(reply: ModelCall) -> object:
    calls = [(c.id, c.name, c.written if c.arguments is None else c.arguments) for c in reply.calls]
    sent = reply.response
    marks = sent and (sent.status, sent.finish_reason, sent.refusal, sent.repairs)
    return reply.text, reply.reasoning, reply.provider_calls, calls, marks


@dataclass(frozen=True)
class _Teller:
    """Words a difference. The runs agree on all that both have before it."""

    left: Transcript
    right: Transcript
    names: tuple[str, str]
    language: Language

    def tell(self, place: _Place) -> str:
        number = place.model_call
        match place.part:
            case _Part.REQUEST:
                return self._request(number)
            case _Part.REPLY:
                return self._word("reply", number=number)
            case _Part.CALL:
                return self._call(place)
            case _Part.STRAY_RESULT:
                return self._word("stray_result", number=number)
            case _Part.MESSAGE:
                return self._message(place)
            case _Part.ENDING if self.left.ending == self.right.ending:
                return self._word("ending_reason", ending=self.left.ending)
        return self._word("ending", one=self.left.ending, other=self.right.ending)

    def _request(self, number: int) -> str:
        for went_on, other in zip(self.names, (self.right, self.left), strict=True):
            if len(other.model_calls) < number:
                return self._word("extra_call", number=number, went_on=went_on, ending=other.ending)
        one, two = (run.model_calls[number - 1].request for run in (self.left, self.right))
        for field in ("format", "messages", "tools", "tool_choice", "stream"):
            if getattr(one, field) != getattr(two, field):
                return self._word("request", number=number, field=field)
        return self._word("request_bytes", number=number)

    def _call(self, place: _Place) -> str:
        mine, theirs = (
            r.model_calls[place.model_call - 1].calls[place.position] for r in (self.left, self.right)
        )
        call = f"{mine.number} ({mine.name})"
        if place.of_call == "arguments":
            return self._word("arguments", call=call)
        if place.of_call == "result":
            return self._word("result", call=call)
        for name, one, other in zip(self.names, (mine, theirs), (theirs, mine), strict=True):
            if one.outcome == "rejected" and other.executed:
                return self._word("decision", call=call, side=name)
        return self._word(
            "fate", call=call, one=self._fate(mine, self.left), other=self._fate(theirs, self.right)
        )

    def _fate(self, call: CallRecord, run: Transcript) -> str:
        ran = "ran" if call.executed else "did_not_run"
        if call.outcome:
            return say(f"difference.{ran}_result", self.language, outcome=call.outcome)
        if not _is_over(run):
            return say(f"difference.{ran}_yet", self.language)
        return say(f"difference.{ran}_no_result", self.language, ending=run.ending)

    def _message(self, place: _Place) -> str:
        if not place.model_call:
            return self._word("opening")
        runs = zip(self.names, (self.left, self.right), strict=True)
        having = [name for name, run in runs if place in dict(_facts(run))]
        phrase = "extra_message" if len(having) == 1 else "message"
        return self._word(phrase, number=place.model_call, side=having[0])

    def _word(self, key: str, **values: object) -> str:
        return say(f"difference.{key}", self.language, left=self.names[0], right=self.names[1], **values)
