"""What the lab changes in Streamlit's sessions."""

import asyncio
from types import SimpleNamespace
from unittest.mock import Mock

from hypothesis import given, settings
from hypothesis import strategies as some
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequests

from toolcall_lab.streamlit_internals import hand_over_elements_in_batches, let_a_run_finish_before_a_poll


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


@settings(derandomize=True, max_examples=25, deadline=None)
@given(some.lists(some.sampled_from(["delta", "delta", "delta", "page_info_changed", None]), min_size=1))
def test_all_that_a_script_sends_arrives_once_and_in_order_even_if_it_never_ends(kinds):
    async def handed_over():
        loop, arrived = asyncio.get_running_loop(), asyncio.Queue()
        session = SimpleNamespace(
            _event_loop=loop,
            _call_soon_on_event_loop=loop.call_soon_threadsafe,
            _handle_scriptrunner_event_on_event_loop=lambda sender, event, **_: arrived.put_nowait(event),
        )

        def script():
            for number, kind in enumerate(kinds):
                message = ForwardMsg(**{kind: {}}) if kind else None
                AppSession._on_scriptrunner_event(session, None, event=number, forward_msg=message)

        await asyncio.to_thread(script)
        async with asyncio.timeout(30):
            return [await arrived.get() for _ in kinds], arrived.qsize()

    hand_over_elements_in_batches()
    assert asyncio.run(handed_over()) == (list(range(len(kinds))), 0)
