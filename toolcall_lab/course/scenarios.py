"""A scenario is a question, the set-up it is asked in, and the replies to it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Literal

from toolcall_lab.paths import DATA, lesson_folders
from toolcall_lab.settings.endpoint import FormatName
from toolcall_lab.sources.faults import FAULTS, Aim
from toolcall_lab.sources.script import Script, ScriptedCall, ScriptedReply
from toolcall_lab.text import Language, localise, read_yaml

LOOPS = ("manual", "prebuilt")
DEFAULT_SCENARIO = "order-status"
TEST_SCENARIO = DEFAULT_SCENARIO  # For testing a connection.
FAULTS_FILE = DATA / "scenarios" / "faults.yaml"


@dataclass(frozen=True)
class Scenario:
    __pydantic_config__: ClassVar = {"extra": "forbid"}

    name: str
    language: Language
    lesson: str | None  # The folder whose `example.py` holds any `example.` names below.
    title: str
    question: str
    about: str = ""
    fault: dict[str, Any] = field(default_factory=dict)  # An `Aim`, for the fault of the scenario's name.
    replies: list[dict[str, Any]] = field(default_factory=list)
    then: list[dict[str, Any]] = field(default_factory=list)  # Further questions, each with its replies.
    recorded: bool = False  # The replies come from a real model's saved run.
    staged: bool = False  # The replies are what it shows, so a live model cannot stand in.
    slots: dict[str, list[str]] = field(default_factory=dict)
    tools: list[str] | None = None  # None offers every offline sample tool.
    descriptions: dict[str, str] = field(default_factory=dict)
    system_prompt: str | None = None
    mcp: str = ""  # An MCP server in `example.py`. Its tools take the place of `tools`.
    allow: list[str] = field(default_factory=list)  # Those of them that run without approval.
    context: dict[str, str] = field(
        default_factory=dict
    )  # What the application knows, and the model does not.
    format: FormatName | None = None  # For replies that only one format can carry.
    loop: str = "manual"
    bare: bool = False
    memory: bool = True
    pause_before: list[str] = field(default_factory=list)
    budget: dict[str, Any] = field(default_factory=dict)
    weather: Literal["sample", "down", "slow", "live"] = "sample"
    expect: dict[str, Any] = field(default_factory=dict)  # What the lessons claim; the tests hold them to it.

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

        def call(name: str, arguments: object, id: str | None = None) -> ScriptedCall:
            written = (
                arguments
                if isinstance(arguments, str)
                else json.dumps(arguments, ensure_ascii=False, default=str)
            )
            return ScriptedCall(name, fill(written), id)

        def reply(text: str = "", calls: Any = (), **rest: Any) -> ScriptedReply:
            return ScriptedReply(fill(text), tuple(call(**entry) for entry in calls), **rest)

        turns: list[Any] = [{"question": self.question, "replies": self.replies}, *self.then]
        script = {
            fill(turn["question"]): [reply(**each) for each in turn.get("replies", ())] for turn in turns
        }
        if self.fault:
            script[fill(self.question)][:0] = FAULTS[self.name](Aim(**self.fault))
        return script


@cache
def _entries() -> dict[str, tuple[str | None, Path, dict[str, Any]]]:
    entries: dict[str, tuple[str | None, Path, dict[str, Any]]] = {}
    files = [(None, path) for path in sorted((DATA / "scenarios").glob("*.yaml"))]
    for lesson, path in [*files, *((slug, at / "scenarios.yaml") for slug, at in lesson_folders().items())]:
        if path.is_file():
            entries |= {name: (lesson, path, entry) for name, entry in (read_yaml(path) or {}).items()}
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
    return Scenario(name, language, lesson, **localise(entry, language))
