"""`toolcall-lab watch`: another program's conversations with its model."""

import argparse
import os
import shlex
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from toolcall_lab.analysis.summary import summarise
from toolcall_lab.cli.files import check_output, naming
from toolcall_lab.cli.options import UsageError, add_model_options, chosen_endpoint, names_a_local_model
from toolcall_lab.cli.page import add_page_options, end_on_signals, given_command, serve_watch_page
from toolcall_lab.cli.terminal import console, error_console, warn, write_json
from toolcall_lab.formats.errors import ModelError
from toolcall_lab.host import Watching, host
from toolcall_lab.settings.endpoint import Endpoint
from toolcall_lab.settings.environment import load_settings
from toolcall_lab.settings.servers import resolve_server
from toolcall_lab.text import say
from toolcall_lab.trace.files import is_trace
from toolcall_lab.trace.growing import GrowingTrace, remove_later_parts
from toolcall_lab.watch import command, routes
from toolcall_lab.watch.conversation import Conversation
from toolcall_lab.watch.conversations import Conversations
from toolcall_lab.watch.proxy import Proxy
from toolcall_lab.watch.sightings import LOG_VARIABLE, Sightings
from toolcall_lab.watch.tool_runs import ToolRuns

VISITOR_SECONDS = 20
SWITCH_SECONDS = 0.0005  # While the page is drawn, a chunk waits this long for the interpreter.
INTERRUPTED = 130


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--save", type=Path, metavar="FILE", help="write a trace; a second conversation goes to FILE-2"
    )
    parser.add_argument(
        "--json", action="store_true", help="open no page, and print one JSON object at the end"
    )
    parser.add_argument(
        "--no-probe", action="store_true", help="do not look inside Python for tools that run"
    )
    add_page_options(parser)
    add_model_options(parser, own_loop=False)
    parser.add_argument(
        "command",
        nargs=argparse.REMAINDER,
        metavar="-- COMMAND",
        help="without one, prints the variables to set",
    )


def run(options: argparse.Namespace) -> int:
    with TemporaryDirectory(prefix="toolcall-lab-", ignore_cleanup_errors=True) as folder:
        return _watch(options, Sightings(Path(folder), keeps_all=False))


def _watch(options: argparse.Namespace, sightings: Sightings) -> int:
    words = given_command(options)
    if options.save:
        check_output(options.save, "a trace", is_trace)
    settings, endpoint, results = routes.agents_settings(words), _named_endpoint(options), _Results(options)
    conversations = Conversations(
        secrets=routes.agents_secrets(settings),
        on_close=results.add,
        on_change=results.save,
        tool_runs=ToolRuns(sightings),
    )
    try:
        proxy = Proxy(
            routes.named_routes(endpoint, settings) if endpoint else routes.own_routes(settings),
            conversations,
        )
    except ModelError as error:
        raise UsageError(error.detail) from None
    watching = Watching(conversations, bool(words))
    proxy.on_refusal = results.refused
    sys.setswitchinterval(SWITCH_SECONDS)
    end_on_signals()
    with proxy.listening(), conversations.hearing_of_tools():
        variables = routes.pointing_at(proxy, settings) | (routes.without_keys(endpoint) if endpoint else {})
        variables |= {LOG_VARIABLE: str(sightings.log)} if options.no_probe else sightings.variables()
        child = (
            command.start(words, variables, stdout=sys.stderr if options.json else None) if words else None
        )
        try:
            if child is None:
                _print_variables(variables, options)
            with suppress(KeyboardInterrupt):
                _wait(child, watching, options)
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # A second Ctrl-C must not lose the traces.
            status = INTERRUPTED if watching.status is None else watching.status
            if child:
                # A terminal has sent its Ctrl-C to the command too, which may be tidying up.
                with suppress(subprocess.TimeoutExpired):
                    child.wait(command.GRACE_SECONDS if sys.stdin.isatty() else 0)
                command.end(child, marks=[proxy.secret, str(sightings.log)])
            conversations.close()
    results.finish()
    return status if child else 0


def _named_endpoint(options: argparse.Namespace) -> Endpoint | None:
    """Only a flag turns the agent away from its own server. A server with no model keeps the agent's."""
    if options.model or names_a_local_model(options):
        return chosen_endpoint(options)
    if options.preset or options.base_url:
        return resolve_server(
            load_settings(), preset=options.preset, base_url=options.base_url, format=options.format
        )
    return None


def _print_variables(variables: Mapping[str, str], options: argparse.Namespace) -> None:
    warn(say("watch.set_these", options.lang))
    for name, value in variables.items():
        line = f'$env:{name} = "{value}"' if os.name == "nt" else f"export {name}={shlex.quote(value)}"
        (error_console if options.json else console).out(line)


def _wait(child: "subprocess.Popen[bytes] | None", watching: Watching, options: argparse.Namespace) -> None:
    def until_it_exits() -> None:
        (child or threading.Event()).wait()
        assert child
        watching.status = command.status_of(child)
        watching.conversations.close()

    def beside_the_page() -> None:
        until_it_exits()
        # With no terminal and no visitor, as in a script, nobody would ever press Ctrl-C.
        if sys.stderr.isatty() or watching.was_opened.wait(VISITOR_SECONDS):
            warn(say("watch.stays_open", options.lang, status=watching.status))
        else:
            signal.raise_signal(signal.SIGINT)

    if options.json:
        until_it_exits()
    else:
        host().watching = watching
        serve_watch_page(options, beside_the_page)


class _Results:
    """What `--save` and `--json` keep of each conversation."""

    def __init__(self, options: argparse.Namespace) -> None:
        self._options = options
        self._summaries: dict[int, dict[str, Any]] = {}
        self._files: dict[int, GrowingTrace] = {}
        self._complaints: set[str] = set()
        self._seen = self._has_saved = False

    def add(self, conversation: Conversation) -> None:
        self._seen = True
        if self._options.json:
            self._summaries[conversation.number] = summarise(conversation.run, self._options.lang)
        self.save(conversation, is_last=True)
        self._files.pop(conversation.number, None)

    def save(self, conversation: Conversation, *, is_last: bool = False) -> None:
        """After each request, reply and run of a tool, so that however we end, nothing is lost."""
        if not (first := self._options.save):
            return
        file = self._files.get(conversation.number) or GrowingTrace(first, conversation.number)
        if not is_last and file.path.exists() and not file.path.is_file():  # A pipe is written once.
            return
        try:
            with naming(file.path):
                if conversation.number not in self._files:
                    check_output(file.path, "a trace", is_trace)
                file.save(conversation.log.since(), is_last=is_last)
                self._files[conversation.number] = file
                if not self._has_saved:
                    self._has_saved = True
                    remove_later_parts(first, after=conversation.number)
        except UsageError as error:
            if str(error) not in self._complaints:
                self._complaints.add(str(error))
                warn(str(error))

    def refused(self, phrase: str, **values: str) -> None:
        self._seen = True
        if phrase not in self._complaints:
            self._complaints.add(phrase)
            warn(say(phrase, self._options.lang, **values))

    def finish(self) -> None:
        if not self._seen:
            warn(say("watch.nothing_seen", self._options.lang))
        if self._options.json:
            write_json({"runs": [self._summaries[number] for number in sorted(self._summaries)]})
