"""One run of the user's agent against one fault."""

import os
import re
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2

from toolcall_lab.drill.agents import Agent, Status
from toolcall_lab.drill.faults import LONG_FAULTS, Script
from toolcall_lab.drill.model import DrillModel, Plan, Turn
from toolcall_lab.settings.environment import Settings, load_settings
from toolcall_lab.settings.secrets import Secrets, known_secrets
from toolcall_lab.trace.events import Event, Request
from toolcall_lab.watch.conversations import Conversations
from toolcall_lab.watch.proxy import Proxy, Route
from toolcall_lab.watch.routes import drill_variables, every_variable_to
from toolcall_lab.watch.sightings import Entry, Sightings
from toolcall_lab.watch.tool_runs import ToolRuns

KEPT_BYTES = 2**18  # The end of each stream.
MAX_WRITTEN_BYTES = 2**28
POLL_SECONDS = 0.005
COLOURS = re.compile(r"\x1b\[[\d;?]*[A-Za-z]")
AN_EXCEPTION = re.compile(r"(?m)^[\s|]*(?:\w+\.)*(\w*(?:Error|Exception|Exceeded|Reached)\w*\b.*)")


@dataclass(frozen=True)
class Setup:
    seconds: float = 30  # How long the agent may go without calling the model or ending.
    secrets: Secrets = field(default_factory=known_secrets)
    echo: Callable[[str], object] = lambda output: None
    settings: Settings = field(default_factory=load_settings)  # The agent's own.
    stopped: threading.Event = field(default_factory=threading.Event)


@dataclass(frozen=True)
class Trial:
    model: DrillModel
    status: int | None  # None if it had to be ended.
    stdout: str
    stderr: str
    entries: Sequence[Entry]
    events: list[Event]
    refused_hosts: Sequence[str] = ()

    @property
    def output(self) -> str:
        return f"{self.stdout}\n{self.stderr}"

    @property
    def waited_for_input(self) -> bool:
        return "EOFError" in self.stderr

    @property
    def crashed(self) -> bool:
        """A chat that reads on after its answer has not."""
        return bool(self.status) and not self.waited_for_input

    @property
    def last_words(self) -> str:
        return last_words(self.stderr, self.stdout)

    @property
    def turns(self) -> list[Turn]:
        return self.model.turns


def last_words(stderr: str, stdout: str = "") -> str:
    """The exception that ended it, or else the last thing that it printed."""
    lines = AN_EXCEPTION.findall(stderr) or (stderr.strip() or stdout.strip()).splitlines()
    return lines[-1] if lines else ""


@dataclass(frozen=True)
class Stage:
    model: DrillModel
    proxy: Proxy
    conversations: Conversations
    sightings: Sightings
    folder: Path
    variables: dict[str, str]


@contextmanager
def stage(
    setup: Setup, plan: Plan, fault: str, script: Script | None = None, secret: str | None = None
) -> Iterator[Stage]:
    """A model that listens, and the variables that lead an agent to it."""
    with TemporaryDirectory(prefix="toolcall-lab-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        for name in ("stdout", "stderr"):
            (folder / name).touch()
        sightings = Sightings(folder)
        conversations = Conversations("scripted", setup.secrets, tool_runs=ToolRuns(sightings))
        model = DrillModel(plan, fault, sightings, script)
        route = Route("http://model.invalid", httpx2.AsyncClient(transport=model, trust_env=False))
        proxy = Proxy(every_variable_to(route), conversations, secret=secret)
        with proxy.listening():
            variables = drill_variables(proxy, setup.settings)
            variables |= sightings.variables("" if fault in LONG_FAULTS else plan.tool, wide=plan.wide)
            yield Stage(model, proxy, conversations, sightings, folder, variables)


def run_trial(agent: Agent, setup: Setup, plan: Plan, fault: str, script: Script | None = None) -> Trial:
    with stage(setup, plan, fault, script, agent.secret) as staged:
        model = staged.model
        with agent.running(staged.proxy.url, staged.variables, staged.folder) as status_now:
            status = _wait(status_now, staged, setup)
        staged.conversations.close()
        printed = [printed_to(staged.folder / name) for name in ("stdout", "stderr")]
        evidence = model.turns, model.offered, printed, staged.sightings.entries()
    # The judge compares these and quotes from them, so they are masked together, before it looks.
    model.turns, model.offered, (stdout, stderr), entries = staged.conversations.secrets.hide_in(evidence)
    setup.echo(stdout + stderr)
    events = faulty_conversation(model, staged.conversations)
    return Trial(model, status, stdout, stderr, entries, events, staged.proxy.refused_hosts)


def printed_to(path: Path) -> str:
    with path.open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - KEPT_BYTES))
        return COLOURS.sub("", file.read().decode(errors="replace"))


def _wait(status_now: Status, staged: Stage, setup: Setup) -> int | None:
    model, files = staged.model, [staged.folder / name for name in ("stdout", "stderr", "ran")]
    while (status := status_now()) is None:
        is_silent = time.monotonic() - model.last_heard > setup.seconds
        is_flooding = sum(file.stat().st_size for file in files) > MAX_WRITTEN_BYTES
        if model.has_had_enough or is_silent or is_flooding or setup.stopped.wait(POLL_SECONDS):
            return None
    return status


def faulty_conversation(model: DrillModel, conversations: Conversations) -> list[Event]:
    turns, at = model.turns, model.fault_at
    wanted = turns[-1 if at is None else at].request.body if turns else ""
    logs = [each.log.since() for each in conversations.kept()]
    ours = [log for log in logs if any(isinstance(e, Request) and e.body == wanted for e in log)]
    return ours[0] if ours else max(logs, key=len, default=[])
