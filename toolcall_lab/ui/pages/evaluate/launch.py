"""From the page's choices, or from a saved file, to an evaluation."""

import io
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from weakref import WeakValueDictionary

import streamlit as st

from toolcall_lab.evaluation import folder
from toolcall_lab.evaluation.archive import Archive, read_archive, shipped_runs, unfinished_runs
from toolcall_lab.evaluation.cases import QuestionFile
from toolcall_lab.evaluation.errors import EvaluationError
from toolcall_lab.evaluation.job import Evaluation
from toolcall_lab.evaluation.saved_runs import SavedRuns
from toolcall_lab.evaluation.scoreboard import Scoreboard
from toolcall_lab.evaluation.variants import pair
from toolcall_lab.text import LANGUAGES, WordedError
from toolcall_lab.ui.pages.evaluate.state import MISSES_AT_A_TIME, evaluation_state
from toolcall_lab.ui.runs import decide
from toolcall_lab.ui.state.live_model import live_or_played
from toolcall_lab.ui.state.visitor import current_visitor

_lock = threading.RLock()
# The host's browsers share the evaluation of a file, so that two of them never run into the same one.
_open: WeakValueDictionary[Path, Scoreboard] = WeakValueDictionary()


def start(change: str, questions: str, *, live: bool, fresh: bool = False) -> None:
    if live:
        _show(lambda: _start_live(change, _questions(questions), fresh))
    else:
        _show(lambda: _replay(change, questions), is_shared=True)


def open_saved(path: Path) -> None:
    if _show(lambda: _reopen(path)):
        _restore_choices()
    else:
        evaluation_state().unreadable = path


def open_upload(content: bytes) -> None:
    if _show(lambda: _uploaded(content)):
        _restore_choices()


def current() -> Scoreboard | None:
    """The finished evaluation as this browser may settle it, with whatever has been saved since."""
    state = evaluation_state()
    board = state.evaluation
    if board and state.is_shared:
        state.evaluation, state.is_shared = board.copy(), False
        state.evaluation.archive.notes = replace(board.archive.notes, verdicts=state.replay_verdicts)
    elif board and (path := board.archive.path) and board.archive.is_stale:
        _show(lambda: _reopen(path))
    return state.evaluation


def settle(board: Scoreboard, key: str, passed: bool | None) -> None:
    visitor, archive = current_visitor(), board.archive
    if visitor.solo and not archive.path:  # A replay or an upload is saved once there is something to keep.
        archive.path = folder.new_path(key)
    try:
        archive.settle(key, passed)
    except WordedError as error:
        st.session_state["evaluation-problem"] = error.message(visitor.language)
    if not archive.notes.live:
        evaluation_state().replay_verdicts = archive.notes.verdicts


def _show(make: Callable[[], Scoreboard], *, is_shared: bool = False) -> bool:
    visitor, state = current_visitor(), evaluation_state()
    with visitor.browser.lock:
        if state.evaluation and not state.evaluation.finished:
            return False  # A double click.
        try:
            state.evaluation = make()
        except WordedError as error:
            st.session_state["evaluation-problem"] = error.message(visitor.language)
            return False
        state.is_shared, state.misses_shown = is_shared, MISSES_AT_A_TIME
        decide.put_away()
        return True


def _start_live(change: str, questions: QuestionFile, fresh: bool) -> Scoreboard:
    """The same choices on the same server go on where a stopped evaluation left off."""
    visitor, state = current_visitor(), evaluation_state()
    variants = pair(change, live_or_played(), state.others.get(change, ""))
    is_own = state.choices.get("questions") == "own"
    own_tools = visitor.toolbox.offered() if visitor.toolbox and is_own else []
    evaluation = Evaluation(questions.cases(own_tools), variants, own_tools=own_tools, questions=questions)
    shown = SavedRuns() if fresh else _unfinished_on_page()
    with _lock:
        # A visitor's questions do not belong on the host's disk.
        if not (visitor.solo and (path := evaluation.own_path(fresh=fresh))):
            return evaluation.start(earlier=shown)
        if (running := _open.get(path)) and not running.finished:
            return running
        saved = unfinished_runs(path)
        _open[path] = evaluation.start(path, saved if saved.runs else shown)
        return evaluation


def _unfinished_on_page() -> SavedRuns:
    board = evaluation_state().evaluation
    if not board or board.scored == board.total or board.archive.is_stale:
        return SavedRuns()
    notes = board.archive.notes
    return SavedRuns([attempt.events for attempt in board.attempts], notes.server, notes.verdicts)


def _replay(change: str, questions: str) -> Evaluation:
    with _lock:
        return _shipped_replay(change, _questions(questions))


@cache
def _shipped_replay(change: str, questions: QuestionFile) -> Evaluation:
    """A replay comes out the same for everybody, so a whole class shares one."""
    saved = shipped_runs()
    return Evaluation(questions.cases(), saved.variants(change), saved, questions=questions).start()


def _reopen(path: Path) -> Scoreboard:
    with _lock:
        board = _open.get(path)
        if board is None or (board.finished and board.archive.is_stale):
            try:
                archive = Archive.load(path)
                if archive.notes.questions is None:
                    return _uploaded(path.read_bytes())
            except OSError:
                raise EvaluationError("bad_archive") from None
            board = _open[path] = Scoreboard.reopen(archive)
        return board


def _uploaded(content: bytes) -> Scoreboard:
    """An older archive does not hold its questions, so it is replayed against the chosen ones."""
    archive = Archive.load(io.BytesIO(content))
    if archive.notes.questions:
        return Scoreboard.reopen(archive)
    saved = read_archive(io.BytesIO(content))
    questions = _questions(evaluation_state().choices.get("questions", "all"))
    return Evaluation(questions.cases(), saved.variants(), saved, questions=questions).start()


def _restore_choices() -> None:
    """So that the button goes on with what was opened."""
    state = evaluation_state()
    assert state.evaluation
    notes = state.evaluation.archive.notes
    assert notes.questions
    is_shipped = notes.questions.is_shipped
    state.choices |= {
        "change": notes.change,
        "questions": (notes.questions.only or "all") if is_shipped else "own",
        "replies": "live" if notes.live else "recorded",
    }
    state.others[notes.change] = notes.other
    if not is_shipped:
        state.upload = notes.questions.name, notes.questions.text.encode("utf-8-sig")
    if not notes.live:
        state.replay_verdicts = notes.verdicts


def _questions(choice: str) -> QuestionFile:
    if choice != "own":
        return QuestionFile.shipped(next((each for each in LANGUAGES if each == choice), None))
    if upload := evaluation_state().upload:
        return QuestionFile.read(upload[1], upload[0], current_visitor().language)
    raise EvaluationError("no_file")
