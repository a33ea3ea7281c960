"""The chat box, and the conversation that the panel shows."""

import time

import streamlit as st

from toolcall_lab.course.chat import MAX_QUESTIONS, chat_spec, next_run, questions_asked
from toolcall_lab.ui.desk import Showing
from toolcall_lab.ui.live_model import live_or_played, model_name
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.panel.frame import current_showing, select_view
from toolcall_lab.ui.playground.state import playground
from toolcall_lab.ui.run_controls import draw_question_input
from toolcall_lab.ui.visitor import t, visitor

DOUBLE_SUBMIT_SECONDS = 2


def draw_chat_box() -> None:
    conversation, model = _conversation(), model_name()
    asked = questions_asked(conversation.runs[0] if conversation else None)
    with st.container(gap="xsmall"):
        draw_question_input(t("playground.ask"), "chat", _ask)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            who = t("playground.goes_to", model=plain(model)) if model else t("app.goes_to_you")
            st.caption(f"{who} {t('playground.asked', count=asked, limit=MAX_QUESTIONS)}")
            st.button(t("playground.new"), key="new-chat", on_click=_start_again, size="small")


def _conversation() -> Showing | None:
    """A fork or a replay in the panel becomes the conversation; a trace that was only opened does not."""
    this, state = visitor(), playground()
    with this.desk.lock:
        showing = current_showing()
        if showing and showing.runs:
            state.conversation = showing
        elif not showing and state.conversation:  # The desk keeps only the latest pages' runs.
            this.desk.show(this.page, state.conversation)
        return state.conversation


def _ask(question: str) -> str | None:
    """Returns the reason if the question cannot be sent."""
    from toolcall_lab.ui import launch

    this, state = visitor(), playground()
    select_view("messages")
    with this.desk.lock:
        conversation = _conversation()
        repeated = conversation is not None and question == state.last_question
        if repeated and time.monotonic() - state.last_asked_at < DOUBLE_SUBMIT_SECONDS:
            return None
        previous = conversation.runs[0] if conversation else None
        if previous and previous.log.busy:
            return t("playground.still_running")
        if questions_asked(previous) >= MAX_QUESTIONS:
            return t("playground.full", limit=MAX_QUESTIONS)
        settings = state.settings if this.solo else state.settings.offline()
        [spec] = launch.with_export(
            [chat_spec(question, live_or_played(), this.language, settings, previous)]
        )
        state.conversation = Showing.of([next_run(spec, previous)])
        state.last_question, state.last_asked_at = question, time.monotonic()
        this.desk.show(this.page, state.conversation)
    return None


def _start_again() -> None:
    this = visitor()
    with this.desk.lock:
        playground().conversation = None
        this.desk.clear(this.page)
