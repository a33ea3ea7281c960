"""Changing one call or result, running on from there, and comparing with the original."""

from collections.abc import Sequence

import streamlit as st

from toolcall_lab.trace.difference import first_difference
from toolcall_lab.trace.events import Edited
from toolcall_lab.trace.transcript import CallRecord, Transcript
from toolcall_lab.ui.desk import Showing
from toolcall_lab.ui.live_model import model_name
from toolcall_lab.ui.markup import plain, tag
from toolcall_lab.ui.panel.pauses import parameters_of
from toolcall_lab.ui.schema_fields import argument_fields
from toolcall_lab.ui.visitor import t, visitor

MAX_RESULT_CHARACTERS = 8_000


def choose_branch(fork: Showing) -> Showing:
    assert fork.original
    labels = {name: t(f"fork.{name}") for name in ("original", "fork")}
    chosen = st.segmented_control(
        t("fork.branch"),
        labels,
        default="fork",
        format_func=labels.__getitem__,
        required=True,
        key=f"branch-{id(fork)}",
        label_visibility="collapsed",
        size="small",
    )
    return fork.original if chosen == "original" else fork


def draw_fork_button(showing: Showing | None, runs: Sequence[Transcript]) -> None:
    if showing and showing.runs and runs[0].calls:

        def toggle() -> None:
            st.session_state["forking"] = None if _is_open(showing) else showing.runs[0].log

        st.button(t("fork.edit"), key="fork", icon=":material/fork_right:", on_click=toggle, size="small")


def draw_fork_controls(showing: Showing, runs: Sequence[Transcript]) -> None:
    if showing.original and showing.edit and runs[0].ended:
        _draw_outcome(showing.original, showing.edit, runs[0])
    if _is_open(showing):
        with st.container(key="fork-form", border=True, gap="xsmall"):
            _draw_form(showing)


def _is_open(showing: Showing) -> bool:
    return st.session_state.get("forking") is showing.logs[0]


def _draw_outcome(original: Showing, edit: Edited, fork: Transcript) -> None:
    from toolcall_lab.ui import launch

    names = t("difference.original"), t("difference.fork")
    difference = first_difference(Transcript(original.logs[0].since()), fork, visitor().language, names)
    st.html(tag("div", "lab verdict", difference or t("difference.none")))
    if not (fork.ended and fork.ended.cause in ("off_script", "off_recording")):
        return
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        if model := model_name():
            label = t("fork.go_on_live", model=plain(model))
            st.button(
                label, key="fork-live", type="primary", on_click=launch.fork, args=[original, edit, "live"]
            )
        else:
            st.page_link(visitor().pages["model"], label=t("fork.set_up_model"), icon=":material/memory:")
        st.button(
            t("fork.go_on_played"), key="fork-played", on_click=launch.fork, args=[original, edit, "played"]
        )


def _draw_form(showing: Showing) -> None:
    from toolcall_lab.runs.branches import forkable_calls
    from toolcall_lab.ui import launch

    run = showing.runs[0]
    transcript = Transcript(run.log.since())
    calls = {call.number: call for call in forkable_calls(run)}
    if not calls:
        st.caption(t("fork.impossible"))
        return
    targets = {
        t(f"fork.{part}", number=number): (number, part)
        for number, call in calls.items()
        for part in ("arguments", "result")
        if part == "arguments" or _all_answered(transcript, call)
    }
    key = f"fork-{id(run)}"
    chosen = st.pills(t("fork.what"), list(targets), default=next(iter(targets)), required=True, key=key)
    number, part = targets[chosen]
    call = calls[number]
    with st.form(f"{key}-form", border=False):
        if part == "result":
            text = st.text_area(
                t("fork.result", number=number),
                call.result_text or "",
                max_chars=MAX_RESULT_CHARACTERS,
                height=68,
            )
            edit = Edited(call.id, result=text)
        else:
            with st.container(horizontal=True, gap="xsmall"):
                values = argument_fields(
                    parameters_of(transcript, call.name), f"{key}-{number}", call.arguments
                )
            edit = Edited(call.id, values)
        if st.form_submit_button(t("fork.go"), type="primary", key="fork-go"):
            try:
                launch.fork(showing, edit)
            except ValueError as problem:
                st.error(t("fork.refused", problem=plain(str(problem))))
            else:
                st.session_state["forking"] = None
                st.rerun()


def _all_answered(transcript: Transcript, call: CallRecord) -> bool:
    siblings = next(
        each.calls for each in transcript.model_calls if call.number in [c.number for c in each.calls]
    )
    return all(sibling.result for sibling in siblings)
