"""`toolcall-lab chat`: the playground in a terminal."""

import argparse
import io
import sys
from dataclasses import replace

from toolcall_lab.cli.live_trace import follow
from toolcall_lab.cli.options import UsageError, add_model_options, chosen_endpoint, chosen_export
from toolcall_lab.cli.own_tools import add_tool_options, chosen_toolbox
from toolcall_lab.cli.terminal import warn, write
from toolcall_lab.course.scenarios import LOOPS
from toolcall_lab.runs.chat import chat_spec, next_run
from toolcall_lab.runs.chat_settings import MAX_QUESTIONS, ChatSettings, questions_asked
from toolcall_lab.runs.run import Run
from toolcall_lab.sources.live import live_source
from toolcall_lab.text import Language, WordedError, say
from tools.catalog import ALL_TOOLS, OFFLINE_TOOLS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-memory", action="store_true", help="send each question without the history")
    parser.add_argument("--loop", choices=LOOPS, default="manual", help="default: manual")
    parser.add_argument(
        "--tools",
        metavar="NAME,NAME",
        help=f"default: all but search_web, which reaches the internet. From: {', '.join(ALL_TOOLS)}",
    )
    add_tool_options(parser)
    add_model_options(parser)


def run(options: argparse.Namespace) -> int:
    language: Language = options.lang
    settings = ChatSettings(loop=options.loop, memory=not options.no_memory)
    if toolbox := chosen_toolbox(options):
        known = list(toolbox.tools())
        chosen = known if options.tools is None else _named(options.tools, known, language)
        settings.left_out = [name for name in known if name not in chosen]
    elif options.tools is None:
        settings.tools = list(OFFLINE_TOOLS)
    else:
        settings.tools = _named(options.tools, list(ALL_TOOLS), language)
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
                spec = chat_spec(line, source, language, settings, last, toolbox)
            except WordedError as error:
                warn(error.message(language))
                continue
            for failure in toolbox.failures if toolbox else ():
                warn(failure.message(language))
            last = next_run(replace(spec, langsmith=export), last)
            follow(last, language)
            if problem := last.delivery.problem(language):
                warn(problem)
    return 0


def _named(listed: str, known: list[str], language: Language) -> list[str]:
    by_spelling = {name.lower(): name for name in known}
    names = dict.fromkeys(listed.lower().replace(",", " ").split())
    if unknown := [name for name in names if name not in by_spelling]:
        raise UsageError(say("playground.no_such_tool", language, name=unknown[0], names=", ".join(known)))
    return [by_spelling[name] for name in names]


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
