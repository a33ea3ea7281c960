"""From the page's choices to an evaluation."""

import threading
from collections.abc import Sequence
from functools import cache

import streamlit as st
from langchain_core.tools import BaseTool

from toolcall_lab.evaluation.archive import own_archive, shipped_runs
from toolcall_lab.evaluation.cases import Case, read_cases, shipped_cases
from toolcall_lab.evaluation.errors import EvaluationError
from toolcall_lab.evaluation.job import Evaluation
from toolcall_lab.evaluation.saved_runs import SavedRuns
from toolcall_lab.evaluation.variants import pair
from toolcall_lab.text import WordedError
from toolcall_lab.ui.pages.evaluate.state import MISSES_AT_A_TIME, evaluation_state
from toolcall_lab.ui.runs import decide
from toolcall_lab.ui.state.live_model import live_or_played
from toolcall_lab.ui.state.visitor import current_visitor

_replay_lock = threading.Lock()


def start(change: str, questions: str, *, live: bool) -> None:
    visitor, state = current_visitor(), evaluation_state()
    with visitor.browser.lock:
        if state.evaluation and not state.evaluation.finished:
            return  # A double click.
        try:
            if live:
                state.evaluation = _start_live(change, questions)
            else:
                with _replay_lock:
                    state.evaluation = _replay(change, questions)
        except WordedError as error:
            st.session_state["evaluation-problem"] = error.message(visitor.language)
            return
        state.is_replay, state.misses_shown = not live, MISSES_AT_A_TIME
        state.result_of = questions, state.upload[0] if state.upload else ""
        decide.put_away()


def _start_live(change: str, questions: str) -> Evaluation:
    """The same choices go on where a stopped evaluation left off."""
    state = evaluation_state()
    variants = pair(change, live_or_played(), state.others.get(change, ""))
    toolbox = current_visitor().toolbox
    own_tools = toolbox.offered() if toolbox and questions == "own" else []
    evaluation, last = (
        Evaluation(_cases(questions, own_tools), variants, own_tools=own_tools),
        state.evaluation,
    )
    if current_visitor().solo:  # A visitor's questions do not belong on the host's disk.
        kept = own_archive(evaluation.setups)
        return evaluation.start(kept, kept.unfinished_runs())
    unfinished = last.attempts if last and not state.is_replay and last.scored < last.total else []
    return evaluation.start(earlier=SavedRuns([attempt.events for attempt in unfinished]))


@cache
def _replay(change: str, questions: str) -> Evaluation:
    """A replay comes out the same for everybody, so a whole class shares one."""
    return Evaluation(_cases(questions), shipped_runs().variants(change), shipped_runs()).start()


def _cases(questions: str, own_tools: Sequence[BaseTool] = ()) -> Sequence[Case]:
    if questions != "own":
        return [case for case in shipped_cases() if questions in ("all", case.language)]
    if upload := evaluation_state().upload:
        return read_cases(upload[1], upload[0], current_visitor().language, own_tools)
    raise EvaluationError("no_file")
