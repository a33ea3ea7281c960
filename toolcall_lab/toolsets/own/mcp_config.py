"""The servers of an `mcpServers` file, or of VS Code's `servers`."""

import json
import os
import re
from pathlib import Path
from typing import Any

import jsonc  # type: ignore[import-untyped]
from dotenv import dotenv_values
from pydantic import AliasChoices, BaseModel, Field, ValidationError

from toolcall_lab.settings.secrets import known_secrets
from toolcall_lab.toolsets.own.errors import OwnToolsError
from toolcall_lab.toolsets.own.mcp_targets import URL, Target, command_words, masked, with_home

MAX_BYTES, MAX_SERVERS = 5_000_000, 50
VARIABLE = re.compile(r"\$\{(?:env:)?([^{}]+?)(?::-([^{}]*))?\}")


class _Entry(BaseModel):
    """Other fields are another program's. Above all, its `autoApprove` approves nothing here."""

    command: str = ""
    args: list[str | int | float] = []
    env: dict[str, str | bool | int | float | None] = {}
    env_file: str = Field("", alias="envFile")
    cwd: str = ""
    url: str = Field("", validation_alias=AliasChoices("url", "serverUrl", "httpUrl"))
    headers: dict[str, str | int] = {}
    type: str = ""
    disabled: bool = False
    enabled: bool = True


def is_config(text: str) -> bool:
    """A command may end in .json too."""
    is_one_path = Path(text[:255]).expanduser().is_file() or len(text.split()) == 1
    return text.lower().endswith((".json", ".jsonc")) and is_one_path and not URL.match(text)


def read_config(path: Path) -> list[Target | OwnToolsError]:
    """An entry that cannot be used is the reason why, and the others work."""
    match _parsed(path):
        case {"mcpServers": dict(entries)} | {"servers": dict(entries)} | {"mcp": {"servers": dict(entries)}}:
            if len(entries) > MAX_SERVERS:
                raise OwnToolsError("too_many_servers", source=path, limit=MAX_SERVERS)
        case _:
            entries = {}
    found = [_entry(name, entry, path.expanduser().absolute()) for name, entry in entries.items()]
    if not any(found):
        raise OwnToolsError("no_servers", source=path)
    return [each for each in found if each]


def _parsed(path: Path) -> Any:
    try:
        with path.expanduser().open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise ValueError(f"It is larger than {MAX_BYTES:,} bytes")
        return jsonc.loads(content.decode(json.detect_encoding(content)), object_pairs_hook=_each_once)
    except OSError as error:
        raise OwnToolsError("unreadable", source=path, detail=error.strerror) from None
    except (ValueError, RecursionError) as error:
        raise OwnToolsError("unreadable", source=path, detail=error) from None


def _each_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if found.setdefault(name, value) != value:
            raise ValueError(f'"{name}" stands twice in one object')
    return {name: value for name, value in found.items() if value is not None}


def _entry(name: str, written: Any, file: Path) -> Target | OwnToolsError | None:
    try:
        entry = _Entry.model_validate(written)
        return masked(_target(name, entry, file)) if entry.enabled and not entry.disabled else None
    except ValidationError as error:  # Its own text would quote the value.
        problem = error.errors()[0]
        detail = ": ".join([*map(str, problem["loc"][:1]), problem["msg"].partition(" or instance")[0]])
        return OwnToolsError("bad_entry", source=name, detail=detail)
    except KeyError as error:
        return OwnToolsError("no_variable", source=name, name=error.args[0])
    except (OSError, ValueError) as error:
        return OwnToolsError("bad_entry", source=name, detail=known_secrets().hide(str(error)))


def _target(name: str, entry: _Entry, file: Path) -> Target:
    folder = file.parent.parent if file.parent.name in (".vscode", ".cursor") else file.parent
    known = {"workspaceFolder": str(folder), "workspaceFolderBasename": folder.name, **os.environ}
    known |= {"userHome": str(Path.home()), "pathSeparator": os.sep, "/": os.sep}

    def filled(value: object) -> str:
        text = value if isinstance(value, str) else json.dumps(value)
        return with_home(
            VARIABLE.sub(lambda m: known[m[1]] if m[2] is None else known.get(m[1]) or m[2], text)
        )

    if entry.url and not entry.command:
        headers = {header: filled(value).strip() for header, value in entry.headers.items()}
        if odd := [header for header, value in headers.items() if not re.fullmatch("[ -~]*", header + value)]:
            raise ValueError(f"headers: {odd[0]} must be one line of ASCII")
        if not URL.match(url := filled(entry.url).strip()):
            raise ValueError("url: It must start with http:// or https://")
        return Target(name, url=url, headers=headers, is_sse=entry.type == "sse")
    if not (program := filled(entry.command).strip()):
        raise ValueError('It needs a "command" or a "url"')
    variables: dict[str, str] = {}
    if entry.env_file:
        with (folder / filled(entry.env_file)).open(encoding="utf-8-sig") as lines:
            variables = {key: value or "" for key, value in dotenv_values(stream=lines).items()}
    variables |= {key: filled(value) for key, value in entry.env.items()}
    command = [program, *map(filled, entry.args)] if entry.args else command_words(program)
    return Target(name, tuple(command), variables, str(folder / filled(entry.cwd)) if entry.cwd else None)
