"""`toolcall-lab ask`: one question, one trace."""

import argparse
import sys
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from pathlib import Path

from toolcall_lab.analysis.summary import summarise
from toolcall_lab.cli.files import check_output, write_file
from toolcall_lab.cli.live_trace import follow
from toolcall_lab.cli.options import UsageError, add_model_options, chosen_export
from toolcall_lab.cli.own_tools import add_tool_options, chosen_toolbox
from toolcall_lab.cli.terminal import warn, write_json
from toolcall_lab.cli.traces import as_asked, named_scenario, open_trace, scenario_source
from toolcall_lab.course.prepare import replay_spec, scenario_spec
from toolcall_lab.course.scenarios import DEFAULT_SCENARIO
from toolcall_lab.runs.branches import replay_edits
from toolcall_lab.runs.run import Run
from toolcall_lab.runs.setup import question_spec
from toolcall_lab.runs.spec import RunSpec
from toolcall_lab.text import say
from toolcall_lab.trace.files import is_trace, write_trace
from toolcall_lab.trace.transcript import Transcript


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("question", nargs="?", help="needs a real model; without it, the scenario's question")
    parser.add_argument("--scenario", metavar="NAME", help=f"default without a question: {DEFAULT_SCENARIO}")
    parser.add_argument("--loop", choices=["manual", "prebuilt"], help="default: the scenario's, or manual")
    parser.add_argument("--json", action="store_true", help="print one JSON object instead of the trace")
    parser.add_argument("--save", type=Path, metavar="FILE", help="write the run to a trace file")
    parser.add_argument(
        "--replay", type=Path, metavar="FILE", help="take the model's replies from a trace file"
    )
    parser.add_argument(
        "--scripted", action="store_true", help="use the scenario's replies, though a model is set"
    )
    add_tool_options(parser)
    add_model_options(parser)


def run(options: argparse.Namespace) -> int:
    if options.save:
        check_output(options.save, "a trace", is_trace)
    toolbox = chosen_toolbox(options)
    saved = open_trace(options.replay, options.lang) if options.replay else []
    spec = replace(_spec(options, Transcript(saved)), langsmith=chosen_export(options), pause_before=())
    if toolbox:
        spec = replace(spec, tools=toolbox.offered())
    if options.question is not None:
        spec = replace(spec, questions=(options.question,))
    with redirect_stdout(sys.stderr if options.json else sys.stdout):  # A tool may print.
        started = Run(spec).start()
        with suppress(ValueError):  # An edit that no longer fits ends as `off_recording`.
            started = replay_edits(started, saved)
        transcript = _wait(started) if options.json else follow(started, options.lang)
    if options.save:
        write_file(options.save, write_trace(started.log.since()))
    if options.json:
        write_json(summarise(transcript, options.lang))
    if problem := started.delivery.problem(options.lang):
        warn(problem)
    return int(transcript.ending != "answered")


def _wait(run: Run) -> Transcript:
    try:
        return run.wait()
    except KeyboardInterrupt:
        run.stop()
        return run.wait()


def _spec(options: argparse.Namespace, recording: Transcript) -> RunSpec:
    if options.replay:
        try:
            spec = replay_spec(recording, loop=options.loop)
        except ValueError:
            raise UsageError(f"{options.replay}: {say('trace_file.not_replayable', options.lang)}") from None
        return replace(spec, source=as_asked(spec.source, options))
    scenario = named_scenario(options.scenario or DEFAULT_SCENARIO, options.lang)
    source = scenario_source(scenario, options, scripted=options.scripted)
    if options.question is not None and not options.scenario:
        return question_spec(options.question, source, options.lang, loop=options.loop or "manual")
    return scenario_spec(scenario, source, loop=options.loop)
