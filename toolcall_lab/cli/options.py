"""The options that every command shares: the language, and which model replies."""

import argparse
from dataclasses import replace

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from toolcall_lab.cli.terminal import warn
from toolcall_lab.host import host
from toolcall_lab.settings.endpoint import FORMAT_NAMES, Endpoint, FormatName
from toolcall_lab.settings.environment import load_settings
from toolcall_lab.settings.langsmith import LangSmithExport
from toolcall_lab.settings.presets import PRESETS
from toolcall_lab.settings.servers import named_format, resolve_endpoint, with_temperature, withheld_key
from toolcall_lab.sources.local.choice import ModelChoice
from toolcall_lab.text import LANGUAGES


class UsageError(Exception):
    """The command cannot start. The message says what to change."""


def add_language_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument_group("language").add_argument(
        "--lang", choices=LANGUAGES, default="en", help="the language of messages and sample data"
    )


def add_model_options(parser: argparse.ArgumentParser, *, own_loop: bool = True) -> None:
    """Another program's loop decides for itself on streaming and tracing."""
    add_language_option(parser)
    server = parser.add_argument_group("a model on a server (keys come from the environment or .env)")
    server.add_argument("--preset", metavar="NAME", help=", ".join(PRESETS))
    server.add_argument("--base-url", metavar="URL", help="a server of your own")
    server.add_argument("--model", metavar="NAME", help="as that server names it")
    server.add_argument(
        "--format", choices=FORMAT_NAMES, help="the wire format; default: the preset's, or chat"
    )
    server.add_argument("--temperature", metavar="0..2", help="default: 0 on this computer, otherwise none")
    local = parser.add_argument_group("a model on this computer")
    local.add_argument("--local", action="store_true", help="download a small model if needed, and serve it")
    local.add_argument("--repo", metavar="OWNER/NAME", help="another Hugging Face repository")
    local.add_argument("--file", metavar="NAME.gguf", help="the file in that repository")
    local.add_argument("--gguf", metavar="FILE", help="a model file of your own")
    local.add_argument("--chat-template", metavar="FILE", help="its chat template")
    parser.set_defaults(no_stream=False)
    if own_loop:
        server.add_argument("--no-stream", action="store_true", help="ask for whole replies (not on watch)")
        parser.add_argument_group("tracing").add_argument(
            "--langsmith", action="store_true", help="send this command's runs to LangSmith, masked"
        )


def names_a_local_model(options: argparse.Namespace) -> bool:
    return bool(options.local or options.repo or options.file or options.gguf or options.chat_template)


def chosen_endpoint(options: argparse.Namespace) -> Endpoint | None:
    """The live model that the flags or the settings name, started if it is a local one."""
    if names_a_local_model(options):
        if options.preset or options.base_url or options.model:
            raise UsageError("Choose a model on this computer or one on a server, not both.")
        return _start_local_model(options)
    settings = load_settings()
    endpoint = resolve_endpoint(
        settings,
        preset=options.preset,
        base_url=options.base_url,
        model=options.model,
        stream=not options.no_stream,
        format=options.format,
        temperature=options.temperature,
    )
    if endpoint and (withheld := withheld_key(settings, endpoint.base_url)):
        warn(withheld.message(options.lang))
    return endpoint


def chosen_format(options: argparse.Namespace) -> FormatName:
    """For replies that no server decides: scripted, played or local ones."""
    return named_format(load_settings(), options.format) or "chat"


def chosen_export(options: argparse.Namespace) -> LangSmithExport | None:
    return LangSmithExport.from_settings(load_settings()) if options.langsmith else None


def _start_local_model(options: argparse.Namespace) -> Endpoint:
    model = host().local_model
    model.start(
        ModelChoice.from_options(
            repo=options.repo, file=options.file, gguf=options.gguf, chat_template=options.chat_template
        )
    )
    columns = TextColumn("{task.description}", markup=False), BarColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("", total=1)
        while (status := model.wait(0.2)).busy:
            progress.update(task, description=status.message(options.lang), completed=status.progress)
    if status.failure:
        raise status.failure
    assert status.endpoint
    endpoint = replace(status.endpoint, stream=not options.no_stream, format=chosen_format(options))
    return with_temperature(endpoint, load_settings(), options.temperature)
