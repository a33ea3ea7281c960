import re
import shlex
import subprocess
import sys
from itertools import groupby
from typing import get_args

import pytest

from scripts import make_commands
from toolcall_lab.cli.main import COMMANDS, parser_for
from toolcall_lab.course.claims import finish
from toolcall_lab.course.scenarios import load_scenario, scenario_names
from toolcall_lab.paths import APP_ROOT, DATA, LESSONS
from toolcall_lab.trace import events

PAGES = [APP_ROOT / "README.md", *sorted((APP_ROOT / "docs").glob("*.md"))]
TEXTS = [*PAGES, *LESSONS.glob("*/??.md"), DATA / "starter" / "README.md"]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_within_the_project_leads_somewhere(page):
    assert page.name in PAGES[0].read_text(encoding="utf-8") or page == PAGES[0]
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_command_reference_is_what_the_parser_gives():
    assert make_commands.PAGE.read_text(encoding="utf-8") == make_commands.page()


def commands_in(text):
    """Those on a line of their own, and those in backticks."""
    program = r"(?:toolcall-lab|python3 launch\.py(?! test))"
    text = text.replace("\\\n", " ")
    return [*re.findall(rf"(?m)^[ $]*{program} +(.+)", text), *re.findall(rf"`{program} ([^`]+)`", text)]


SHOWN = [page.read_text(encoding="utf-8") for page in TEXTS]
LINES = sorted({line for text in SHOWN for line in commands_in(text)})
OPTIONS = sorted({option for text in SHOWN for option in re.findall(r"`(?:\w+ )?(--[a-z][\w-]*)", text)})


def test_the_commands_and_options_are_found():
    assert commands_in("$ toolcall-lab ask \\\n--json\nOr `python3 launch.py chat`.") == [
        "ask  --json",
        "chat",
    ]
    assert len(LINES) > 30 and len(OPTIONS) > 30


@pytest.mark.parametrize("line", LINES)
def test_a_command_shown_is_one_that_the_parser_takes(line):
    words = [word.replace("$port", "1") for word in shlex.split(line, comments=True) if word != "&"]
    name, *rest = words if words and not words[0].startswith("-") else ["serve", *words]
    assert name in COMMANDS
    if rest:  # Otherwise the text only names the command.
        parser = parser_for(name)
        parser.allow_abbrev = False  # Or an option that has been given a longer name would still pass.
        scenario = getattr(parser.parse_args(rest), "scenario", None)
        assert scenario in (None, *scenario_names())


def test_every_option_named_is_one_that_a_command_has():
    helps = " ".join(parser_for(name).format_help() for name in COMMANDS)
    assert set(OPTIONS) - set(re.findall(r"--[a-z][\w-]*", helps)) == set()


def test_the_walk_through_a_run_lists_its_real_events():
    text = (APP_ROOT / "docs" / "maintaining.md").read_text(encoding="utf-8")
    listed = re.findall(r"`([A-Z]\w+)`", "".join(re.findall(r"(?m)^\| (`[A-Z].*?)\|", text)))
    run, _ = finish(load_scenario("order-status", "en"))
    assert listed == [kind.__name__ for kind, _ in groupby(map(type, run.log.since()))]


def test_the_reference_names_every_value():
    text = (APP_ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    kinds = events.Ending, events.Outcome, events.Repair, events.Cause, events.SourceKind, events.Notice
    assert [name for kind in kinds for name in get_args(kind) if f"`{name}`" not in text] == []


def test_the_example_course_passes_the_doctor(tmp_path):
    text = (APP_ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
    files = re.findall(r"(?ms)^## (\S+\.\w+)\n.*?^```\w+\n(.*?)^```", text)
    assert len(files) == 4
    for name, content in files:
        path = tmp_path / (name if "/" in name else f"lessons/stock/{name}")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, encoding="utf-8")
    command = [sys.executable, "-m", "toolcall_lab", "doctor", "--course", tmp_path]
    done = subprocess.run(command, cwd=APP_ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
