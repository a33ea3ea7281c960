"""A run as a conversation: the events folded into messages, calls and results."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from toolcall_lab.trace import events as ev


@dataclass
class ToolRun:
    """One entry into a function in another process."""

    arguments: str
    started_at: float
    seconds: float | None = None


@dataclass
class CallRecord:
    number: int  # Counts through the whole run; it labels both the call and its result.
    id: str = ""
    name: str = ""
    written: str = ""
    fragments: list[str] = field(default_factory=list)
    arguments: dict[str, Any] | None = None
    started_at: float | None = None
    result: ev.Result | None = None
    edit: ev.Edited | None = None
    runs: list[ToolRun] = field(default_factory=list)

    @property
    def current_arguments(self) -> dict[str, Any] | None:
        """Those that it would run with: the model's, unless a person has changed them."""
        return self.edit.arguments if self.edit and self.edit.arguments is not None else self.arguments

    @property
    def executed(self) -> bool:
        return self.started_at is not None

    @property
    def outcome(self) -> ev.Outcome | None:
        return self.result.outcome if self.result else None

    @property
    def result_text(self) -> str | None:
        """The text that goes back to the model."""
        if self.edit and self.edit.result is not None:
            return self.edit.result
        return self.result.text if self.result else None


@dataclass
class ModelCall:
    """One request to the model, its reply, and what became of the calls in that reply."""

    number: int
    request: ev.Request
    started_at: float
    run: ev.Started  # Says who replied, which may change in a chat or after a fork.
    text: str = ""
    calls: list[CallRecord] = field(default_factory=list)
    reasoning: str = ""
    provider_calls: tuple[ev.ProviderCall, ...] = ()
    response: ev.Response | None = None
    complete: bool = False
    stray_results: list[ev.Result] = field(default_factory=list)  # Their IDs match no call.
    relayed: list[ev.Relayed] = field(default_factory=list)
    notices: list[ev.Noticed] = field(default_factory=list)  # About the request that followed.

    @property
    def finish_reason(self) -> str | None:
        return self.response.finish_reason if self.response else None

    @property
    def tokens(self) -> int:
        return (self.response.input_tokens or 0) + (self.response.output_tokens or 0) if self.response else 0


class Transcript:
    def __init__(self, events: Iterable[ev.Event] = ()) -> None:
        self.started: ev.Started | None = None
        self.entries: list[ev.Prompt | ModelCall] = []
        self.model_calls: list[ModelCall] = []
        self.listings: list[ev.Relayed] = []  # From MCP servers, before the first request.
        self.node: str | None = None
        self.tools_run = 0  # Also those that the code ran with no call from the model.
        self.tools_seen: set[str] = set()  # Of another program, those whose function is known to us.
        self.queue_place = 0
        self.paused: ev.Paused | None = None
        self.ended: ev.Ended | None = None
        self.seconds = 0.0
        self.event_count = 0
        self._calls_before = 0  # In the replies before the latest.
        self.extend(events)

    @property
    def calls(self) -> list[CallRecord]:
        return [call for model_call in self.model_calls for call in model_call.calls]

    @property
    def is_watched(self) -> bool:
        """If so, a function may have run unseen."""
        return bool(self.started and self.started.loop == ev.OWN_AGENT)

    def executed(self, call: CallRecord) -> bool | None:
        """None where it cannot be known: the function was never found, or may yet run."""
        is_known = not self.is_watched or (call.name in self.tools_seen and bool(call.result or self.ended))
        return call.executed or (False if is_known else None)

    @property
    def questions(self) -> list[str]:
        return [entry.text for entry in self.entries if isinstance(entry, ev.Prompt) and entry.role == "user"]

    @property
    def sources(self) -> list[tuple[ev.SourceKind, str]]:
        """Each kind of source that replied, with its model's name."""
        runs = [model_call.run for model_call in self.model_calls] + ([self.started] if self.started else [])
        return list(dict.fromkeys((run.source, run.model) for run in runs))

    @property
    def tokens(self) -> int:
        return sum(model_call.tokens for model_call in self.model_calls)

    @property
    def ending(self) -> ev.Ending | None:
        if self.ended:
            return self.ended.ending
        return "paused" if self.paused else None

    @property
    def answer(self) -> str | None:
        return self.model_calls[-1].text if self.ending == "answered" and self.model_calls else None

    def extend(self, events: Iterable[ev.Event]) -> None:
        for event in events:
            self.event_count += 1
            self.seconds = event.at
            self.tools_run += isinstance(event, ev.ToolEntered)
            self.queue_place = event.place if isinstance(event, ev.Queued) else 0
            self.paused = event if isinstance(event, ev.Paused) else None
            self._apply(event)

    def _apply(self, event: ev.Event) -> None:
        match event:
            case ev.Started():
                self.started = event
            case ev.Prompt():
                self.entries.append(event)
            case ev.NodeEntered():
                self.node = event.node
            case ev.Request(retry=False) if self.started:
                self._calls_before += len(self.model_calls[-1].calls) if self.model_calls else 0
                self.model_calls.append(ModelCall(len(self.model_calls) + 1, event, event.at, self.started))
                self.entries.append(self.model_calls[-1])
            case ev.Ended():
                self.ended = event
            case ev.Relayed():
                (self.model_calls[-1].relayed if self.model_calls else self.listings).append(event)
            case _ if self.model_calls:
                self._apply_to_model_call(self.model_calls[-1], event)

    def _apply_to_model_call(self, current: ModelCall, event: ev.Event) -> None:
        match event:
            case ev.Request():
                current.request = event
            case ev.TextDelta():
                _lengthen(current, "text", event.text)
            case ev.CallDelta():
                call = self._call_at(current, event.position)
                call.id, call.name = event.id, event.name
                _lengthen(call, "written", event.fragment)
                if event.fragment:
                    call.fragments.append(event.fragment)
            case ev.Response():
                current.response = event
            case ev.Reply():
                current.text, current.complete = event.text, True
                current.reasoning, current.provider_calls = event.reasoning, event.provider_calls
                del current.calls[len(event.calls) :]
                for position, final in enumerate(event.calls):
                    call = self._call_at(current, position)
                    call.id, call.name = final.id, final.name
                    call.arguments, call.written = final.arguments, final.written
            case ev.ToolEntered(position=int(at)) if 0 <= at < len(current.calls):
                call = current.calls[at]
                call.runs.append(ToolRun(event.arguments or "", max(0, event.at - event.ago)))
                call.started_at = call.runs[0].started_at
                self.tools_seen.add(call.name)
            case ev.ToolLeft(position=at) if 0 <= at < len(current.calls):
                if running := [each for each in current.calls[at].runs if each.seconds is None]:
                    running[0].seconds = event.seconds
            case ev.ToolEntered():
                if waiting := [call for call in _named(current, event) if not call.executed]:
                    waiting[0].started_at = event.at
            case ev.Result():
                # Bare `create_agent` reports its result for a broken call only with the next reply.
                owners = reversed(self.model_calls[-2:]) if current.run.bare else [current]
                if waiting := [call for owner in owners for call in _named(owner, event) if not call.result]:
                    waiting[0].result = event
                else:
                    current.stray_results.append(event)
            case ev.Noticed():
                current.notices.append(event)
            case ev.Edited():
                for call in current.calls:
                    if call.id == event.call_id:
                        earlier = call.edit.arguments if call.edit else None
                        call.edit = (
                            event if event.arguments is not None else replace(event, arguments=earlier)
                        )

    def _call_at(self, current: ModelCall, position: int) -> CallRecord:
        if position < len(current.calls):
            return current.calls[position]
        current.calls.append(CallRecord(self._calls_before + position + 1))
        return current.calls[-1]


def _lengthen(record: object, name: str, piece: str) -> None:
    """`+=` on an attribute copies the whole text each time. A local that alone holds it grows in place."""
    text = getattr(record, name)
    setattr(record, name, "")
    text += piece
    setattr(record, name, text)


def _named(current: ModelCall, event: ev.ToolEntered | ev.Result) -> list[CallRecord]:
    # The name tells calls apart in a bare loop, where two may share an ID.
    same_id = [call for call in current.calls if call.id == event.call_id]
    return [call for call in same_id if call.name == event.name] or same_id
