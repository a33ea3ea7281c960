"""Changing one call or result, running on from there, and comparing with the original."""

from collections.abc import Sequence

import htpy as h
import streamlit as st

from toolcall_lab.analysis.difference import compare
from toolcall_lab.trace.events import Edited
from toolcall_lab.trace.transcript import CallRecord, Transcript
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.panel.pauses import parameters_of
from toolcall_lab.ui.runs import find, start
from toolcall_lab.ui.state.live_model import model_name
from toolcall_lab.ui.state.shelf import Fork, KeptRun
from toolcall_lab.ui.state.visitor import current_visitor, t
from toolcall_lab.ui.widgets.kept_fields import kept, one_of
from toolcall_lab.ui.widgets.schema_fields import argument_fields

MAX_RESULT_CHARACTERS = 8_000


def choose_branch(shown: KeptRun) -> None:
    """Flips between an original and the fork of it that was shown last."""
    family = current_visitor().browser.shelf.family(shown)
    branches = {"fork" if each.fork else "original": each for each in [*reversed(family), shown]}
    if len(branches) < 2:
        return
    with st.container(key="at-rest-branch", width="content"):
        one_of(
            t("fork.branch"),
            {name: t(f"fork.{name}") for name in ("original", "fork")},
            size="small",
            **kept("branch", "fork" if shown.fork else "original", lambda name: find.show(branches[name])),
        )


def draw_fork_button(shown: KeptRun | None, runs: Sequence[Transcript]) -> None:
    if shown and shown.runs and runs[0].calls:

        def toggle() -> None:
            current_visitor().forking = None if _is_open(shown) else shown.runs[0].log

        st.button(t("fork.edit"), key="fork", icon=":material/fork_right:", on_click=toggle, size="small")


def draw_fork_controls(shown: KeptRun, runs: Sequence[Transcript]) -> None:
    if shown.fork and runs[0].ended:
        _draw_outcome(shown, shown.fork, runs[0])
    if _is_open(shown):
        with st.container(key="fork-form", border=True, gap="xsmall"):
            _draw_form(shown)


def _is_open(shown: KeptRun) -> bool:
    return current_visitor().forking is shown.logs[0]


def _draw_outcome(shown: KeptRun, how: Fork, fork: Transcript) -> None:
    names = t("difference.original"), t("difference.fork")
    found = compare(Transcript(how.original_log.since()), fork, current_visitor().language, names)
    st.html(h.div(".lab.verdict")[found.sentence])
    if not (fork.ended and fork.ended.cause in ("off_script", "off_recording")):
        return
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        if model := model_name():
            label = t("fork.go_on_live", model=plain(model))
            st.button(
                label,
                key="fork-live",
                type="primary",
                on_click=start.fork_again,
                args=[shown, "live"],
            )
        else:
            st.page_link(
                current_visitor().pages["model"], label=t("fork.set_up_model"), icon=":material/memory:"
            )
        st.button(
            t("fork.go_on_played"),
            key="fork-played",
            on_click=start.fork_again,
            args=[shown, "played"],
        )


def _draw_form(shown: KeptRun) -> None:
    run = shown.runs[0]
    transcript = Transcript(run.log.since())
    calls = {call.number: call for call in start.forkable_calls(shown)}
    if not calls:
        st.caption(t("fork.impossible"))
        return
    targets = {
        t(f"fork.{part}", number=number): (number, part)
        for number, call in calls.items()
        for part in ("arguments", "result")
        if part == "arguments" or _all_answered(transcript, call)
    }
    key = f"fork-{shown.id}"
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
                    parameters_of(transcript, call.name), f"{key}-{number}", call.current_arguments
                )
            edit = Edited(call.id, values)
        if st.form_submit_button(t("fork.go"), type="primary", key="fork-go"):
            try:
                start.fork(shown, edit)
            except ValueError as problem:
                st.error(t("fork.refused", problem=plain(str(problem))))
            else:
                current_visitor().forking = None
                st.rerun()


def _all_answered(transcript: Transcript, call: CallRecord) -> bool:
    siblings = next(
        each.calls for each in transcript.model_calls if call.number in [c.number for c in each.calls]
    )
    return all(sibling.result for sibling in siblings)
