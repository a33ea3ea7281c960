"""`toolcall-lab chat`: the playground in a terminal."""

import argparse
import io
import sys
from dataclasses import replace

from toolcall_lab.cli.live_trace import follow
from toolcall_lab.cli.options import UsageError, add_model_options, chosen_endpoint, chosen_export
from toolcall_lab.cli.terminal import warn, write
from toolcall_lab.course.scenarios import LOOPS
from toolcall_lab.runs.chat import chat_spec, next_run
from toolcall_lab.runs.chat_settings import MAX_QUESTIONS, ChatSettings, questions_asked
from toolcall_lab.runs.run import Run
from toolcall_lab.runs.spec import QuestionError
from toolcall_lab.sources.live import live_source
from toolcall_lab.text import Language, say
from tools.catalog import ALL_TOOLS, OFFLINE_TOOLS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-memory", action="store_true", help="send each question without the history")
    parser.add_argument("--loop", choices=LOOPS, default="manual")
    parser.add_argument(
        "--tools",
        metavar="NAME,NAME",
        help=f"default: all but search_web, which reaches the internet. From: {', '.join(ALL_TOOLS)}",
    )
    add_model_options(parser)


def run(options: argparse.Namespace) -> int:
    language: Language = options.lang
    settings = ChatSettings(_tools(options.tools, language), loop=options.loop, memory=not options.no_memory)
    export, endpoint = chosen_export(options), chosen_endpoint(options)
    if endpoint is None:
        raise UsageError(say("model.how_to_get_one", language))
    source = live_source(endpoint)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    write(say("playground.chat_memory" if settings.memory else "playground.chat_no_memory", language), "dim")
    write(say("playground.chat_keys", language), "dim")
    last: Run | None = None
    while (line := _read_line()) not in (None, "/exit"):
        if line == "/new":
            last = None
            write(say("playground.chat_new", language), "dim")
        elif line and questions_asked(last) >= MAX_QUESTIONS:
            warn(f"{say('playground.full', language, limit=MAX_QUESTIONS)} (/new)")
        elif line:
            try:
                spec = chat_spec(line, source, language, settings, last)
            except QuestionError as error:
                warn(error.message(language))
                continue
            last = next_run(replace(spec, langsmith=export), last)
            follow(last, language)
            if problem := last.delivery.problem(language):
                warn(problem)
    return 0


def _tools(listed: str | None, language: Language) -> list[str]:
    if listed is None:
        return list(OFFLINE_TOOLS)
    names = list(dict.fromkeys(listed.lower().replace(",", " ").split()))
    if unknown := [name for name in names if name not in ALL_TOOLS]:
        raise UsageError(
            say("playground.no_such_tool", language, name=unknown[0], names=", ".join(ALL_TOOLS))
        )
    return names


def _read_line() -> str | None:
    write("\n>", "bold", end=" ")
    try:
        return input().strip()
    except EOFError:
        write("")
        return None
    except KeyboardInterrupt:
        write("")
        raise
