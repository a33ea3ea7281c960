"""A drill's results: as JSON, as JUnit, and kept for the Watch page."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal
from xml.etree.ElementTree import Element, SubElement, tostring

from toolcall_lab.paths import replace_file, user_folder
from toolcall_lab.settings.endpoint import WireName
from toolcall_lab.text import Language, say
from toolcall_lab.trace.events import Event

if TYPE_CHECKING:
    from pydantic import TypeAdapter

Mark = Literal["passed", "failed", "not_observed"]
LESSONS = {
    "one-call": "manual-execution",
    "parallel-calls": "manual-execution",
    "text-with-call": "bind-tools",
    "unknown-tool": "tool-errors",
    "invalid-arguments": "define-a-tool",
    "broken-json": "tool-errors",
    "cut-off-call": "manual-execution",
    "dropped-stream": "manual-execution",
    "cut-off-answer": "limits",
    "endless-loop": "limits",
    "rate-limited": "limits",
}


@dataclass(frozen=True)
class Verdict:
    mark: Mark
    why: str  # A phrase in data/text/drill.yaml.
    values: dict[str, str | int | float | None] = field(default_factory=dict)

    def reason(self, language: Language) -> str:
        return say(f"drill.why_{self.why}", language, **self.values)


@dataclass(frozen=True)
class Row:
    fault: str
    verdict: Verdict
    events: list[Event] = field(default_factory=list)

    @property
    def lesson(self) -> str:
        return LESSONS[self.fault]

    def fix(self, language: Language) -> str:
        return say(f"drill.fix_{self.fault}", language)


@dataclass(frozen=True)
class Report:
    tool: str
    arguments: dict[str, Any]
    format: WireName
    rows: list[Row]
    made_at: datetime = field(default_factory=datetime.now)

    def count(self, mark: Mark) -> int:
        return sum(row.verdict.mark == mark for row in self.rows)

    def tally(self, language: Language) -> str:
        counts = {
            "passed": self.count("passed"),
            "failed": self.count("failed"),
            "unseen": self.count("not_observed"),
        }
        return say("drill.tally", language, **counts)

    def as_json(self, language: Language) -> dict[str, Any]:
        faults = {
            row.fault: {
                "verdict": row.verdict.mark,
                "reason": row.verdict.reason(language),
                "fix": row.fix(language),
                "lesson": row.lesson,
            }
            for row in self.rows
        }
        return {"format": self.format, "tool": self.tool, "arguments": self.arguments, "faults": faults}

    def as_junit(self, language: Language) -> bytes:
        counts = {
            "tests": len(self.rows),
            "failures": self.count("failed"),
            "skipped": self.count("not_observed"),
        }
        suites = Element("testsuites")
        suite = SubElement(
            suites,
            "testsuite",
            {name: str(n) for name, n in counts.items()},
            name="toolcall-lab drill",
            errors="0",
        )
        for row in self.rows:
            case = SubElement(suite, "testcase", classname="drill", name=row.fault)
            # XML cannot hold control characters, even escaped.
            reason = "".join(c if c.isprintable() else "?" for c in row.verdict.reason(language))
            tag = {"passed": "system-out", "failed": "failure", "not_observed": "skipped"}[row.verdict.mark]
            if row.verdict.mark == "passed":
                SubElement(case, tag).text = reason
            else:
                SubElement(case, tag, message=reason).text = row.fix(language)
        return bytes(tostring(suites, "utf-8", xml_declaration=True))


def keep(report: Report) -> None:
    """May raise OSError."""
    _path().parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    replace_file(_path(), _adapter().dump_json(report))


def last_kept() -> Report | None:
    try:
        return _read(_path(), _path().stat().st_mtime_ns)
    except (OSError, ValueError):  # It is made again by the next drill.
        return None


@lru_cache(maxsize=1)
def _read(path: Path, version: int) -> Report:
    return _adapter().validate_json(path.read_bytes())


def _path() -> Path:
    return user_folder() / "last-drill.json"


@cache
def _adapter() -> "TypeAdapter[Report]":
    from pydantic import TypeAdapter  # The Watch page's first paint does not wait for it.

    return TypeAdapter(Report)
