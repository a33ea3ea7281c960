"""What stands above a run: who replied, which loop it was, and the two counts that carry the lesson."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import htpy as h

from toolcall_lab.text import Language, say
from toolcall_lab.trace.events import OWN_AGENT, SourceKind
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui.markup import details
from toolcall_lab.ui.panel.cards import chip
from toolcall_lab.ui.panel.views import side_by_side


@dataclass(frozen=True)
class _Facts:
    loop: str | None
    bare: bool
    sources: tuple[tuple[SourceKind, str], ...]
    formats: tuple[str, ...]
    model_calls: int
    tools: tuple[tuple[str, int], ...]  # What is counted, and how many.


def heading(runs: Sequence[Transcript], scenario: str, language: Language, title: str = "") -> str:
    return _heading(tuple(map(_facts, runs or [Transcript()])), scenario, language, title)


def _facts(run: Transcript) -> _Facts:
    loop, bare = (run.started.loop, run.started.bare) if run.started else (None, False)
    formats = tuple(dict.fromkeys(call.request.format for call in run.model_calls))
    tools = [("tools_run", run.tools_run)] if run.tools_seen or not run.is_watched else []
    if run.is_watched and (not tools or any(c.result and run.executed(c) is None for c in run.calls)):
        tools.append(("results", sum(bool(call.result) for call in run.calls)))
    return _Facts(loop, bare, tuple(run.sources), formats, len(run.model_calls), tuple(tools))


@lru_cache(maxsize=256)  # A live run asks for every few words.
def _heading(runs: tuple[_Facts, ...], scenario: str, language: Language, title: str) -> str:
    heads = [h.div(".run-head")[_label(run, language, title), _counts(run, language)] for run in runs]
    # On a phone, this folds the panel out of the way. A new run redraws it, which unfolds the panel.
    fold = details(say("panel.fold", language), classes="fold") if runs[0].loop is not None else None
    return str(h.div(data_shown=scenario)[fold, side_by_side(heads) if len(runs) > 1 else heads])


def _label(run: _Facts, language: Language, title: str) -> h.Renderable | None:
    if run.loop is None:
        return None
    return h.div(".run-label")[
        (
            chip(say(f"panel.source_{kind}", language, model=model), f"source {kind}")
            for kind, model in run.sources
        ),
        # The usual format goes without saying.
        (chip(say(f"format.title_{name}", language)) for name in run.formats if name != "chat"),
        h.b[
            say(f"panel.loop_{run.loop}", language)
            if run.loop in ("manual", "prebuilt", OWN_AGENT)
            else run.loop
        ],
        chip(title, "title") if title else None,
        chip(say("panel.bare", language), "bad") if run.bare else None,
    ]


def _counts(run: _Facts, language: Language) -> h.Renderable:
    return h.div(".counts")[
        (
            h.span(class_=f"count {name}")[say(f"panel.{name}", language), " ", h.b[value]]
            for name, value in (("model_calls", run.model_calls), *run.tools)
        )
    ]
