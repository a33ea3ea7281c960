"""What `--mcp` names: a command, a URL, or a file that lists servers."""

import os
import re
import shlex
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

from toolcall_lab.settings.environment import child_environment
from toolcall_lab.settings.secrets import Secrets, known_secrets, remember, secrets_in
from toolcall_lab.toolsets.own.errors import OwnToolsError

URL = re.compile(r"\s*https?://", re.IGNORECASE)
ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")
WINDOWS_PATH = re.compile(r"""(?:^|[\s"'=])(?:[A-Za-z]:|\.\.?|\\)\\\w""")
PLAIN_HEADERS = "accept", "content-type"


@dataclass(frozen=True, repr=False)
class Target:
    label: str  # The only part that is ever shown.
    command: tuple[str, ...] = ()
    variables: Mapping[str, str] = field(default_factory=dict)
    cwd: str | None = None
    url: str = ""
    headers: Mapping[str, str] = field(default_factory=dict)
    is_sse: bool = False
    prints: bool = False  # Its standard error goes to the terminal.
    in_process: object = None  # A server object.

    @property
    def environment(self) -> dict[str, str]:
        return child_environment() | dict(self.variables)


def typed_target(text: str) -> Target:
    try:
        if URL.match(text):
            return masked(Target(urlsplit(text.strip()).netloc.rpartition("@")[2], url=text.strip()))
        words = command_words(text)
    except ValueError as error:
        raise OwnToolsError("bad_server", detail=error) from None
    assignments = list(takewhile(ASSIGNMENT.match, words))
    if not (command := words[len(assignments) :]):
        raise OwnToolsError("bad_server", detail="It is empty.")
    variables = dict(each.split("=", 1) for each in assignments)
    masked(Target("", tuple(command), variables))
    names = (re.split(r"[/\\]", word.rstrip("/\\"))[-1] for word in command[:2] if "=" not in word)
    return Target(known_secrets().hide(" ".join(names)), tuple(command), variables)


def command_words(command: str) -> list[str]:
    if os.path.isfile(command):  # noqa: PTH113  Unlike Path's, this takes a name of any length.
        return [command]
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32" or WINDOWS_PATH.search(command):
        words.escape = ""
        words.quotes = "\"'" if re.search(r"(?:^|[\s=])'", command) else '"'  # As in C:\Users\O'Neil.
    return list(map(with_home, words))


def with_home(word: str) -> str:
    return str(Path.home()) + word[1:] if word.startswith(("~/", "~\\")) else word


def masked(target: Target) -> Target:
    """From now on its variables and headers are masked, and the tokens in its address and arguments."""
    remember(Secrets(_private_values(target)))
    for before, word in pairwise(("", *target.command)):
        name, _, value = word.partition("=")
        remember(secrets_in({before: word}) | secrets_in({name: value}))
    return target


def _private_values(target: Target) -> Iterator[str]:
    for name, value in target.variables.items():
        if name.upper() != "PATH" and not os.path.exists(value):  # noqa: PTH110
            yield value
            remember(secrets_in({name: value}))
    for name, value in target.headers.items():
        if name.lower() not in PLAIN_HEADERS:
            yield from re.split(r"[\s;]+", value)  # Such as the token after "Bearer".
    yield from re.findall(r"Bearer\s+([^\s\"']+)", " ".join((*target.command, *target.variables.values())))
    for url in map(urlsplit, filter(URL.match, (target.url, *target.command))):
        yield unquote(url.password or url.username or "")
        yield from (value for _, value in parse_qsl(url.query))
