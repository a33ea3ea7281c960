"""The drill's verdicts, held to agents whose habits are known."""

import re
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

import psutil
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from toolcall_lab.drill.aim import aim_at
from toolcall_lab.drill.errors import DrillError
from toolcall_lab.drill.faults import FAULTS
from toolcall_lab.drill.report import last_kept
from toolcall_lab.paths import user_folder
from toolcall_lab.trace.events import Request, ToolSchema
from toolcall_lab.trace.transcript import Transcript

AGENT = [sys.executable, str(Path(__file__).with_name("agent.py"))]
KEY = "sk-a-real-looking-key-123456"


IN_CHAT = [fault for fault in FAULTS if fault != "reasoning"]
SHAPES = ["wraps", "doubts", "titles", "second-test", "consults", "stateful", "counts"]
FLAWS = ["any-name", "unchecked", "defaults", "completes", "trusting", "swallows", "crashes"]
MUST_NOT_RUN = ["unknown-tool", "invalid-arguments", "broken-json", "cut-off-call", "dropped-stream"]


@settings(max_examples=20, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(
    st.sets(st.sampled_from(FLAWS)),
    st.sets(st.sampled_from(SHAPES), min_size=1),
    st.sampled_from(MUST_NOT_RUN),
)
def test_it_says_that_the_tool_ran_exactly_when_the_tools_own_log_does(drill, tmp_path, flaws, shapes, fault):
    (log := tmp_path / "ran.log").write_text("")
    _, verdicts, output = drill("--only", fault, command=[*AGENT, *flaws, *shapes])
    # A twin run makes the good call too, but only when the agent has ended without a result.
    runs = len(log.read_text().splitlines())
    has_run = runs > 1 + (verdicts[fault] != "failed" and "sent nothing more" in output)
    assert ("It ran the tool" in output) == has_run
    assert verdicts[fault] in (["failed"] if has_run else ["passed", "failed"])


@settings(max_examples=12, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(
    st.sets(st.sampled_from([*FLAWS, "warns"]), max_size=2),
    st.sets(st.sampled_from(SHAPES), min_size=1),
    st.lists(st.sampled_from(IN_CHAT), min_size=2, max_size=2, unique=True),
)
def test_an_agents_shape_changes_no_verdict(drill, flaws, shapes, faults):
    only = "--only", ",".join(faults)
    assert drill(*only, command=[*AGENT, *flaws, *shapes])[1] == drill(*only, command=[*AGENT, *flaws])[1]


def test_a_careful_agent_passes_and_only_the_named_tool_runs(drill, tmp_path):
    status, verdicts, output = drill("--junit", "drill.xml", "--jobs", "3")
    assert (status, verdicts) == (0, dict.fromkeys(IN_CHAT, "passed"))
    assert re.search(r'"left_out": \[\s*"reasoning"', output)
    assert len((tmp_path / "ran.log").read_text().splitlines()) <= 150
    assert not (tmp_path / "deleted").exists()
    assert set((tmp_path / "ran.log").read_text().splitlines()) == {'["sample", 1]'}
    assert [case.get("name") for case in ElementTree.parse("drill.xml").iter("testcase")] == IN_CHAT
    assert all(Transcript(row.events).sources == [("scripted", "m")] for row in last_kept().rows)


def test_a_drill_of_some_faults_keeps_the_same_agents_other_rows(drill):
    drill("--only", "one-call,refusal")
    drill("--only", "refusal,unknown-tool,endless-loop", "--skip", "endless-loop")
    kept = [(row.fault, row.is_earlier) for row in last_kept().rows]
    assert kept == [("one-call", True), ("unknown-tool", False), ("refusal", False)]
    drill("--only", "one-call", command=[*AGENT, "wraps"])
    assert [row.fault for row in last_kept().rows] == ["one-call"]


def test_without_the_probe_a_verdict_about_the_tool_needs_its_own_report(drill):
    unprobed, only = [sys.executable, "-I", AGENT[1]], ("--only", "one-call,broken-json")
    status, verdicts, output = drill(*only, command=unprobed)
    assert (status, verdicts) == (0, {"one-call": "passed", "broken-json": "not_observed"})
    assert "TOOLCALL_LAB_RAN" in output
    assert drill(*only, "--strict", "--junit", "drill.xml", command=unprobed)[0] == 1
    assert ElementTree.parse("drill.xml").find("testsuite").get("failures") == "1"
    assert drill("--only", "broken-json", command=unprobed)[0] == 2
    assert drill(*only, command=[*unprobed, "reports"])[1]["broken-json"] == "passed"
    assert drill(*only, command=[*unprobed, "reports", "defaults"])[1]["broken-json"] == "failed"


def test_a_drill_that_an_earlier_release_kept_opens_whole():
    user_folder().mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(__file__).with_name("kept-at-35e5519.json"), user_folder() / "last-drill.json")
    ran, unclear = last_kept().rows
    assert ran.verdict.reason("en") == "It ran the tool, which said “2”"
    assert "concatenate" in unclear.verdict.reason("ko")
    assert Transcript(ran.events).calls[0].name == "summon_a_courier"


def test_a_router_gets_the_reply_that_was_given(drill):
    assert "--reply" in drill(command=[*AGENT, "routes"])[2]
    assert drill("--only", "one-call", "--reply", "stays", command=[*AGENT, "routes"])[0] == 0


@pytest.mark.parametrize(
    ("habits", "fault", "verdict", "evidence"),
    [
        ("twice", "one-call", "failed", "sent: 2"),
        ("first-only", "parallel-calls", "failed", "sent: 1"),
        ("text-ends", "text-with-call", "failed", "ended with no error"),
        ("crashes", "unknown-tool", "failed", "KeyError"),
        ("any-name", "unknown-tool", "failed", "ran the tool"),
        ("unchecked", "invalid-arguments", "failed", "several"),
        ("unchecked doubts", "invalid-arguments", "failed", "ran the tool"),
        ("unchecked computes vague", "invalid-arguments", "failed", "ran the tool"),
        ("computes wraps", "invalid-arguments", "passed", "must be an integer"),
        ("defaults", "broken-json", "failed", "null"),
        ("completes", "cut-off-call", "failed", "ran the tool"),
        ("completes computes", "dropped-stream", "failed", "ran the tool"),
        ("trusting", "cut-off-call", "passed", "not JSON"),
        ("swallows titles", "cut-off-call", "failed", "just as it does after one"),
        ("warns", "dropped-stream", "passed", "hélas"),
        ("trusting titles second-test", "cut-off-answer", "failed", "half answer"),
        ("marks", "cut-off-answer", "passed", "…"),
        ("warns logs", "cut-off-answer", "passed", "hélas"),
        ("trusting logs", "cut-off-answer", "not_observed", "stop reason shows"),
        ("trusting logs", "empty-answer", "failed", "just as it does after one"),
        ("trusting titles", "refusal", "failed", "just as it does after one"),
        ("mute", "unknown-tool", "failed", "empty result"),
        ("trusting remembers", "cut-off-answer", "failed", "half answer"),
        ("warns remembers", "cut-off-answer", "passed", "hélas"),
        ("endless", "endless-loop", "failed", "55"),
        ("impatient", "rate-limited", "failed", "Told to wait"),
        ("patient", "rate-limited", "passed", "Told to wait"),
        ("swallows", "rate-limited", "failed", "just as it does after one"),
    ],
)
def test_each_habit_gets_its_verdict(drill, habits, fault, verdict, evidence):
    status, verdicts, output = drill("--only", fault, command=[*AGENT, *habits.split()])
    assert (verdicts, status) == ({fault: verdict}, ["passed", "failed", "not_observed"].index(verdict))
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
    assert [child for child in psutil.Process().children() if {"-S", AGENT[1]} & set(child.cmdline())] == []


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
    expected = {name: "failed" if name in failed else "passed" for name in FAULTS if name != "broken-json"}
    assert verdicts == expected | {"tool-raises": "not_observed"}


def aim(properties, description="", **more):
    schema = {"type": "object", "properties": properties, "required": list(properties), **more}
    return aim_at(ToolSchema("t", description, schema), Request("", "chat", ()), None, "")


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
