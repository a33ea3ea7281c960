"""`toolcall-lab check`: grade an exercise that was written in the learner's own editor."""

import argparse
import io
import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import asdict
from importlib.util import decode_source
from pathlib import Path

from toolcall_lab.cli.files import read_file
from toolcall_lab.cli.options import UsageError, add_language_option
from toolcall_lab.cli.terminal import console, write, write_json
from toolcall_lab.course.lessons import load_lessons
from toolcall_lab.exercises import grading, real_python
from toolcall_lab.exercises.verdict import ExerciseVerdict
from toolcall_lab.text import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("slug", metavar="SLUG", help="the lesson, as in its address")
    parser.add_argument("file", type=Path, metavar="FILE", help="your solution; it really runs")
    parser.add_argument("--sandbox", action="store_true", help="grade it as the browser does")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_language_option(parser)


def run(options: argparse.Namespace) -> int:
    language, lessons = options.lang, load_lessons(options.lang)
    if not (options.slug in lessons and (exercise := lessons[options.slug].exercise)):
        slugs = ", ".join(slug for slug, lesson in lessons.items() if lesson.exercise)
        raise UsageError(say("exercise.none_in", language, slug=options.slug, slugs=slugs))
    try:
        code = decode_source(read_file(options.file, megabytes=1))
    except (SyntaxError, UnicodeError):
        raise UsageError(say("exercise.not_utf8", language, path=options.file)) from None
    sys.path.append(str(options.file.absolute().parent))
    sys.stdin, terminal = io.StringIO(), sys.stdout
    with (
        Path(os.devnull).open("w", encoding="utf-8") as nowhere,
        redirect_stdout(nowhere),
        redirect_stderr(nowhere),
    ):
        verdict = (grading if options.sandbox else real_python).grade(exercise, code, language)
        if verdict.cause == "too_slow" and not options.sandbox:
            # Python cannot stop that thread, which may go on printing.
            console.file = terminal
            _print(verdict, len(exercise.cases), options)
            os._exit(1)
    _print(verdict, len(exercise.cases), options)
    return int(not verdict.passed)


def _print(verdict: ExerciseVerdict, total: int, options: argparse.Namespace) -> None:
    language, facts = options.lang, asdict(verdict)
    if options.json:
        write_json({"verdict": facts.pop("kind"), "cases": total, **facts})
        return
    banner = say(f"exercise.verdict_{verdict.kind}", language, number=verdict.cases_passed + 1, total=total)
    write(banner, "bold green" if verdict.passed else "bold red")
    for line in filter(None, [verdict.case, verdict.advice]):
        write(line)
    for name in ("ran", "expected", "happened", "printed"):
        if text := getattr(verdict, name):
            write(f"\n{say(f'exercise.{name}', language)}", "bold")
            write(text.rstrip())
