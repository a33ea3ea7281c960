"""A scenario is a question, the set-up it is asked in, and the replies to it."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, PositiveFloat, PositiveInt

from toolcall_lab.course_files import read_values
from toolcall_lab.file_models import NOT_EMPTY, FileModel
from toolcall_lab.paths import DATA, lesson_folders
from toolcall_lab.settings.endpoint import FormatName
from toolcall_lab.sources.faults import FAULTS, Aim
from toolcall_lab.sources.script import Script, ScriptedReply
from toolcall_lab.text import Language, localise

LOOPS = ("manual", "prebuilt")
DEFAULT_SCENARIO = "order-status"
TEST_SCENARIO = DEFAULT_SCENARIO  # For testing a connection.
FAULTS_FILE = DATA / "scenarios" / "faults.yaml"


def _arguments_as_sent(reply: Any) -> Any:
    """A file may give a call's arguments as a mapping, and the wire takes text."""

    def as_sent(call: Any) -> Any:
        match call:
            case {"arguments": dict(arguments)}:
                return call | {"arguments": json.dumps(arguments, ensure_ascii=False, default=str)}
        return call

    match reply:
        case {"calls": list(calls)}:
            return reply | {"calls": list(map(as_sent, calls))}
    return reply


def _with_real_status(reply: ScriptedReply) -> ScriptedReply:
    if not 200 <= reply.status < 600:
        raise ValueError("status should be from 200 to 599")
    return reply


Reply = Annotated[ScriptedReply, BeforeValidator(_arguments_as_sent), AfterValidator(_with_real_status)]


class Turn(FileModel):
    question: Annotated[str, Field(min_length=1, max_length=4000)]
    replies: list[Reply] = []


class Claims(FileModel):
    """What a lesson says of a run. Only the keys that it gives are claimed; `claims.py` checks them."""

    ending: str | None = None
    cause: str | None = None
    model_calls: int = 0
    tools_run: int = 0
    calls: list[str] = []
    outcomes: list[str | None] = []
    finish_reasons: list[str | None] = []
    repairs: list[str] = []
    bookings: int = 0
    answer_has: list[Any] = []
    answer_lacks: list[Any] = []
    results_has: list[Any] = []
    results_lacks: list[Any] = []
    first_request_has: list[Any] = []
    first_request_lacks: list[Any] = []
    last_request_has: list[Any] = []
    last_request_lacks: list[Any] = []
    detail_has: list[Any] = []
    detail_lacks: list[Any] = []
    # What to do at the pauses. A mapping approves with those arguments.
    decisions: list[Literal["approve", "reject"] | dict[str, Any]] = []
    attach: Literal["own", "wrong", "none"] = "own"


class ScenarioEntry(Turn):
    """What an instructor may write."""

    title: str
    about: str = ""
    then: list[Turn] = []
    staged: bool = False  # The replies are what it shows, so a live model cannot stand in.
    slots: dict[str, Annotated[list[str], NOT_EMPTY]] = {}
    tools: list[str] | None = None  # None offers every offline sample tool.
    descriptions: dict[str, str] = {}
    system_prompt: str | None = None
    mcp: str = ""  # An MCP server in `example.py`. Its tools take the place of `tools`.
    allow: list[str] = []  # Those of them that run without approval.
    context: dict[str, str] = {}  # What the application knows, and the model does not.
    format: FormatName | None = None  # For replies that only one format can carry.
    loop: str = "manual"
    bare: bool = False
    memory: bool = True
    pause_before: list[str] = []
    budget: dict[str, PositiveInt | PositiveFloat] = {}  # Fields of `Budget`, whose file loads LangChain.
    weather: Literal["sample", "down", "slow", "live"] = "sample"
    expect: Claims = Field(default_factory=Claims)

    @property
    def turns(self) -> list[Turn]:
        return [self, *self.then]


class Scenario(ScenarioEntry):
    name: str
    language: Language
    lesson: str | None = None  # The folder whose `example.py` holds any `example.` names.
    fault: Aim | None = None  # For the fault of the scenario's name.
    recorded: bool = False  # The replies come from a real model's saved run.

    @property
    def recording(self) -> Path:
        return DATA / "recordings" / f"{self.name}.{self.language}.json"

    @property
    def comparable(self) -> bool:
        return self.loop in LOOPS

    def questions(self, chosen: Mapping[str, str]) -> tuple[str, ...]:
        return tuple(self.script(chosen))

    def script(self, chosen: Mapping[str, str]) -> Script:
        def fill(text: str) -> str:
            for slot, options in self.slots.items():
                value = chosen[slot] if chosen.get(slot) in options else options[0]
                text = text.replace(f"{{{slot}}}", value)
            return text

        def filled(reply: ScriptedReply) -> ScriptedReply:
            calls = tuple(replace(call, arguments=fill(call.arguments)) for call in reply.calls)
            return replace(reply, text=fill(reply.text), calls=calls)

        script = {fill(turn.question): list(map(filled, turn.replies)) for turn in self.turns}
        if self.fault:
            script[fill(self.question)][:0] = FAULTS[self.name](self.fault)
        return script


@cache
def _entries() -> dict[str, tuple[str | None, Path, dict[str, Any]]]:
    entries: dict[str, tuple[str | None, Path, dict[str, Any]]] = {}
    files = [(None, path) for path in sorted((DATA / "scenarios").glob("*.yaml"))]
    for lesson, path in [*files, *((slug, at / "scenarios.yaml") for slug, at in lesson_folders().items())]:
        if path.is_file():
            entries |= {name: (lesson, path, entry) for name, entry in read_values(path).items()}
    return entries


def forget_scenarios() -> None:
    _entries.cache_clear()
    load_scenario.cache_clear()


def scenario_names() -> list[str]:
    return list(_entries())


def fault_names() -> list[str]:
    return [name for name, (_, path, _) in _entries().items() if path == FAULTS_FILE]


@cache
def load_scenario(name: str, language: Language) -> Scenario:
    lesson, _, entry = _entries()[name]
    return Scenario(**localise(entry, language), name=name, language=language, lesson=lesson)
