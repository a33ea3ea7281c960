"""One run of the user's command against one fault."""

import re
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import IO, cast

import httpx2

from toolcall_lab.drill.model import DrillModel, Turn
from toolcall_lab.settings.secrets import Secrets, known_secrets
from toolcall_lab.trace.events import Event, Message
from toolcall_lab.watch import command
from toolcall_lab.watch.conversations import Conversations
from toolcall_lab.watch.proxy import Proxy, Route
from toolcall_lab.watch.routes import every_variable_to, pointing_at, without_keys

MAX_OUTPUT_BYTES = 2**18  # The end of each stream is kept.
TRACING = "LANGSMITH_TRACING", "LANGSMITH_TRACING_V2", "LANGCHAIN_TRACING_V2"
COLOURS = re.compile(r"\x1b\[[\d;?]*[A-Za-z]")


@dataclass(frozen=True)
class Setup:
    command: Sequence[str]
    seconds: float = 30  # How long it may go without calling the model or exiting.
    typed: str | None = None
    secrets: Secrets = field(default_factory=known_secrets)
    echo: Callable[[str], object] = lambda output: None
    stopped: threading.Event = field(default_factory=threading.Event)


@dataclass(frozen=True)
class Trial:
    model: DrillModel
    status: int | None  # None if it had to be ended.
    stdout: str
    stderr: str
    events: list[Event]

    @property
    def output(self) -> str:
        return f"{self.stdout}\n{self.stderr}"

    @property
    def faulty(self) -> Turn | None:
        """The turn in which the model made its mistake, if the agent came that far."""
        script = self.model.script
        return next((t for t in self.model.turns[len(script) - 1 :][:1] if _is_staged(t, self.model)), None)

    @property
    def after(self) -> list[Turn]:
        return self.model.turns[len(self.model.script) :]

    def results(self, call_id: str | None) -> list[Message]:
        """From the first request that holds any."""
        for turn in self.after:
            if found := [m for m in turn.request.messages if m.role == "tool" and m.call_id == call_id]:
                return found
        return []


def _is_staged(turn: Turn, model: DrillModel) -> bool:
    staged = model.script[-1]
    return (turn.reply.text, len(turn.reply.calls)) == (staged.text, len(staged.calls))


def run_trial(setup: Setup, model: DrillModel) -> Trial:
    conversations = Conversations("scripted", setup.secrets)
    route = Route("http://model.invalid", httpx2.AsyncClient(transport=model, trust_env=False))
    proxy = Proxy(every_variable_to(route), conversations)
    with proxy.listening():
        variables = pointing_at(proxy.url) | without_keys() | dict.fromkeys(TRACING, "false")
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        # In a session of its own, it cannot ask the terminal for anything.
        child = command.start(
            setup.command, variables | {"PYTHONUNBUFFERED": "1"}, start_new_session=True, **pipes
        )
        try:
            tails = [_Tail(cast(IO[bytes], stream)) for stream in (child.stdout, child.stderr)]
            status = _wait(child, model, setup)
        finally:
            command.end(child, own_group=True)
        conversations.close()
    # The judge compares these and quotes from them, so they are masked together, before it looks.
    evidence = model.turns, model.offered, [tail.text() for tail in tails]
    model.turns, model.offered, (stdout, stderr) = conversations.secrets.hide_in(evidence)
    setup.echo(stdout + stderr)
    longest = max((each.log for each in conversations.kept()), key=len, default=None)
    return Trial(model, status, stdout, stderr, longest.since() if longest else [])


def _wait(child: "subprocess.Popen[bytes]", model: DrillModel, setup: Setup) -> int | None:
    with suppress(OSError), cast(IO[bytes], child.stdin) as keyboard:
        keyboard.write(b"" if setup.typed is None else f"{setup.typed}\n".encode())
    while not (
        model.has_had_enough or setup.stopped.is_set() or time.monotonic() - model.last_heard > setup.seconds
    ):
        with suppress(subprocess.TimeoutExpired):
            child.wait(0.02)
            return command.status_of(child)
    return None


class _Tail:
    def __init__(self, stream: IO[bytes]) -> None:
        self._kept = b""
        self._reader = threading.Thread(target=self._read, args=[stream], daemon=True)
        self._reader.start()

    def _read(self, stream: IO[bytes]) -> None:
        with stream:
            while piece := stream.read(MAX_OUTPUT_BYTES):
                self._kept = (self._kept + piece)[-MAX_OUTPUT_BYTES:]

    def text(self) -> str:
        self._reader.join(1)
        return COLOURS.sub("", self._kept.decode(errors="replace"))
