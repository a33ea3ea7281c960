"""From a button or a link to a run. LangChain loads at the first run, and not with this module."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

import streamlit as st

from toolcall_lab.course.scenarios import load_scenario
from toolcall_lab.host import host
from toolcall_lab.runs.chat_settings import ChatSettings
from toolcall_lab.settings.endpoint import FORMAT_NAMES, FormatName
from toolcall_lab.streamlit_internals import is_in_script
from toolcall_lab.trace.events import Edited, Event
from toolcall_lab.trace.log import EventLog
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui.runs import find
from toolcall_lab.ui.state.browser import PACES
from toolcall_lab.ui.state.live_model import live_or_played, reply_format
from toolcall_lab.ui.state.seat import act, votes_ended_by, waits_for_vote
from toolcall_lab.ui.state.shelf import Fork, KeptRun
from toolcall_lab.ui.state.visitor import current_visitor, t

if TYPE_CHECKING:
    from toolcall_lab.runs.spec import RunSpec
    from toolcall_lab.sources.source import Source
    from toolcall_lab.trace.transcript import CallRecord

Replies = Literal["own", "live", "played"]


def run_scenario(
    link: dict[str, str],
    *,
    loops: Sequence[str] = (),
    replies: Replies = "own",
    stepping: bool = False,
    independent: bool = False,
    view: str | None = None,
) -> bool:
    """Returns False if a vote holds the run back."""

    def make() -> KeptRun:
        specs = _scenario_specs(link, loops, replies, _pace(), independent)
        if stepping:
            specs = [replace(spec, pause_before=("*",)) for spec in specs]
        # A link never spends a model, so only scripts and recordings get one.
        return _started(specs, link if replies == "own" else {})

    return _begin(make, (link, replies, stepping, independent), link["scenario"], view)


def open_link(loops: Sequence[str] = ()) -> None:
    """For a page that takes links to scenarios, and runs each in these loops."""
    visitor = current_visitor()
    visitor.loops, linked = loops, visitor.place
    if not linked.unopened or _is_refused(linked.link["scenario"]):  # Only a press ends a vote.
        linked.unopened = False
        return
    origin = visitor.page, visitor.language, linked.link, _format(linked.link)

    def make() -> KeptRun:
        kept = _started(_scenario_specs(linked.link, loops, "own", 0, False), linked.link)
        kept.by_link = True
        kept.seen.set()
        return kept

    with visitor.browser.lock:
        # A reload can come before the address has its ID. A run that nobody has touched is as good as new.
        same = [each for each in visitor.browser.shelf if each.origin == origin and not each.touched]
        if same:
            find.show(same[0])
        else:
            find.show(None)
            _begin(make, origin, linked.link["scenario"])
        visitor.place = replace(linked, run_id=visitor.place.run_id, unopened=False)


def run_question(
    question: str, *, loops: Sequence[str], independent: bool, own_tools: bool = False, **options: Any
) -> None:
    def make() -> KeptRun:
        from toolcall_lab.runs.setup import question_spec

        visitor, source = current_visitor(), _for_loops(live_or_played(), loops, independent)
        if own_tools and visitor.toolbox:
            options["tools"] = visitor.toolbox.offered()
        return _started(
            [question_spec(question, source, visitor.language, loop=loop, **options) for loop in loops], {}
        )

    _begin(make, (question, loops, independent), view="messages")


def chat(question: str, settings: ChatSettings, conversation: KeptRun | None) -> None:
    def make() -> KeptRun:
        from toolcall_lab.runs.chat import chat_spec, next_run

        visitor, previous = current_visitor(), conversation.runs[0] if conversation else None
        spec = chat_spec(question, live_or_played(), visitor.language, settings, previous, visitor.toolbox)
        kept = KeptRun.of([next_run(_with_export([spec])[0], previous)])
        if conversation:
            kept.id, kept.number = conversation.id, conversation.number
        return kept

    _begin(make, (question, conversation and len(conversation.logs[0])), view="messages")


def open_trace(
    events: Sequence[Event], *, file: str = "", origin: object = None, title: str = "", view: str = ""
) -> None:
    """Nothing runs. A trace with an `origin` is kept once, however often it is opened."""
    opened = [each for each in current_visitor().browser.shelf if origin and each.origin is origin]
    find.keep(
        opened[0] if opened else KeptRun([EventLog(events)], file=file, title=title, origin=origin), view
    )


def replay(trace: KeptRun) -> None:
    """May raise ValueError."""

    def make() -> KeptRun:
        from toolcall_lab.course.prepare import replay_spec
        from toolcall_lab.runs.branches import replay_edits
        from toolcall_lab.runs.run import Run

        recording = Transcript(events := trace.logs[0].since())
        is_edited = any(call.edit for call in recording.calls)
        [spec] = _with_export([replay_spec(recording, pace=0 if is_edited else _pace())])
        return KeptRun.of([replay_edits(Run(spec).start(), events)])

    _begin(make, ("replay", trace.id), trace.scenario)


def forkable_calls(kept: KeptRun) -> "list[CallRecord]":
    from toolcall_lab.runs import branches

    return branches.forkable_calls(kept.runs[0])


def fork(kept: KeptRun, edit: Edited) -> None:
    """May raise ValueError."""
    original_log = kept.fork.original_log if kept.fork else kept.logs[0]
    _fork(kept, Fork(edit, kept.runs[0], kept.original_id, original_log), "own")


def fork_again(kept: KeptRun, replies: Replies) -> None:
    """The same edit, with other replies."""
    assert kept.fork
    _fork(kept, kept.fork, replies)


def _fork(kept: KeptRun, how: Fork, replies: Replies) -> None:
    def make() -> KeptRun:
        from toolcall_lab.runs import branches

        return KeptRun.of([branches.fork(how.parent, how.edit, _source(replies))], link=kept.link, fork=how)

    _begin(make, (kept.id, how.edit, replies), kept.scenario)


def _begin(make: Callable[[], KeptRun], origin: object, scenario: str = "", view: str | None = None) -> bool:
    """Every run begins here. Earlier ones are left as they are."""
    if not _passes_the_vote(scenario):
        return False
    with current_visitor().browser.lock:
        kept = find.kept_run()
        # Until its outcome has been drawn, the same press is a double click, or was sent again by the page.
        if not (kept and kept.origin == origin and not kept.seen_at_rest):
            kept = make()
            kept.origin = origin
        find.keep(kept, view)
    return True


def _passes_the_vote(scenario: str) -> bool:
    """While the class votes on a run, only the instructor may start it, which releases it for everyone."""
    for question in votes_ended_by(scenario):
        from toolcall_lab.classroom.instructor import release_run

        act(release_run, current_visitor().page, question)
    return not _is_refused(scenario)


def _is_refused(scenario: str) -> bool:
    if (waits := waits_for_vote(scenario)) and is_in_script():  # The feed can draw nothing.
        st.toast(t("class.run_waits"))
    return waits


def _started(specs: "Sequence[RunSpec]", link: Mapping[str, str]) -> KeptRun:
    from toolcall_lab.runs.run import Run

    seen, format = threading.Event(), specs[0].source.format
    named = {**link, "format": format} if link and format != "chat" else dict(link)
    return KeptRun.of([Run(spec).start(seen) for spec in _with_export(specs)], link=named, seen=seen)


def _scenario_specs(
    link: Mapping[str, str], loops: Sequence[str], replies: Replies, pace: float, independent: bool
) -> "list[RunSpec]":
    from toolcall_lab.course.prepare import own_source, scenario_spec

    scenario = load_scenario(link["scenario"], current_visitor().language)
    source = _source(replies) or own_source(scenario, link, pace, _format(link))
    source = _for_loops(source, loops, independent)
    return [
        scenario_spec(scenario, source, slots=link, loop=loop, bare="bare" in link and replies == "own")
        for loop in loops or [link.get("loop", scenario.loop)]
    ]


def _with_export(specs: "Sequence[RunSpec]") -> "list[RunSpec]":
    """Use up the visitor's consent to send one run to LangSmith."""
    visitor = current_visitor()
    export = visitor.browser.langsmith or (host().langsmith if visitor.solo else None)
    visitor.browser.langsmith = None
    return [replace(spec, langsmith=export) for spec in specs]


def _for_loops(source: "Source", loops: Sequence[str], independent: bool) -> "Source":
    from toolcall_lab.sources.same_replies import with_same_replies

    return source if independent or len(loops) < 2 else with_same_replies(source)


def _source(replies: Replies) -> "Source | None":
    from toolcall_lab.sources.scripted import played_source

    if replies == "own":
        return None
    return played_source(reply_format()) if replies == "played" else live_or_played()


def _format(link: Mapping[str, str]) -> FormatName:
    return next((name for name in FORMAT_NAMES if name == link.get("format")), None) or reply_format()


def _pace() -> float:
    return PACES[current_visitor().browser.pace]
