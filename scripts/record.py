"""Record the shipped real runs again, from any model: `python scripts/record.py --help`."""

import argparse
import json
import sys
from dataclasses import replace

from toolcall_lab.analysis.summary import summarise
from toolcall_lab.cli.eval import follow
from toolcall_lab.cli.options import UsageError, add_model_options, chosen_endpoint
from toolcall_lab.course.prepare import scenario_spec
from toolcall_lab.course.scenarios import Scenario, load_scenario, scenario_names
from toolcall_lab.evaluation import archive, report
from toolcall_lab.evaluation.cases import shipped_cases
from toolcall_lab.evaluation.job import Evaluation
from toolcall_lab.evaluation.scores import SHIPPED_SCORES
from toolcall_lab.evaluation.variants import pair
from toolcall_lab.runs.run import Run
from toolcall_lab.settings.environment import SettingsError
from toolcall_lab.sources.live import live_source
from toolcall_lab.sources.local.failure import LocalModelError
from toolcall_lab.sources.source import Source
from toolcall_lab.text import LANGUAGES
from toolcall_lab.trace.files import write_trace

EVALUATION = "evaluation"
REPLY_TOKENS = 200


def main() -> None:
    known = [*(name for name in scenario_names() if load_scenario(name, "en").recorded), EVALUATION]
    parser = argparse.ArgumentParser(
        description="Replace shipped recordings with runs of the model you name."
    )
    parser.add_argument("what", nargs="+", choices=known, metavar="WHAT", help=", ".join(known))
    parser.add_argument("--name", help="the model's published name, where the server knows it by another")
    add_model_options(parser)
    options = parser.parse_args()
    source = chosen_source(options)
    for name in options.what:
        if name == EVALUATION:
            record_evaluation(source)
        else:
            for language in LANGUAGES:
                record_scenario(load_scenario(name, language), source)


def chosen_source(options: argparse.Namespace) -> Source:
    try:
        endpoint = chosen_endpoint(options)
    except (UsageError, SettingsError, LocalModelError) as error:
        sys.exit(str(error))
    if endpoint is None:
        sys.exit("A recording needs a real model. Name one with --base-url and --model, or with --local.")
    renamed = replace(endpoint, model=options.name or endpoint.model, extra_body={"model": endpoint.model})
    return live_source(replace(renamed, temperature=0, reply_tokens=REPLY_TOKENS))


def record_scenario(scenario: Scenario, source: Source) -> None:
    run = Run(scenario_spec(scenario, source)).start()
    transcript = run.wait()
    if transcript.ending == "model_error":
        sys.exit(summarise(transcript)["error"])
    scenario.recording.write_bytes(write_trace(run.log.since()))
    print(f"{scenario.recording.name}: {[call.name for call in transcript.calls]} {transcript.answer!r}")


def record_evaluation(source: Source) -> None:
    evaluation = Evaluation(shipped_cases(), pair("descriptions", source)).start()
    follow(evaluation, "en")
    if problem := report.shortfall(evaluation, "en"):
        sys.exit(problem)
    archive.SHIPPED_ARCHIVE.write_bytes(evaluation.archive.content)
    SHIPPED_SCORES.write_text(json.dumps(report.summary(evaluation), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
