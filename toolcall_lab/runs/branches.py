"""New runs that grow out of a finished one: a fork with an edit, and a chat's next question."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import pairwise, takewhile

from langchain_core.messages import AIMessage, AnyMessage, ToolMessage

from toolcall_lab.formats.arguments import checked_arguments
from toolcall_lab.gateway.request_fixes import RequestFixes
from toolcall_lab.loops.approval import write_tools
from toolcall_lab.runs.run import Run
from toolcall_lab.runs.session import RunHistory
from toolcall_lab.runs.spec import RunSpec
from toolcall_lab.sources.source import Source
from toolcall_lab.text import well_formed
from toolcall_lab.trace import events as ev
from toolcall_lab.trace.transcript import CallRecord, Transcript
from tools.context import ToolContext


def forkable_calls(run: Run) -> list[CallRecord]:
    """None after a write: a fork rewinds the conversation, and cannot rewind the world."""
    transcript = Transcript(run.log.since())
    writes = write_tools(run.spec.tools)
    if (
        run.spec.bare
        or len(transcript.questions) > 1
        or any(c.executed and c.name in writes for c in transcript.calls)
    ):
        return []
    messages = run.session.messages()
    saved = {call["id"] for m in messages if isinstance(m, AIMessage) for call in m.tool_calls}
    return [call for call in transcript.calls if call.id in saved]


def fork(run: Run, edit: ev.Edited, source: Source | None = None) -> Run:
    """Rewind the checkpointed state to one call, change its arguments or its result, and go on from there.

    The original is left as it is. If it waits for an approval, each of the two needs its own.
    Raises ValueError for a call that is not forkable, or for a result while its reply's calls still wait.
    """
    if edit.call_id not in [call.id for call in forkable_calls(run)]:
        raise ValueError("The run cannot be forked at this call.")
    if edit.result is None:
        arguments = checked_arguments(edit.arguments or {})
        edit = replace(edit, arguments=run.session.unmasked(edit.call_id, arguments))
    else:
        edit = replace(edit, result=well_formed(edit.result))
    with_results = edit.result is not None
    messages = _rewound_messages(run.session.messages(), edit)
    events = _rewound_events(run.log.since(), edit.call_id, with_results=with_results)
    spec = replace(run.spec, source=source or run.spec.source, pause_before=(), configurable=_own_ledger(run))
    history = RunHistory(
        [*events, replace(run.log.masking.secrets.hide_in(edit), at=events[-1].at)],
        _for_source(messages, run, spec.source),
        _fixes_for(run, spec.source),
        forked_after="tools" if with_results else "model",
        secrets=run.log.masking.secrets,
    )
    return Run(spec, history).start()


def next_question(previous: Run, spec: RunSpec) -> Run:
    """A question that got no answer is left out of the history, unless the model must know of its write."""
    previous.stop()
    events = previous.log.since()
    run, inherited = Transcript(events), previous.history
    own_events = events if inherited.forked_after else events[len(inherited.events) :]
    writes = write_tools(previous.spec.tools)
    kept = run.ending == "answered" or any(
        isinstance(event, ev.ToolEntered) and event.name in writes for event in own_events
    )
    before = () if inherited.forked_after else inherited.messages  # A fork's past ends in mid-turn.
    remembered = previous.session.closed_messages() if kept else before
    earlier = [event for event in events if not isinstance(event, ev.Paused | ev.Resumed | ev.Ended)]
    history = RunHistory(
        earlier,
        _for_source(remembered, previous, spec.source) if spec.memory else (),
        _fixes_for(previous, spec.source),
        dropped_last=not kept,
        secrets=previous.log.masking.secrets,
    )
    return Run(spec, history).start()


def replay_edits(run: Run, events: Sequence[ev.Event]) -> Run:
    """A saved fork's replies fit only after its edits. May raise ValueError, as `fork` does."""
    for before, edit in pairwise(events):
        # An approval's edit follows a Resumed, and is asked for again.
        if isinstance(edit, ev.Edited) and not isinstance(before, ev.Resumed):
            run.wait()
            run = fork(run, edit)
    return run


def _own_ledger(run: Run) -> dict[str, object]:
    """What a fork books must not show in its original."""
    return {
        name: replace(value, ledger=list(value.ledger)) if isinstance(value, ToolContext) else value
        for name, value in run.spec.configurable.items()
    }


def _fixes_for(run: Run, source: Source) -> RequestFixes:
    same_model = all(
        getattr(source, name) == getattr(run.spec.source, name) for name in ("kind", "model", "format")
    )
    return deepcopy(run.history.fixes) if same_model else RequestFixes()


def _for_source(messages: Sequence[AnyMessage], run: Run, source: Source) -> Sequence[AnyMessage]:
    """One format's content blocks mean nothing in another. The calls stand apart from them."""
    if source.format == run.spec.source.format:
        return messages
    return [
        m.model_copy(update={"content": str(m.text)}) if isinstance(m, AIMessage) else m for m in messages
    ]


def _rewound_messages(messages: list[AnyMessage], edit: ev.Edited) -> list[AnyMessage]:
    at, reply, call = next(
        (at, message, call)
        for at, message in enumerate(messages)
        if isinstance(message, AIMessage)
        for call in message.tool_calls
        if call["id"] == edit.call_id
    )
    if edit.result is None:
        call["args"] = edit.arguments or {}
        broken = reply.response_metadata.get("broken_calls", [])
        reply.response_metadata["broken_calls"] = [other for other in broken if other != edit.call_id]
        return messages[: at + 1]
    kept = messages[: at + 1 + len(reply.tool_calls)]
    if len(kept) <= at + len(reply.tool_calls):
        raise ValueError("A result can be edited once every call of its reply has one.")
    for message in kept:
        if isinstance(message, ToolMessage) and message.tool_call_id == edit.call_id:
            message.content = edit.result
    return kept


def _rewound_events(events: list[ev.Event], call_id: str, *, with_results: bool) -> list[ev.Event]:
    last = next(
        at
        for at, event in enumerate(events)
        if isinstance(event, ev.Reply) and call_id in [c.id for c in event.calls]
    )
    turn = list(takewhile(lambda event: not isinstance(event, ev.Request), events[last + 1 :]))
    if with_results:
        ends = [at for at, event in enumerate(turn) if isinstance(event, ev.Result | ev.Edited)]
        return events[: last + 2 + ends[-1]]
    # Earlier forks' arguments are in the state. An approval's edit, which follows a Resumed, is not.
    return events[: last + 1] + [
        event
        for before, event in pairwise([events[last], *turn])
        if isinstance(event, ev.Edited) and event.result is None and not isinstance(before, ev.Resumed)
    ]
