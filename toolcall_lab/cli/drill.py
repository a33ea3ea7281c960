"""`toolcall-lab drill`: another program's agent against each fault."""

import argparse
import json
import sys
from contextlib import closing, suppress
from pathlib import Path

from rich.table import Table
from rich.text import Text

from toolcall_lab.cli.files import check_output, write_file
from toolcall_lab.cli.options import UsageError, add_language_option
from toolcall_lab.cli.page import add_page_options, end_on_signals, given_command, serve_watch_page
from toolcall_lab.cli.terminal import console, error_console, printable, warn, write, write_json
from toolcall_lab.course.lessons import load_lessons
from toolcall_lab.drill.drill import Drill, offered_tools
from toolcall_lab.drill.errors import DrillError
from toolcall_lab.drill.evidence import short
from toolcall_lab.drill.report import Report, Row, keep
from toolcall_lab.drill.trial import Setup
from toolcall_lab.formats.arguments import parse_arguments
from toolcall_lab.sources.faults import FAULTS
from toolcall_lab.text import Language, say
from toolcall_lab.trace.events import MAX_QUESTION_CHARACTERS
from toolcall_lab.watch.routes import agents_secrets, agents_settings

STYLES = {"passed": "bold green", "failed": "bold red", "not_observed": "bold yellow"}
MAX_SECONDS = 3600


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--tool", metavar="NAME", help="the one tool to call; it really runs, up to 70 times")
    parser.add_argument(
        "--arguments", metavar="JSON", help="good arguments for it; default: made from its schema"
    )
    parser.add_argument("--only", metavar="FAULT,...", help=", ".join(FAULTS))
    parser.add_argument("--input", metavar="TEXT", help="a line to type into the command")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="faults to run at once; default: 1")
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
    language, faults, setup = options.lang, _faults(options.only), _setup(options)
    arguments = None if options.arguments is None else parse_arguments(options.arguments)
    if arguments is None and options.arguments is not None:
        raise DrillError("bad_arguments")
    if options.junit:
        check_output(options.junit, "a JUnit report", _is_junit)
    end_on_signals()
    tool = options.tool or _ask_for_tool(setup, options)
    with error_console.status(say("drill.control", language)):
        drill = Drill(setup, tool, arguments)
    shown = setup.secrets.hide_in(dict(drill.aim.arguments))
    if not options.json:
        write(f"{tool} {json.dumps(shown, ensure_ascii=False)}", "bold")
        write(say("drill.scripted", language, format=say(f"format.title_{drill.format}", language)), "dim")
    rows = []
    with closing(drill.rows(faults, options.jobs)) as coming:
        for number, fault in enumerate(faults, start=1):
            with error_console.status(f"{number}/{len(faults)} {fault}"):
                rows.append(next(coming))
            if not options.json:
                _print_row(rows[-1], language)
    report = Report(tool, shown, drill.format, rows)
    if options.junit:
        write_file(options.junit, report.as_junit(language))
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
    return int(report.count("failed") > 0)


def _setup(options: argparse.Namespace) -> Setup:
    if not (words := given_command(options)):
        raise DrillError("no_command")
    if not (1 <= options.jobs <= len(FAULTS) and 0 < options.timeout <= MAX_SECONDS):
        raise DrillError("bad_numbers", jobs=len(FAULTS), seconds=MAX_SECONDS)
    if len(options.input or "") > MAX_QUESTION_CHARACTERS:
        raise UsageError(say("prompt.bad_question", options.lang, limit=MAX_QUESTION_CHARACTERS))

    def echo(output: str) -> None:
        if options.json:
            error_console.out(printable(output), end="")

    return Setup(words, options.timeout, options.input, agents_secrets(agents_settings(words)), echo)


def _faults(only: str | None) -> list[str]:
    names = list(FAULTS) if only is None else only.lower().replace("_", "-").replace(",", " ").split()
    if not names or not set(names) <= FAULTS.keys():
        raise DrillError(
            "no_such_fault", name=next((n for n in names if n not in FAULTS), '""'), names=", ".join(FAULTS)
        )
    return list(dict.fromkeys(names))


def _ask_for_tool(setup: Setup, options: argparse.Namespace) -> str:
    tools = offered_tools(setup)
    warn(say("drill.choose", options.lang))
    for number, tool in enumerate(tools, start=1):
        error_console.out(printable(f"  {number}. {short(tool.name)}  {short(tool.description)}"))
    names = {str(number): tool.name for number, tool in enumerate(tools, start=1)}
    if sys.stdin.isatty():
        error_console.out(say("drill.which", options.lang), end=" ")
        typed = sys.stdin.readline().strip()
        if names.get(typed, typed) in names.values():
            return names.get(typed, typed)
    raise DrillError("no_tool_named")


def _print_row(row: Row, language: Language) -> None:
    table = Table.grid(padding=(0, 2))
    for width in (max(map(len, STYLES)), max(map(len, FAULTS)), None):
        table.add_column(width=width, overflow="fold")
    mark = row.verdict.mark
    table.add_row(Text(mark, STYLES[mark]), row.fault, Text(printable(row.verdict.reason(language))))
    if mark == "failed":
        lesson = load_lessons(language)[row.lesson]
        advice = say(
            "drill.advice", language, fix=row.fix(language), number=lesson.number, title=lesson.title
        )
        table.add_row("", "", Text(advice, "dim"))
    console.print(table, soft_wrap=False)


def _is_junit(path: Path) -> bool:
    with path.open("rb") as file:
        return b"<testsuite" in file.read(400)
