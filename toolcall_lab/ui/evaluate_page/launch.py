"""From the page's choices to an evaluation. The page imports this on the first press: it loads LangChain."""

import threading
from collections.abc import Sequence
from functools import cache

import streamlit as st

from toolcall_lab.course.evaluation.archive import shipped_source
from toolcall_lab.course.evaluation.cases import Case, read_cases, shipped_cases
from toolcall_lab.course.evaluation.errors import EvaluationError
from toolcall_lab.course.evaluation.job import Evaluation
from toolcall_lab.course.evaluation.variants import pair
from toolcall_lab.ui.evaluate_page.state import MISSES_AT_A_TIME, evaluation_state
from toolcall_lab.ui.live_model import live_or_played
from toolcall_lab.ui.visitor import visitor

_replay_lock = threading.Lock()


def start(change: str, questions: str, *, live: bool) -> None:
    this, state = visitor(), evaluation_state()
    with this.desk.lock:
        if state.evaluation and not state.evaluation.finished:
            return  # A double click.
        try:
            if live:
                variants = pair(change, live_or_played(), st.session_state.get(f"other-{change}", ""))
                state.evaluation = Evaluation(_cases(questions), variants).start()
            else:
                with _replay_lock:
                    state.evaluation = _replay(change, questions)
        except EvaluationError as error:
            st.session_state["evaluation-problem"] = error.message(this.language)
            return
        state.shared, state.opened, state.misses_shown = not live, None, MISSES_AT_A_TIME
        this.desk.clear(this.page)


@cache
def _replay(change: str, questions: str) -> Evaluation:
    """A replay comes out the same for everybody, so a whole class shares one."""
    return Evaluation(_cases(questions), pair(change, shipped_source())).start()


def _cases(questions: str) -> Sequence[Case]:
    if questions != "own":
        return [case for case in shipped_cases() if questions in ("all", case.language)]
    if upload := st.session_state.get("own-questions"):
        return read_cases(upload.getvalue(), visitor().language)
    raise EvaluationError("no_file")
