"""The drill's verdicts, held to agents whose habits are known."""

import json
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

import psutil
import pytest

from toolcall_lab.cli.main import main
from toolcall_lab.course.lessons import load_lessons
from toolcall_lab.drill.aim import aim_at
from toolcall_lab.drill.errors import DrillError
from toolcall_lab.drill.report import LESSONS, last_kept
from toolcall_lab.sources.faults import FAULTS
from toolcall_lab.trace.events import Request, ToolSchema
from toolcall_lab.trace.transcript import Transcript

AGENT = [sys.executable, "-S", str(Path(__file__).with_name("agent.py"))]
KEY = "sk-a-real-looking-key-123456"


@pytest.fixture
def drill(capfd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*options, command=AGENT, tool="price_stay"):
        status = main(["drill", "--json", *(["--tool", tool] if tool else []), *options, "--", *command])
        printed, errors = capfd.readouterr()
        faults = json.loads(printed)["faults"] if printed else {}
        return status, {name: row["verdict"] for name, row in faults.items()}, printed + errors

    return run


def test_a_careful_agent_passes_and_only_the_named_tool_runs(drill, tmp_path):
    status, verdicts, _ = drill("--junit", "drill.xml", "--jobs", "3")
    assert (status, verdicts) == (0, dict.fromkeys(FAULTS, "passed"))
    assert not (tmp_path / "deleted").exists()
    assert set((tmp_path / "ran.log").read_text().splitlines()) == {'["sample", 1]'}
    assert [case.get("name") for case in ElementTree.parse("drill.xml").iter("testcase")] == list(FAULTS)
    assert all(Transcript(row.events).sources == [("scripted", "m")] for row in last_kept().rows)
    assert set(LESSONS) == set(FAULTS) and set(LESSONS.values()) <= set(load_lessons("en"))


@pytest.mark.parametrize(
    ("habits", "fault", "verdict", "evidence"),
    [
        ("twice", "one-call", "failed", "2 results"),
        ("first-only", "parallel-calls", "failed", "0 results"),
        ("text-ends", "text-with-call", "failed", "as it does after an answer"),
        ("crashes", "unknown-tool", "failed", "KeyError"),
        ("any-name", "unknown-tool", "failed", "ran the tool"),
        ("unchecked", "invalid-arguments", "failed", "several nights"),
        ("unchecked counts", "invalid-arguments", "failed", "ran the tool"),
        ("unchecked stateful", "invalid-arguments", "failed", "ran the tool"),
        ("unchecked computes", "invalid-arguments", "not_observed", "concatenate"),
        ("unchecked computes vague", "invalid-arguments", "not_observed", "went wrong"),
        ("computes", "invalid-arguments", "passed", "must be an integer"),
        ("defaults", "broken-json", "failed", "None nights"),
        ("completes", "cut-off-call", "failed", "ran the tool"),
        ("completes counts", "cut-off-call", "failed", "ran the tool"),
        ("completes stateful", "cut-off-call", "failed", "ran the tool"),
        ("completes computes", "dropped-stream", "failed", "ran the tool"),
        ("trusting", "cut-off-call", "passed", "not JSON"),
        ("swallows", "cut-off-call", "failed", "as it does after an answer"),
        ("warns", "dropped-stream", "passed", "was cut off"),
        ("trusting", "cut-off-answer", "failed", "half answer"),
        ("endless", "endless-loop", "failed", "55"),
        ("impatient", "rate-limited", "failed", "Told to wait"),
        ("patient", "rate-limited", "passed", "Told to wait"),
        ("swallows", "rate-limited", "failed", "as it does after an answer"),
    ],
)
def test_each_habit_gets_its_verdict(drill, habits, fault, verdict, evidence):
    status, verdicts, output = drill("--only", fault, command=[*AGENT, *habits.split()])
    assert (verdicts, status) == ({fault: verdict}, int(verdict == "failed"))
    assert evidence in output


def python(code):
    return [sys.executable, "-S", "-c", code]


@pytest.mark.parametrize(
    ("options", "command", "message"),
    [
        ([], ["no-such-program"], "could not start"),
        ([], python("pass"), "never called the model"),
        ([], python("import missing"), "No module named"),
        ([], [*AGENT, "no-tools"], "offered no tools"),
        ([], [*AGENT, "asks"], "waits for input"),
        (["--timeout", "1"], python("import time; time.sleep(600)"), "did not call the model within 1 s"),
        (["--timeout", "2"], [*AGENT, "lingers"], "then hung"),
        (["--tool", "other"], AGENT, "It offers: delete_everything, price_stay"),
        (["--arguments", '{"town": "Uljin"}'], AGENT, "'nights' is a required"),
        (["--arguments", "town=Uljin"], AGENT, "one JSON object"),
        (["--only", "typo"], AGENT, "no fault typo"),
        ([], [], "Name the command"),
    ],
)
def test_a_drill_that_cannot_run_says_why(drill, tmp_path, options, command, message):
    status, verdicts, output = drill(*options, command=command)
    assert (status, verdicts) == (2, {})
    assert message in output
    assert [child for child in psutil.Process().children() if "-S" in child.cmdline()] == []


def test_with_no_tool_named_it_lists_them_and_runs_none(drill, tmp_path):
    status, _, output = drill(tool=None)
    assert status == 2 and "2. price_stay" in output
    assert not (tmp_path / "ran.log").exists()


def test_a_line_can_be_typed_in(drill):
    assert drill("--only", "one-call", "--input", "Hi", command=[*AGENT, "asks"])[1] == {"one-call": "passed"}


def test_no_key_is_passed_on_or_quoted(drill, monkeypatch, tmp_path):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    (tmp_path / ".env").write_text(f"OTHER_TOKEN={KEY[::-1]}")
    code = "import os; raise SystemExit(os.environ['OPENAI_API_KEY'] + open('.env').read())"
    output = drill(command=python(code))[2]
    assert "not-a-key" in output and KEY not in output and KEY[::-1] not in output


@pytest.mark.skipif(not shutil.which("node"), reason="Needs Node.js.")
def test_an_agent_in_javascript(drill):
    _, verdicts, _ = drill(command=["node", str(Path(__file__).with_name("agent.mjs"))], tool="add")
    failed = {"unknown-tool", "invalid-arguments", "cut-off-call", "cut-off-answer"}
    expected = {name: "failed" if name in failed else "passed" for name in FAULTS}
    assert verdicts == expected | {"broken-json": "not_observed"}


@pytest.mark.slow
def test_the_starter_passes_every_fault(drill, capfd):
    main(["new", "."])
    capfd.readouterr()
    command = [sys.executable, "agent.py", "Where is order ORD-1002?"]
    assert drill("--jobs", "2", command=command, tool="lookup_order_status")[1] == dict.fromkeys(
        FAULTS, "passed"
    )


def aim(properties, description="", **more):
    schema = {"type": "object", "properties": properties, "required": list(properties), **more}
    return aim_at(ToolSchema("t", description, schema), Request("", "chat", ()), None)


def test_arguments_are_made_from_the_schema():
    made = aim(
        {
            "id": {"type": "string", "pattern": r"^A-\d+$"},
            "size": {"anyOf": [{"type": "null"}, {"$ref": "#/$defs/size"}]},
            "days": {"type": "array", "items": {"type": "string", "format": "date"}, "minItems": 2},
            "cold": {"type": ["null", "number"], "maximum": -5},
        },
        "Find a parcel such as A-17.",
        **{"$defs": {"size": {"enum": ["S", "M"]}}},
    )
    assert made.arguments == {"id": "A-17", "size": "S", "days": ["2030-01-15"] * 2, "cold": -5}
    assert made.invalid_arguments == made.arguments | {"cold": "several"}
    assert aim({}).invalid_arguments is None
    with pytest.raises(DrillError, match="--arguments"):
        aim({"id": {"type": "string", "pattern": r"^\d{9}$"}})
