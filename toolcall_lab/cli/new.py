"""`toolcall-lab new`: a starter agent, or one lesson's script and exercise."""

import argparse
import os
from pathlib import Path

from toolcall_lab.cli.options import UsageError, add_language_option
from toolcall_lab.cli.terminal import write
from toolcall_lab.course.lessons import load_lessons
from toolcall_lab.course.starter import lesson_files, starter_files
from toolcall_lab.text import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, metavar="DIR", help="made if need be; nothing in it is overwritten"
    )
    parser.add_argument("--lesson", metavar="SLUG", help="write that lesson's script and exercise instead")
    add_language_option(parser)


def run(options: argparse.Namespace) -> int:
    language, slug = options.lang, options.lesson
    if slug is not None and slug not in (slugs := load_lessons(language)):
        raise UsageError(say("new.no_such_lesson", language, slug=slug, slugs=", ".join(slugs)))
    files = lesson_files(load_lessons(language)[slug]) if slug else starter_files()
    if not files:
        raise UsageError(say("new.no_code", language, slug=slug))
    targets = {options.folder.expanduser() / name: text for name, text in files.items()}
    if taken := [str(path) for path in targets if os.path.lexists(path)]:
        raise UsageError(say("new.taken", language, paths=", ".join(taken[:3])))
    try:
        for folder in {path.parent for path in targets}:
            folder.mkdir(parents=True, exist_ok=True)
        for path, text in targets.items():
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
            write(str(path), "dim")
    except OSError as error:
        raise UsageError(f"{error.filename}: {error.strerror}") from None
    write(say("new.next", language, path=next(iter(targets))))
    return 0
