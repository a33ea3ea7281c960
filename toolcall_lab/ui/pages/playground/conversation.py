"""The chat box, and the conversation that the panel shows."""

import time

import streamlit as st

from toolcall_lab.runs.chat_settings import MAX_QUESTIONS, questions_asked
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.pages.playground.state import playground
from toolcall_lab.ui.pages.run_controls import draw_question_input
from toolcall_lab.ui.runs import decide, find, start
from toolcall_lab.ui.state.live_model import model_name
from toolcall_lab.ui.state.shelf import KeptRun
from toolcall_lab.ui.state.visitor import current_visitor, t

DOUBLE_SUBMIT_SECONDS = 2


def draw_chat_box() -> None:
    conversation, model = _conversation(), model_name()
    asked = questions_asked(conversation.runs[0] if conversation else None)
    with st.container(gap="xsmall"):
        draw_question_input(t("playground.ask"), "chat", _ask)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            who = t("playground.goes_to", model=plain(model)) if model else t("app.goes_to_you")
            st.caption(f"{who} {t('playground.asked', count=asked, limit=MAX_QUESTIONS)}")
            st.button(t("playground.new"), key="new-chat", on_click=decide.put_away, size="small")


def _conversation() -> KeptRun | None:
    """The next question goes on from the run on show, be it a fork or a replay, but not from a mere trace."""
    shown = find.shown_run()
    return shown if shown and shown.runs else None


def _ask(question: str) -> str | None:
    """Returns the reason if the question cannot be sent."""
    visitor, state = current_visitor(), playground()
    with visitor.browser.lock:
        conversation = _conversation()
        repeated = conversation is not None and question == state.last_question
        if repeated and time.monotonic() - state.last_asked_at < DOUBLE_SUBMIT_SECONDS:
            return None
        previous = conversation.runs[0] if conversation else None
        if previous and previous.log.busy:
            return t("playground.still_running")
        if questions_asked(previous) >= MAX_QUESTIONS:
            return t("playground.full", limit=MAX_QUESTIONS)
        settings = state.settings if visitor.solo else state.settings.offline()
        start.chat(question, settings, conversation)
        state.last_question, state.last_asked_at = question, time.monotonic()
    return None
