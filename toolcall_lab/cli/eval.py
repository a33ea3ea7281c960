"""`toolcall-lab eval`: a question set under two variants, scored stage by stage."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from itertools import count
from pathlib import Path

from langchain_core.tools import BaseTool
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from toolcall_lab.analysis.findings import findings
from toolcall_lab.cli.files import check_output, naming, read_file, write_file
from toolcall_lab.cli.options import UsageError, add_model_options, chosen_endpoint
from toolcall_lab.cli.own_tools import add_tool_options, chosen_toolbox
from toolcall_lab.cli.terminal import console, error_console, printable, warn, write, write_json
from toolcall_lab.evaluation import archive, report
from toolcall_lab.evaluation.cases import MAX_MEGABYTES, Case, QuestionFile
from toolcall_lab.evaluation.job import MAX_SLOTS, Evaluation
from toolcall_lab.evaluation.scores import MEASURES, fraction
from toolcall_lab.evaluation.variants import pair
from toolcall_lab.loops.approval import write_tools
from toolcall_lab.sources.live import live_source
from toolcall_lab.text import LANGUAGES, Language, say
from toolcall_lab.toolsets.own.errors import OwnToolsError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "questions", nargs="?", type=Path, help="a CSV; default: what --replay holds, or the shipped set"
    )
    parser.add_argument("--only", choices=LANGUAGES, help="run only the questions in this language")
    change = parser.add_mutually_exclusive_group()
    change.add_argument(
        "--compare", choices=["descriptions", "loop"], help="default: descriptions, or what --replay holds"
    )
    change.add_argument("--other-prompt", metavar="TEXT", help="compare this system prompt with the course's")
    change.add_argument("--other-model", metavar="NAME", help="compare with another model on the same server")
    parser.add_argument("--misses", action="store_true", help="list each miss with its findings")
    parser.add_argument("--json", action="store_true", help="print one JSON object instead of the table")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="write a row for each run")
    parser.add_argument("--save", type=Path, metavar="FILE.zip", help="write each run's trace as it finishes")
    parser.add_argument("--fresh", action="store_true", help="do not resume an evaluation that was cut short")
    parser.add_argument(
        "--parallel",
        type=int,
        choices=range(1, MAX_SLOTS + 1),
        metavar="N",
        help="runs at once; default: 4, or 1 for a model on this computer",
    )
    parser.add_argument("--replay", type=Path, metavar="FILE.zip", help="take the replies from a --save file")
    parser.add_argument("--recorded", action="store_true", help="use the shipped runs, though a model is set")
    add_tool_options(parser)
    add_model_options(parser)


def run(options: argparse.Namespace) -> int:
    language = options.lang
    if options.langsmith:
        raise UsageError("An evaluation is not sent to LangSmith. Keep its traces with --save.")
    _check_outputs(options)
    own_tools = toolbox.offered() if (toolbox := chosen_toolbox(options)) else []
    questions = _questions(options, own_tools)
    cases = questions.cases(own_tools)
    if waiting := write_tools(own_tools):
        warn(say("own_tools.rejected_in_evaluation", language, names=", ".join(waiting)))
    with redirect_stdout(sys.stderr):  # A tool may print.
        evaluation = _start(cases, replace(questions, name=Path(questions.name).name), options, own_tools)
        if evaluation.resumed:
            path = evaluation.archive.path
            warn(say("evaluate.resumed_command", language, count=evaluation.resumed, path=path))
        follow(evaluation, language)
    is_guess = options.replay and not (options.questions or archive.read_notes(options.replay).questions)
    if is_guess and not evaluation.attempts:
        raise UsageError(f"{options.replay} does not hold its questions. Name the CSV that it was made with.")
    if options.csv and evaluation.attempts:
        write_file(options.csv, report.results_csv(evaluation, language))
    if options.json:
        _print_json(evaluation, language)
    else:
        _print_table(evaluation, language, with_misses=options.misses)
    return int(report.shortfall(evaluation, language) is not None)


def follow(evaluation: Evaluation, language: Language) -> None:
    """Show progress until the end. Ctrl-C cancels, and keeps what has been scored."""
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), "{task.description}"
    with Progress(
        *columns, console=error_console, transient=True, disable=not error_console.is_terminal
    ) as progress:
        task = progress.add_task("", total=evaluation.total)
        while not evaluation.finished:
            try:
                evaluation.wait(0.2)
                note = report.waiting(evaluation, language)
                progress.update(task, completed=len(evaluation.attempts), description=note)
            except KeyboardInterrupt:
                evaluation.cancel()


def _questions(options: argparse.Namespace, own_tools: Sequence[BaseTool]) -> QuestionFile:
    if path := options.questions:
        return QuestionFile.read(read_file(path, MAX_MEGABYTES), str(path), options.lang, options.only)
    if options.replay and (notes := archive.read_notes(options.replay)).questions:
        if notes.own_tools and not own_tools:
            raise UsageError(f"{options.replay} was made with your own tools. Give the same tool options.")
        return replace(notes.questions, only=options.only or notes.questions.only)
    if own_tools:
        raise OwnToolsError("needs_questions")
    return QuestionFile.shipped(options.only)


def _check_outputs(options: argparse.Namespace) -> None:
    taken = [path.resolve() for path in (options.questions, options.replay) if path]
    for path, kind, is_that_kind in (
        (options.csv, "a table of results", report.is_results_csv),
        (options.save, "a saved evaluation", archive.is_archive),
    ):
        if path:
            if path.resolve() in taken:
                raise UsageError(f"{path}: this command already uses that file. Name another.")
            check_output(path, kind, is_that_kind)
            taken.append(path.resolve())


def _start(
    cases: Sequence[Case], questions: QuestionFile, options: argparse.Namespace, own_tools: Sequence[BaseTool]
) -> Evaluation:
    others = {"prompt": options.other_prompt, "model": options.other_model}
    change, other = next(
        ((name, text) for name, text in others.items() if text is not None), (options.compare, "")
    )
    endpoint = None if options.replay or options.recorded else chosen_endpoint(options)
    if endpoint is None:
        if own_tools and not options.replay:
            raise OwnToolsError("needs_questions")
        with naming(options.replay):
            saved = archive.read_archive(options.replay) if options.replay else archive.shipped_runs()
        evaluation = Evaluation(cases, saved.variants(change, other), saved, own_tools, questions)
        _set_aside(options.save, options.lang)
        return evaluation.start(options.save)
    source = live_source(replace(endpoint, slots=options.parallel or endpoint.slots))
    variants = pair(change or "descriptions", source, other)
    evaluation = Evaluation(cases, variants, own_tools=own_tools, questions=questions)
    path = options.save or evaluation.own_path(fresh=options.fresh)
    earlier = archive.unfinished_runs(None if options.fresh else path)
    wanted = sum(events is not None for events in earlier.assign(evaluation.setups))
    if not evaluation.can_resume(earlier) or wanted < len(earlier.runs):
        _set_aside(options.save, options.lang)
    return evaluation.start(path, earlier)


def _set_aside(path: Path | None, language: Language) -> None:
    """The runs in it may have been paid for, and are about to be written over."""
    if path and path.is_file() and path.stat().st_size:
        names = (path.with_stem(f"{path.stem}-earlier-{number}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        with naming(path):
            write_file(aside, path.read_bytes())
        warn(say("evaluate.set_aside", language, path=path, aside=aside))


def _print_table(evaluation: Evaluation, language: Language, *, with_misses: bool) -> None:
    source, totals = evaluation.variants[0].source, report.summary(evaluation)
    write(say(f"panel.source_{source.kind}", language, model=source.model), "dim")
    for attempt in evaluation.attempts:
        if with_misses and (attempt.marks.first_miss or attempt.marks.needs_look):
            write(f"{attempt.case.id} · {attempt.variant.label(language)} · {attempt.case.question}", "bold")
            if attempt.marks.first_miss:
                write(f"  {report.why_missed(attempt, language)}")
            if attempt.marks.needs_look:
                write(f"  {say('evaluate.look', language)}: {report.why_look(attempt, language)}")
                write(f"  > {attempt.run.answer}")
            for finding in findings(attempt.run):
                write(f"  {finding.title(language)}: {finding.quote}", "yellow")
    if evaluation.scored:
        table = Table("", *(printable(variant.label(language)) for variant in evaluation.variants))
        for measure in MEASURES:
            cells = (Text(fraction(each["scores"][measure]), justify="right") for each in totals.values())
            table.add_row(say(f"evaluate.measure_{measure}", language), *cells)
        console.print(table, soft_wrap=False)
        write(report.footnote(evaluation, language), "dim")
    if problem := report.shortfall(evaluation, language):
        write(problem, "red")
    if source.kind == "live" and evaluation.scored and (path := evaluation.archive.path):
        write(say("evaluate.resumable" if problem else "evaluate.saved_in", language, path=path), "dim")


def _print_json(evaluation: Evaluation, language: Language) -> None:
    runs = [
        {
            "id": attempt.case.id,
            "variant": attempt.variant.name,
            "marks": attempt.marks.stages,
            "passed": attempt.marks.overall,
            "why_missed": report.why_missed(attempt, language) or None,
            "needs_look": attempt.marks.needs_look,
            "why_look": report.why_look(attempt, language) or None,
            "settled": attempt.settled,
            "ending": attempt.run.ending,
            "answer": attempt.run.answer,
            "findings": [finding.kind for finding in findings(attempt.run)],
        }
        for attempt in evaluation.attempts
    ]
    source, error = evaluation.variants[0].source.kind, report.shortfall(evaluation, language)
    totals, note = report.summary(evaluation), report.footnote(evaluation, language)
    write_json({"source": source, "error": error, "variants": totals, "note": note, "runs": runs})
