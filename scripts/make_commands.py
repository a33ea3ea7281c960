"""Write docs/commands.md from the parser: `python -m scripts.make_commands`."""

import argparse
from collections.abc import Iterator

from toolcall_lab.cli.main import COMMANDS, parser_for
from toolcall_lab.paths import APP_ROOT

PAGE = APP_ROOT / "docs" / "commands.md"
START = """# Commands

This page is generated from the parser of `toolcall-lab`. Every command takes `--help`.
"""

Row = tuple[str, str]


def page() -> str:
    own: dict[str, list[Row]] = {}
    shared: dict[str, tuple[list[str], dict[Row, None]]] = {}  # By title: its commands, and its rows.
    for name in COMMANDS:
        own[name] = []
        for group in parser_for(name)._action_groups:
            rows = list(_rows(group))
            if group.title in ("options", "positional arguments"):
                own[name] += rows
            elif rows:
                commands, known = shared.setdefault(str(group.title), ([], {}))
                commands.append(name)
                known.update(dict.fromkeys(rows))
    sections = [_section(name, _sentence(COMMANDS[name]), rows) for name, rows in own.items()]
    sections += [
        _section(title[0].upper() + title[1:], _on(commands), list(rows))
        for title, (commands, rows) in shared.items()
    ]
    return "\n".join([START, *sections])


def _rows(group: argparse._ArgumentGroup) -> Iterator[Row]:
    for action in group._group_actions:
        if action.dest != "help":
            value = action.metavar or "|".join(map(str, action.choices or ())) or action.dest.upper()
            written = [*action.option_strings[-1:], *([] if action.nargs == 0 else [str(value)])]
            yield " ".join(written), (action.help or "") % vars(action)


def _on(commands: list[str]) -> str:
    if len(commands) == len(COMMANDS):
        return "On every command."
    return f"On {', '.join(f'`{name}`' for name in commands)}."


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _section(title: str, about: str, rows: list[Row]) -> str:
    return f"## {title}\n\n{about}\n\n" + "".join(
        f"- `{name}`{f': {text}' if text else ''}\n" for name, text in rows
    )


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
