"""The chat box, and the conversation that the panel shows."""

import time

import streamlit as st

from toolcall_lab.runs.chat_settings import MAX_QUESTIONS, questions_asked
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.pages.playground.state import playground
from toolcall_lab.ui.pages.run_controls import draw_question_input
from toolcall_lab.ui.panel.frame import select_view, shown_runs
from toolcall_lab.ui.state.browser import ShownRuns
from toolcall_lab.ui.state.live_model import live_or_played, model_name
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
            st.button(t("playground.new"), key="new-chat", on_click=_start_again, size="small")


def _conversation() -> ShownRuns | None:
    """A fork or a replay in the panel becomes the conversation; a trace that was only opened does not."""
    visitor, state = current_visitor(), playground()
    with visitor.browser.lock:
        shown = shown_runs()
        if shown and shown.runs:
            state.conversation = shown
        elif not shown and state.conversation:  # A browser keeps only the latest pages' runs.
            visitor.browser.show(visitor.page, state.conversation)
        return state.conversation


def _ask(question: str) -> str | None:
    """Returns the reason if the question cannot be sent."""
    visitor, state = current_visitor(), playground()
    select_view("messages")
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
        from toolcall_lab.runs.chat import chat_spec
        from toolcall_lab.ui.runs.start import with_export

        [spec] = with_export(
            [chat_spec(question, live_or_played(), visitor.language, settings, previous, visitor.toolbox)]
        )
        from toolcall_lab.runs.chat import next_run

        state.conversation = ShownRuns.of([next_run(spec, previous)])
        state.last_question, state.last_asked_at = question, time.monotonic()
        visitor.browser.show(visitor.page, state.conversation)
    return None


def _start_again() -> None:
    visitor = current_visitor()
    with visitor.browser.lock:
        playground().conversation = None
        visitor.browser.clear(visitor.page)
