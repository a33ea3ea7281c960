"""`toolcall-lab doctor`: what is set up, and whether one real tool call works."""

import argparse
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from tempfile import TemporaryFile

from toolcall_lab.analysis.connection_test import judge
from toolcall_lab.cli.live_trace import follow
from toolcall_lab.cli.options import add_model_options, chosen_endpoint, chosen_export
from toolcall_lab.cli.terminal import write
from toolcall_lab.course.claims import broken_claims
from toolcall_lab.course.instructor_course import add_course, added_lessons
from toolcall_lab.course.lessons import text_file
from toolcall_lab.course.link_checks import spot_of
from toolcall_lab.course.prepare import scenario_spec
from toolcall_lab.course.scenarios import TEST_SCENARIO, Scenario, load_scenario, scenario_names
from toolcall_lab.course.slips import slips_in
from toolcall_lab.exercises.grading import grade
from toolcall_lab.exercises.loading import load_exercise
from toolcall_lab.formats.errors import ModelError
from toolcall_lab.paths import source_file, user_folder
from toolcall_lab.runs.run import Run
from toolcall_lab.settings.endpoint import Endpoint
from toolcall_lab.settings.environment import Settings, SettingsError, load_settings
from toolcall_lab.settings.servers import found_keys, resolve_server
from toolcall_lab.sources.live import list_models, live_source
from toolcall_lab.sources.local.failure import LocalModelError
from toolcall_lab.sources.local.model import is_supported
from toolcall_lab.text import LANGUAGES, Language, say, shortened

MAX_LISTED_MODELS = 40


@dataclass
class Report:
    language: Language
    failed: bool = False

    def note(self, key: str, /, **values: object) -> None:
        write(f"· {say(key, self.language, **values)}")

    def check(self, passed: bool, text: str) -> None:
        self.failed |= not passed
        write(f"{'✓' if passed else '✗'} {text}", "green" if passed else "red")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_model_options(parser)


def run(options: argparse.Namespace) -> int:
    report = Report(options.lang)
    if options.course:
        _check_course(report, options.course)
        return int(report.failed)
    _check_computer(report)
    try:
        settings = load_settings()
        _describe_settings(report, settings)
        if endpoint := _find_model(report, settings, options):
            _test(report, endpoint, options)
    except (SettingsError, LocalModelError) as error:
        report.check(False, error.message(report.language))
    return int(report.failed)


def _check_course(report: Report, root: Path) -> None:
    language = report.language
    for problem in add_course(root):
        report.check(False, problem.message(language))
    report.note("course.added", path=root, count=len(slugs := added_lessons()))
    for name, each in product(scenario_names(), LANGUAGES):
        scenario = load_scenario(name, each)
        if scenario.lesson in slugs and text_file(scenario.lesson or "", each).stem == each:
            _check_scenario(report, scenario)
    for exercise in filter(None, map(load_exercise, slugs)):
        folder = source_file(f"lessons/{exercise.slug}/exercise")
        if not (verdict := grade(exercise, exercise.solution, language)).passed:
            told = {"file": folder / "solution.py", "case": verdict.case, "happened": verdict.happened}
            report.check(False, say("course.solution_fails", language, **told))
        elif grade(exercise, exercise.starter, language).passed:
            report.check(False, say("course.starter_passes", language, file=folder / "starter.py"))
        else:
            report.check(True, say("course.exercise_holds", language, slug=exercise.slug))


def _check_scenario(report: Report, scenario: Scenario) -> None:
    which = {"name": scenario.name, "language": scenario.language}
    failures = slips_in(scenario, report.language)
    if not failures and scenario.expect.model_fields_set:
        for claim, expected, found in broken_claims(scenario):
            told = {"claim": claim, "expected": expected, "found": shortened(repr(found), 200)}
            file = spot_of(scenario).at("expect", claim)
            phrase = (
                "course.claim_paused" if (claim, found) == ("ending", "paused") else "course.claim_broken"
            )
            failures.append(say(phrase, report.language, file=file, **which, **told))
        if not failures:
            report.check(True, say("course.claims_hold", report.language, **which))
    for failure in failures:
        report.check(False, failure)


def _check_computer(report: Report) -> None:
    folder = user_folder().absolute()
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        TemporaryFile(dir=folder).close()
    except OSError:
        report.check(False, say("model.doctor_folder_unwritable", report.language, path=folder))
    else:
        report.note("model.doctor_folder", path=folder)
        report.note("model.doctor_log", path=folder / "toolcall-lab.log")
    report.note("model.doctor_local" if is_supported() else "local.unsupported")


def _describe_settings(report: Report, settings: Settings) -> None:
    if settings.env_file:
        report.note("model.doctor_env", path=settings.env_file)
    else:
        report.note("model.doctor_no_env", path=Path.cwd())
    keys = list(found_keys(settings))
    for key in keys:
        source = say("model.in_file" if key.source == ".env" else "model.in_environment", report.language)
        phrase = "model.key_found" if key.base_url else "model.key_unbound"
        report.note(phrase, variable=key.variable, source=source, url=key.base_url)
    if not keys:
        report.note("model.doctor_no_keys")


def _find_model(report: Report, settings: Settings, options: argparse.Namespace) -> Endpoint | None:
    try:
        endpoint = chosen_endpoint(options)
    except SettingsError as error:
        if error.reason == "no_model":
            _list_models(
                report,
                resolve_server(
                    settings, preset=options.preset, base_url=options.base_url, format=options.format
                ),
            )
        raise
    if endpoint is None:
        report.note("model.doctor_no_model")
        report.note("model.how_to_get_one")
    return endpoint


def _list_models(report: Report, server: Endpoint) -> None:
    """Some servers keep no list, so only the tool call can fail a server."""
    try:
        names = [" ".join(name.split()) for name in list_models(server)]
    except ModelError as error:
        report.note("model.not_listed", why=say(f"cause.{error.cause}", report.language))
        return
    shown = names[:MAX_LISTED_MODELS] + ["…"] * (len(names) > MAX_LISTED_MODELS)
    report.note("model.doctor_models", count=len(names), names=", ".join(shown))


def _test(report: Report, endpoint: Endpoint, options: argparse.Namespace) -> None:
    language = report.language
    report.note("model.doctor_model", model=endpoint.model, url=endpoint.base_url)
    report.note("model.doctor_format", name=say(f"format.title_{endpoint.format}", language))
    report.note("model.doctor_with_key" if endpoint.api_key else "model.doctor_without_key")
    _list_models(report, endpoint)
    spec = scenario_spec(load_scenario(TEST_SCENARIO, language), live_source(endpoint))
    test = Run(replace(spec, langsmith=chosen_export(options))).start()
    write("")
    verdict = judge(follow(test, language), language)
    write("")
    report.check(verdict.passed, verdict.text)
    if problem := test.delivery.problem(language):
        report.check(False, problem)
