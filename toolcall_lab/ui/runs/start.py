"""From a button to a run."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from toolcall_lab.course.prepare import own_source, replay_spec, scenario_spec
from toolcall_lab.course.scenarios import load_scenario
from toolcall_lab.host import host
from toolcall_lab.runs import branches
from toolcall_lab.runs.run import Run
from toolcall_lab.runs.setup import question_spec
from toolcall_lab.runs.spec import RunSpec
from toolcall_lab.settings.endpoint import FORMAT_NAMES
from toolcall_lab.sources.scripted import played_source
from toolcall_lab.sources.shared import sharing
from toolcall_lab.sources.source import Source
from toolcall_lab.trace.events import Edited, Event
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui.state.browser import PACES, ShownRuns
from toolcall_lab.ui.state.live_model import live_or_played, reply_format
from toolcall_lab.ui.state.visitor import current_visitor

Replies = Literal["own", "live", "played"]


def run_scenario(
    link: dict[str, str],
    *,
    loops: Sequence[str] = (),
    replies: Replies = "own",
    stepping: bool = False,
    independent: bool = False,
    instantly: bool = False,
) -> None:
    visitor = current_visitor()
    scenario = load_scenario(link["scenario"], visitor.language)
    format = next((name for name in FORMAT_NAMES if name == link.get("format")), reply_format())
    source = _source(replies) or own_source(
        scenario, link, 0 if instantly else PACES[visitor.browser.pace], format
    )
    if source.format != "chat":
        link = link | {"format": source.format}
    source = source if independent or len(loops) < 2 else sharing(source)
    specs = [
        scenario_spec(scenario, source, slots=link, loop=loop, bare="bare" in link and replies == "own")
        for loop in loops or [link.get("loop", scenario.loop)]
    ]
    if stepping:
        specs = [replace(spec, pause_before=("*",)) for spec in specs]
    # A link never spends a model, so only scripts and recordings get one.
    start(specs, link if replies == "own" else {}, at_once=instantly)


def run_question(question: str, *, loops: Sequence[str], independent: bool, own_tools: bool = False) -> None:
    visitor, source = current_visitor(), live_or_played()
    source = source if independent or len(loops) < 2 else sharing(source)
    tools = visitor.toolbox.offered() if own_tools and visitor.toolbox else None
    start([question_spec(question, source, visitor.language, loop=loop, tools=tools) for loop in loops])


def replay(events: Sequence[Event]) -> None:
    """May raise ValueError."""
    visitor, recording = current_visitor(), Transcript(events)
    is_edited = any(call.edit for call in recording.calls)
    [spec] = with_export([replay_spec(recording, pace=0 if is_edited else PACES[visitor.browser.pace])])
    visitor.browser.show(visitor.page, ShownRuns.of([branches.replay_edits(Run(spec).start(), events)]))


def start(specs: Sequence[RunSpec], link: dict[str, str] | None = None, *, at_once: bool = False) -> None:
    visitor = current_visitor()
    with visitor.browser.lock:
        current = visitor.browser.panels.get(visitor.page)
        if (
            current
            and current.busy
            and [_what(run.spec) for run in current.runs] == [_what(s) for s in specs]
        ):
            return  # A double click.
        seen = threading.Event()
        runs = [Run(spec).start(None if at_once else seen) for spec in with_export(specs)]
        visitor.browser.show(visitor.page, ShownRuns.of(runs, link=link or {}, seen=seen))


def with_export(specs: Sequence[RunSpec]) -> list[RunSpec]:
    """Use up the visitor's consent to send one run to LangSmith."""
    visitor = current_visitor()
    export, visitor.browser.langsmith = (
        visitor.browser.langsmith or (host().langsmith if visitor.solo else None),
        None,
    )
    return [replace(spec, langsmith=export) for spec in specs]


def fork(shown: ShownRuns, edit: Edited) -> None:
    _fork(shown, shown.runs[0], edit, "own")


def fork_again(shown: ShownRuns, edit: Edited, replies: Replies) -> None:
    """The same edit, with other replies."""
    assert shown.parent
    _fork(shown, shown.parent, edit, replies)


def _fork(shown: ShownRuns, parent: Run, edit: Edited, replies: Replies) -> None:
    visitor = current_visitor()
    with visitor.browser.lock:
        current = visitor.browser.panels.get(visitor.page)
        if current and current.busy and current.edit == edit:
            return  # A double click.
        run, original = branches.fork(parent, edit, _source(replies)), shown.original or shown
        original.moment = None
        if current is original:
            del visitor.browser.panels[visitor.page]  # Not stopped: it stays as the original.
        visitor.browser.show(visitor.page, ShownRuns.of([run], original=original, parent=parent, edit=edit))


def _source(replies: Replies) -> Source | None:
    return (
        None
        if replies == "own"
        else played_source(reply_format())
        if replies == "played"
        else live_or_played()
    )


def _what(spec: RunSpec) -> object:
    return (
        spec.questions,
        spec.scenario,
        spec.loop,
        spec.bare,
        spec.pause_before,
        spec.source.kind,
        spec.source.format,
    )
