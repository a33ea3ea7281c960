"""Choosing the command. Only that one is imported, so the dashboard starts without waiting for LangChain."""

import argparse
import importlib
import io
import sys
from pathlib import Path

from toolcall_lab.cli.options import UsageError
from toolcall_lab.cli.terminal import printable, warn
from toolcall_lab.gc_tuning import collect_rarely
from toolcall_lab.logs import start_logging
from toolcall_lab.paths import make_content_importable
from toolcall_lab.text import WordedError, say

COMMANDS = {
    "serve": "start the course in a browser (the default)",
    "ask": "run one question and show its trace",
    "compare": "run a scenario through both loops and name the first difference",
    "chat": "chat with a model that has the sample tools, or yours",
    "doctor": "check the settings and make one real tool call",
    "new": "write a starter agent of your own, or a lesson's script and exercise",
    "check": "grade an exercise that you wrote in your own editor",
    "watch": "show your own agent's conversations in the panel, with no change to its code",
    "drill": "run your own agent against each of a model's faults",
    "eval": "score a model on a set of questions",
}
WITH_A_COURSE = "serve", "ask", "compare", "doctor", "new", "check"
USAGE_ERROR, INTERRUPTED = 2, 130


def main(arguments: list[str] | None = None) -> int:
    words = sys.argv[1:] if arguments is None else arguments
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words = ["serve", *words]
    collect_rarely()
    make_content_importable()
    if words[0] not in COMMANDS:
        _overview().parse_args(words[:1])  # It prints the help or the error, and exits.
    options = parser_for(words[0]).parse_args(words[1:])
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    start_logging()
    try:
        if getattr(options, "course", None) and words[0] != "doctor":  # That one has its own report.
            _add_course(options)
        return int(options.run(options))
    except (UsageError, WordedError) as error:
        message = str(error) if isinstance(error, UsageError) else error.message(options.lang)
        print(f"toolcall-lab: {printable(message)}", file=sys.stderr)
        return USAGE_ERROR
    except KeyboardInterrupt:
        return INTERRUPTED


def parser_for(name: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"toolcall-lab {name}", description=COMMANDS[name])
    command = importlib.import_module(f"toolcall_lab.cli.{name}")
    command.add_arguments(parser)
    parser.set_defaults(run=command.run)
    if name in WITH_A_COURSE:
        group = parser.add_argument_group("your own course")
        group.add_argument("--course", type=Path, metavar="DIR", help="add this folder's lessons and tools")
    return parser


def _overview() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="toolcall-lab", description="The model only asks; your code runs the tool."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser


def _add_course(options: argparse.Namespace) -> None:
    from toolcall_lab.course.instructor_course import add_course  # It loads LangChain.

    for problem in add_course(options.course):
        warn(say("course.left_out", options.lang, problem=problem.message(options.lang)))
