"""A drill's results: as JSON, as JUnit, and kept for the Watch page."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal
from xml.etree.ElementTree import Element, SubElement, tostring

from toolcall_lab.drill.faults import FAULTS
from toolcall_lab.paths import replace_file, user_folder
from toolcall_lab.settings.endpoint import WireName
from toolcall_lab.settings.secrets import masked_and_shortened
from toolcall_lab.text import Language, say
from toolcall_lab.trace.events import Event

if TYPE_CHECKING:
    from pydantic import TypeAdapter

Mark = Literal["passed", "failed", "not_observed"]
QUOTE_CHARACTERS = 120


def short(text: str) -> str:
    return masked_and_shortened(" ".join(text.split()), QUOTE_CHARACTERS)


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
    is_earlier: bool = False  # It is from a drill before the latest, which did not run this fault.

    @property
    def lesson(self) -> str:
        return FAULTS[self.fault].lesson

    @property
    def section(self) -> int:
        return FAULTS[self.fault].section

    def fix(self, language: Language) -> str:
        return say(f"drill.fix_{self.fault}", language)


@dataclass(frozen=True)
class Report:
    tool: str
    arguments: dict[str, Any]
    format: WireName
    rows: list[Row]
    made_at: datetime = field(default_factory=datetime.now)
    left_out: list[str] = field(default_factory=list)  # Faults that cannot happen in this format.
    agent: str = ""  # A hash of its command and folder, since a command may hold a key.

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
        about = {"format": self.format, "tool": self.tool, "arguments": self.arguments}
        return about | {"faults": faults, "left_out": self.left_out}

    def as_junit(self, language: Language, *, strict: bool) -> bytes:
        tags = {
            "passed": "system-out",
            "failed": "failure",
            "not_observed": "failure" if strict else "skipped",
        }
        used = [tags[row.verdict.mark] for row in self.rows]
        counts = {"tests": len(used), "failures": used.count("failure"), "skipped": used.count("skipped")}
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
            tag = tags[row.verdict.mark]
            if row.verdict.mark == "passed":
                SubElement(case, tag).text = reason
            else:
                SubElement(case, tag, message=reason).text = row.fix(language)
        return bytes(tostring(suites, "utf-8", xml_declaration=True))


def keep(report: Report) -> None:
    """Rows that this drill of the same agent did not run stay. May raise OSError."""
    last = last_kept() if {row.fault for row in report.rows}.union(report.left_out) != FAULTS.keys() else None
    # A drill that an earlier release kept does not say whose it is.
    if last and last.agent in (report.agent, "") and (last.tool, last.format) == (report.tool, report.format):
        rows = {row.fault: replace(row, is_earlier=True) for row in last.rows}
        rows |= {row.fault: row for row in report.rows}
        report = replace(report, rows=[rows[fault] for fault in FAULTS if fault in rows])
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
