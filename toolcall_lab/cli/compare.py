"""`toolcall-lab compare`: one scenario through both loops."""

import argparse
from dataclasses import replace

from rich.table import Table
from rich.text import Text

from toolcall_lab.analysis.difference import compare, measures
from toolcall_lab.analysis.summary import summarise
from toolcall_lab.cli.options import UsageError, add_model_options, chosen_export
from toolcall_lab.cli.terminal import console, printable, warn, write, write_json
from toolcall_lab.cli.traces import named_scenario, scenario_source
from toolcall_lab.course.prepare import scenario_spec
from toolcall_lab.course.scenarios import DEFAULT_SCENARIO, LOOPS
from toolcall_lab.runs.run import Run
from toolcall_lab.sources.same_replies import with_same_replies
from toolcall_lab.text import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scenario", metavar="NAME", default=DEFAULT_SCENARIO, help="default: %(default)s")
    parser.add_argument("--bare", action="store_true", help="take the guards and repairs off (scripted only)")
    parser.add_argument(
        "--independent", action="store_true", help="ask a live model separately for each loop"
    )
    parser.add_argument(
        "--scripted", action="store_true", help="use the scenario's replies, though a model is set"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object instead of the table")
    add_model_options(parser)


def run(options: argparse.Namespace) -> int:
    language = options.lang
    scenario = named_scenario(options.scenario, language)
    if not scenario.comparable or (options.bare and scenario.recorded):
        raise UsageError(f"{scenario.name} needs its own loop or replies, so it cannot be compared this way.")
    source = scenario_source(scenario, options, scripted=options.scripted or options.bare)
    if not options.independent:
        source = with_same_replies(source)
    specs = [scenario_spec(scenario, source, loop=loop, bare=options.bare) for loop in LOOPS]
    runs = [Run(replace(spec, pause_before=(), langsmith=chosen_export(options))).start() for spec in specs]
    manual, prebuilt = (each.wait() for each in runs)
    for problem in filter(None, {each.delivery.problem(language) for each in runs}):
        warn(problem)
    found = compare(manual, prebuilt, language)
    if options.json:
        summaries = {"manual": summarise(manual, language), "prebuilt": summarise(prebuilt, language)}
        write_json({**summaries, "first_difference": found.sentence if found.kind == "differs" else None})
        return 0
    write(say(f"panel.source_{source.kind}", language, model=source.model), "dim")
    write(manual.questions[0], "bold")
    table = Table("", *(say(f"panel.loop_{loop}", language) for loop in LOOPS))
    for row in measures(manual, prebuilt, language):
        table.add_row(*(Text(printable(cell)) for cell in row))
    console.print(table, soft_wrap=False)
    write(found.sentence, "bold")
    return 0
