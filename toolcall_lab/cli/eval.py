"""`toolcall-lab eval`: a question set under two variants, scored stage by stage."""

import argparse
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from toolcall_lab.cli.options import UsageError, add_model_options, chosen_endpoint
from toolcall_lab.cli.terminal import console, printable, write, write_json
from toolcall_lab.course.evaluation import archive, report
from toolcall_lab.course.evaluation.cases import SHIPPED_CASES, Case, read_cases
from toolcall_lab.course.evaluation.errors import EvaluationError
from toolcall_lab.course.evaluation.job import Evaluation
from toolcall_lab.course.evaluation.scores import MEASURES, fraction
from toolcall_lab.course.evaluation.variants import Pair, pair
from toolcall_lab.models.live import live_source
from toolcall_lab.models.recorded import recorded_source
from toolcall_lab.models.source import Source
from toolcall_lab.text import LANGUAGES, Language, say
from toolcall_lab.trace.findings import findings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "questions", nargs="?", type=Path, default=SHIPPED_CASES, help="a CSV; default: the shipped set"
    )
    parser.add_argument("--only", choices=LANGUAGES, help="run only the questions in this language")
    change = parser.add_mutually_exclusive_group()
    change.add_argument("--compare", choices=["descriptions", "loop"], help="default: descriptions")
    change.add_argument("--other-prompt", metavar="TEXT", help="compare this system prompt with the course's")
    change.add_argument("--other-model", metavar="NAME", help="compare with another model on the same server")
    parser.add_argument("--misses", action="store_true", help="list each miss with its findings")
    parser.add_argument("--json", action="store_true", help="print one JSON object instead of the table")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="write a row for each run")
    parser.add_argument("--save", type=Path, metavar="FILE.zip", help="write every run's trace")
    parser.add_argument("--replay", type=Path, metavar="FILE.zip", help="take the replies from a --save file")
    parser.add_argument("--recorded", action="store_true", help="use the shipped runs, though a model is set")
    add_model_options(parser)


def run(options: argparse.Namespace) -> int:
    language = options.lang
    if options.langsmith:
        raise UsageError("An evaluation is not sent to LangSmith. Keep its traces with --save.")
    _check_outputs(options)
    try:
        evaluation = Evaluation(_cases(options), _variants(options))
    except EvaluationError as error:
        raise UsageError(error.message(language)) from None
    follow(evaluation.start())
    if options.json:
        _print_json(evaluation, language)
    else:
        _print_table(evaluation, language, with_misses=options.misses)
    if options.csv and evaluation.attempts:
        _write(options.csv, report.results_csv(evaluation, language))
    if options.save and evaluation.attempts:
        _write(options.save, archive.archive_of(evaluation.attempts))
    return int(report.shortfall(evaluation, language) is not None)


def follow(evaluation: Evaluation) -> None:
    """Show progress until the end. Ctrl-C cancels, and keeps what has been scored."""
    errors = Console(stderr=True)
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as progress:
        task = progress.add_task("", total=evaluation.total)
        while not evaluation.finished:
            try:
                evaluation.wait(0.2)
                progress.update(task, completed=len(evaluation.attempts))
            except KeyboardInterrupt:
                evaluation.cancel()


def _check_outputs(options: argparse.Namespace) -> None:
    """Before the model's time is spent."""
    taken = [path.resolve() for path in (options.questions, options.replay) if path]
    for path in filter(None, (options.csv, options.save)):
        if path.is_dir() or not path.parent.is_dir():
            raise UsageError(f"{path}: name a file in a folder that exists.")
        if path.resolve() in taken:
            raise UsageError(f"{path}: this command already uses that file. Name another.")
        taken.append(path.resolve())


def _cases(options: argparse.Namespace) -> Sequence[Case]:
    cases = read_cases(_read(options.questions), options.lang)
    if chosen := [case for case in cases if options.only in (None, case.language)]:
        return chosen
    raise EvaluationError("no_cases")


def _variants(options: argparse.Namespace) -> Pair:
    source = _source(options)
    if options.other_prompt is not None:
        return pair("prompt", source, options.other_prompt)
    if options.other_model is not None:
        return pair("model", source, options.other_model)
    return pair(options.compare or "descriptions", source)


def _source(options: argparse.Namespace) -> Source:
    if options.replay:
        return recorded_source(archive.read_archive(_read(options.replay)))
    endpoint = None if options.recorded else chosen_endpoint(options)
    return live_source(endpoint) if endpoint else archive.shipped_source()


def _print_table(evaluation: Evaluation, language: Language, *, with_misses: bool) -> None:
    source, totals = evaluation.variants[0].source, report.summary(evaluation)
    write(say(f"panel.source_{source.kind}", language, model=source.model), "dim")
    for attempt in evaluation.attempts:
        if with_misses and attempt.marks.first_miss:
            write(f"{attempt.case.id} · {attempt.variant.label(language)} · {attempt.case.question}", "bold")
            write(f"  {report.why_missed(attempt, language)}")
            for finding in findings(attempt.run):
                write(f"  {finding.title(language)}: {finding.quote}", "yellow")
    if any(attempt.marks.overall is not None for attempt in evaluation.attempts):
        table = Table("", *(printable(variant.label(language)) for variant in evaluation.variants))
        for measure in MEASURES:
            cells = (Text(fraction(each["scores"][measure]), justify="right") for each in totals.values())
            table.add_row(say(f"evaluate.measure_{measure}", language), *cells)
        console.print(table, soft_wrap=False)
        write(say("evaluate.denominators", language), "dim")
    if problem := report.shortfall(evaluation, language):
        write(problem, "red")


def _print_json(evaluation: Evaluation, language: Language) -> None:
    runs = [
        {
            "id": attempt.case.id,
            "variant": attempt.variant.name,
            "marks": asdict(attempt.marks),
            "ending": attempt.run.ending,
            "answer": attempt.run.answer,
            "findings": [finding.kind for finding in findings(attempt.run)],
        }
        for attempt in evaluation.attempts
    ]
    source, error = evaluation.variants[0].source.kind, report.shortfall(evaluation, language)
    write_json({"source": source, "error": error, "variants": report.summary(evaluation), "runs": runs})


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(archive.MAX_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}.") from None


def _write(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}.") from None
