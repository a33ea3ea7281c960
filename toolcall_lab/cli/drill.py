"""`toolcall-lab drill`: another program's agent against each fault."""

import argparse
import json
import shutil
import sys
from collections.abc import Sequence
from contextlib import closing, nullcontext, suppress
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path

from rich.table import Table
from rich.text import Text

from toolcall_lab.cli.files import check_output, write_file
from toolcall_lab.cli.options import UsageError, add_language_option
from toolcall_lab.cli.page import add_page_options, end_on_signals, given_command, serve_watch_page
from toolcall_lab.cli.terminal import console, error_console, printable, warn, write, write_json
from toolcall_lab.drill.agents import Agent, Command, function_command
from toolcall_lab.drill.drill import Drill, imported, offered_tools
from toolcall_lab.drill.errors import DrillError
from toolcall_lab.drill.faults import FAULTS
from toolcall_lab.drill.model import ASIDE, Plan
from toolcall_lab.drill.report import Report, Row, keep, short
from toolcall_lab.drill.trial import Setup, run_trial
from toolcall_lab.formats.arguments import parse_arguments
from toolcall_lab.text import Language, say
from toolcall_lab.trace.events import MAX_QUESTION_CHARACTERS
from toolcall_lab.watch.routes import agents_secrets, agents_settings

STYLES = {"passed": "bold green", "failed": "bold red", "not_observed": "bold yellow"}
MAX_SECONDS, COPIES_AT_ONCE = 3600, 4
QUESTION = "Please look this up for me."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--tool", metavar="NAME", help="the one tool to call; it really runs, up to 150 times")
    add("--arguments", metavar="JSON", help="good arguments for it; default: made from its schema")
    add("--call", metavar="MODULE:FUNCTION", help="in place of a command: a function that takes the question")
    add("--python", metavar="PATH", help="the Python for --call; default: the one on PATH")
    add("--input", metavar="TEXT", help="the question for --call, or a line to type into the command")
    add("--via", metavar="TOOL", action="append", help="call this first, as for a handoff; may be repeated")
    add("--reply", metavar="TEXT", help="the answer to a request that offers no tools, such as a router's")
    add("--finish", metavar="TOOL", help="the tool that takes your agent's answer, if it has one of its own")
    add("--only", metavar="FAULT,...", help=", ".join(FAULTS))
    add("--skip", metavar="FAULT,...", help="leave these out")
    add("--strict", action="store_true", help="fail on not_observed too")
    add("--jobs", type=int, metavar="N", help=f"faults at once; default: 1, or {COPIES_AT_ONCE} with --call")
    parser.add_argument(
        "--timeout",
        type=float,
        default=Setup.seconds,
        metavar="SECONDS",
        help="the longest wait for its next request; default: 30",
    )
    parser.add_argument("--json", action="store_true", help="open no page, and print one JSON object")
    parser.add_argument("--junit", type=Path, metavar="FILE", help="write a report for CI")
    add_page_options(parser)
    add_language_option(parser)
    parser.add_argument(
        "command", nargs=argparse.REMAINDER, metavar="-- COMMAND", help="runs your agent on one question"
    )


def run(options: argparse.Namespace) -> int:
    language, words, plan = options.lang, _words(options), _plan(options)
    skipped = [] if options.skip is None else _faults(options.skip)
    faults = [
        fault for fault in (FAULTS if options.only is None else _faults(options.only)) if fault not in skipped
    ]
    setup = _setup(options, words)
    if options.junit:
        check_output(options.junit, "a JUnit report", _is_junit)
    end_on_signals()
    with imported(words, setup) if options.call else nullcontext([Command(words, options.input)]) as agents:
        plan = replace(plan, tool=plan.tool or _ask_for_tool(agents, setup, plan, language))
        with error_console.status(say("drill.control", language)):
            drill = Drill([partial(run_trial, agent, setup) for agent in agents], setup, plan)
        shown = setup.secrets.hide_in(dict(drill.aim.arguments))
        left_out = [fault for fault in faults if not drill.can_stage(fault)]
        if not options.json:
            write(f"{plan.tool} {json.dumps(shown, ensure_ascii=False)}", "bold")
            _print_what_is_drilled(drill, left_out, language)
        rows = _rows(drill, [fault for fault in faults if fault not in left_out], options)
    agent = sha256(repr([Path.cwd(), options.call or words]).encode()).hexdigest()
    report = Report(plan.tool, shown, drill.format, rows, left_out=left_out, agent=agent)
    if options.junit:
        write_file(options.junit, report.as_junit(language, strict=options.strict))
    with suppress(OSError):  # Only the page needs it.
        keep(report)
    if options.json:
        write_json(report.as_json(language))
    else:
        write(report.tally(language), "bold")
        if options.port or (sys.stdout.isatty() and not options.no_browser):
            serve_watch_page(options)
        else:
            write(say("drill.see_the_page", language), "dim")
    if not report.count("passed") + report.count("failed"):
        raise DrillError("observed_nothing")
    return int(bool(report.count("failed") or (options.strict and report.count("not_observed"))))


def _rows(drill: Drill, faults: Sequence[str], options: argparse.Namespace) -> list[Row]:
    rows = []
    with closing(drill.rows(faults, options.jobs or (COPIES_AT_ONCE if options.call else 1))) as coming:
        for number, fault in enumerate(faults, start=1):
            with error_console.status(f"{number}/{len(faults)} {fault}"):
                rows.append(next(coming))
            if not options.json:
                _print_row(rows[-1], options.lang)
    return rows


def _words(options: argparse.Namespace) -> list[str]:
    words = given_command(options)
    if bool(words) == bool(options.call):
        raise DrillError("call_or_command" if words else "no_command")
    if words and options.python:
        raise DrillError("python_needs_call")
    if words:
        return words
    if not all(options.call.rpartition(":")):
        raise DrillError("bad_call")
    python = options.python or shutil.which("python") or shutil.which("python3") or sys.executable
    return function_command(python, options.call, options.input or QUESTION)


def _plan(options: argparse.Namespace) -> Plan:
    arguments = None if options.arguments is None else parse_arguments(options.arguments)
    if arguments is None and options.arguments is not None:
        raise DrillError("bad_arguments")
    outputs = [options.finish] if options.finish else []
    return Plan(options.tool or "", arguments, options.via or (), options.reply or ASIDE, outputs)


def _setup(options: argparse.Namespace, words: Sequence[str]) -> Setup:
    jobs = 1 if options.jobs is None else options.jobs
    if not (1 <= jobs <= len(FAULTS) and 0 < options.timeout <= MAX_SECONDS):
        raise DrillError("bad_numbers", jobs=len(FAULTS), seconds=MAX_SECONDS)
    if len(options.input or "") > MAX_QUESTION_CHARACTERS:
        raise UsageError(say("prompt.bad_question", options.lang, limit=MAX_QUESTION_CHARACTERS))

    def echo(output: str) -> None:
        if options.json:
            error_console.out(printable(output), end="")

    script = [words[0], options.call.rpartition(":")[0]] if options.call else words
    settings = agents_settings(script)
    return Setup(options.timeout, agents_secrets(settings), echo, settings)


def _faults(listed: str) -> list[str]:
    names = listed.lower().replace("_", "-").replace(",", " ").split()
    if not names or not set(names) <= FAULTS.keys():
        raise DrillError(
            "no_such_fault", name=next((n for n in names if n not in FAULTS), '""'), names=", ".join(FAULTS)
        )
    return list(dict.fromkeys(names))


def _ask_for_tool(agents: Sequence[Agent], setup: Setup, plan: Plan, language: Language) -> str:
    tools = offered_tools(agents, setup, plan)
    warn(say("drill.choose", language))
    for number, tool in enumerate(tools, start=1):
        error_console.out(printable(f"  {number}. {short(tool.name)}  {short(tool.description)}"))
    names = {str(number): tool.name for number, tool in enumerate(tools, start=1)}
    if sys.stdin.isatty():
        error_console.out(say("drill.which", language), end=" ")
        typed = sys.stdin.readline().strip()
        if names.get(typed, typed) in names.values():
            return names.get(typed, typed)
    raise DrillError("no_tool_named")


def _print_what_is_drilled(drill: Drill, left_out: Sequence[str], language: Language) -> None:
    write(say("drill.scripted", language, format=say(f"format.title_{drill.format}", language)), "dim")
    if left_out:
        write(say("drill.left_out", language, faults=", ".join(left_out)), "dim")


def _print_row(row: Row, language: Language) -> None:
    table = Table.grid(padding=(0, 2))
    for width in (max(map(len, STYLES)), max(map(len, FAULTS)), None):
        table.add_column(width=width, overflow="fold")
    mark = row.verdict.mark
    table.add_row(Text(mark, STYLES[mark]), row.fault, Text(printable(row.verdict.reason(language))))
    if mark == "failed":
        from toolcall_lab.course.lessons import load_lessons  # Not before the agent has started.

        lesson = load_lessons(language)[row.lesson]
        advice = say(
            "drill.advice", language, fix=row.fix(language), number=lesson.number, title=lesson.title
        )
        table.add_row("", "", Text(advice, "dim"))
    console.print(table, soft_wrap=False)


def _is_junit(path: Path) -> bool:
    with path.open("rb") as file:
        return b"<testsuite" in file.read(400)
