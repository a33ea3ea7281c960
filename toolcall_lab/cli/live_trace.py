"""A run in the terminal, printed as it happens."""

import json
from collections.abc import Iterable

from toolcall_lab.analysis.summary import explain, stop_text
from toolcall_lab.cli.terminal import write
from toolcall_lab.loops.keyboard import drop_typed_ahead
from toolcall_lab.runs.run import Run
from toolcall_lab.text import Language, say
from toolcall_lab.trace import events as ev
from toolcall_lab.trace.transcript import Transcript

INDENT = " " * 11
ROLE_STYLES = {"system": "dim", "user": "bold", "assistant": "bold blue", "tool": "bold green"}


def follow(run: Run, language: Language) -> Transcript:
    """Print the run until it ends, and ask before each write. Ctrl-C stops it."""
    printer = TracePrinter(language, () if run.history.forked_after else run.history.events)
    while True:
        try:
            printer.print(run.log.follow(printer.run.event_count))
            if not printer.run.paused or not _decide(run, printer.run, language):
                break
        except KeyboardInterrupt:
            run.stop()
    if printer.run.paused:
        printer.print_ending(ev.Ended("paused"))
    return printer.run


def _decide(run: Run, transcript: Transcript, language: Language) -> bool:
    """False if the run stays paused, as it does when nobody is there to answer."""
    assert transcript.paused
    pause, calls = transcript.event_count, transcript.calls
    if transcript.paused.kind == "step":
        run.pauses.step(pause)
        return True
    if transcript.paused.kind == "attach_ids":
        run.pauses.attach_ids(pause, {call.id: call.id for call in calls})
        return True
    call = next(call for call in reversed(calls) if call.id == transcript.paused.call_id)
    arguments = json.dumps(call.current_arguments, ensure_ascii=False)
    drop_typed_ahead()
    for earlier in transcript.paused.may_have_run:
        write(say("pause.may_have_run", language, call=earlier), "red")
    write(say("terminal.approve", language, call=f"{call.name} {arguments}"), "bold yellow", end=" ")
    try:
        answer = input().strip()
    except EOFError:
        write("")
        return False
    if answer.lower() in ("y", "yes"):
        run.pauses.approve(pause)
    elif answer.startswith("{"):
        try:
            run.pauses.approve(pause, json.loads(answer))
        except (ValueError, RecursionError) as error:
            write(str(error), "red")
    else:
        run.pauses.reject(pause)
    return True


class TracePrinter:
    def __init__(self, language: Language, earlier: Iterable[ev.Event] = ()) -> None:
        self.language = language
        self.run = Transcript(earlier)
        self._streaming: int | str | None = None  # What the open line holds: a call's position, or "text".

    def print(self, events: Iterable[ev.Event]) -> None:
        for event in events:
            self.run.extend([event])
            self._print(event)

    def print_ending(self, ended: ev.Ended) -> None:
        run, language = self.run, self.language
        counts = say("terminal.counts", language, model_calls=len(run.model_calls), tools_run=run.tools_run)
        write(f"{say('panel.ended', language)}: {ended.ending} · {counts}", "bold")
        if ended.ending != "answered":
            write(_indented("\n".join(filter(None, [explain(ended, language), ended.detail]))), "red")

    def _print(self, event: ev.Event) -> None:
        match event:
            case ev.Started():
                source = say(f"panel.source_{event.source}", self.language, model=event.model)
                write(f"{source} · {event.loop}{' · bare' if event.bare else ''}", "dim")
            case ev.Prompt():
                self._role(event.role)
                write(_indented(event.text), "dim" if event.role == "system" else "")
            case ev.Request(retry=False):
                self._role("assistant")
                self._streaming = ""
            case ev.TextDelta():
                self._continue("text", "")
                write(_indented(event.text), end="")
            case ev.CallDelta():
                call = self.run.model_calls[-1].calls[event.position]
                self._continue(event.position, f"[{call.number}] {call.name}  {call.id}  ")
                write(_indented(event.fragment), end="")
            case ev.Reply():
                self._finish_reply(event)
            case ev.Result():
                numbers = [f"[{call.number}] " for call in self.run.calls if call.result is event]
                self._role("tool")
                facts = f"{''.join(numbers)}{event.call_id}  {event.outcome} · {event.seconds * 1000:.0f} ms"
                write(_indented(facts), "green" if event.outcome == "ok" else "red")
                write(INDENT + _indented(event.text))
            case ev.Ended():
                if self._streaming is not None:
                    write("")
                self.print_ending(event)

    def _finish_reply(self, reply: ev.Reply) -> None:
        response = self.run.model_calls[-1].response
        assert response
        self._continue("reason", "")
        write(_indented(stop_text(self.run.model_calls[-1])), "dim")
        self._streaming = None
        notes = [say(f"repair.{repair}", self.language) for repair in response.repairs]
        for call in reply.provider_calls:
            write(
                INDENT
                + _indented(f"{say('panel.provider_ran', self.language)}: {call.name}  {call.written}"),
                "dim",
            )
        for note in [*filter(None, [response.refusal]), *notes]:
            write(INDENT + _indented(note), "yellow")
        if reply.calls:
            write(f"╌╌╌╌ {say('panel.handover', self.language)} ╌╌╌╌", "yellow")

    def _role(self, role: str) -> None:
        write(role.ljust(len(INDENT)), ROLE_STYLES[role], end="")

    def _continue(self, part: int | str, label: str) -> None:
        if self._streaming != part:
            write("" if self._streaming == "" else f"\n{INDENT}", end="")
            write(_indented(label), "cyan", end="")
            self._streaming = part


def _indented(text: str) -> str:
    # Indented, a result cannot pass its own lines off as messages of the trace.
    return text.replace("\n", f"\n{INDENT}")
