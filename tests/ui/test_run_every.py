"""Streamlit ignores the unsent drawing of any runner that it has replaced."""

from unittest.mock import Mock

from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequests

from toolcall_lab.streamlit_internals import let_a_run_finish_before_a_poll


def test_a_poll_does_not_replace_a_runner_that_is_ending_but_a_click_does(monkeypatch):
    started = []

    def _create_scriptrunner(session, asked):
        started.append("poll" if asked.is_auto_rerun else "click")

    monkeypatch.setattr(AppSession, "_create_scriptrunner", _create_scriptrunner)
    let_a_run_finish_before_a_poll()
    ending = ScriptRequests()
    ending.on_scriptrunner_ready()  # With nothing left to run, it takes no more requests.
    session = Mock(_create_scriptrunner=lambda asked: AppSession._create_scriptrunner(session, asked))
    for session._scriptrunner, is_poll in (ending, True), (ending, False), (None, True):
        AppSession.request_rerun(session, ClientState(fragment_id="panel", is_auto_rerun=is_poll))
    assert started == ["click", "poll"]
