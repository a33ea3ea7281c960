"""The forms for a run that waits for a person: to approve a write, to be the executor, or to be the model.

Each returns whether it has been answered.
"""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import htpy as h
import streamlit as st

from toolcall_lab.sources.script import ScriptedCall, ScriptedReply
from toolcall_lab.trace.transcript import CallRecord, Transcript
from toolcall_lab.ui.markup import compact_json, details, plain
from toolcall_lab.ui.panel.cards import call_label, chip
from toolcall_lab.ui.runs.decide import deciding, ran_in_another_branch
from toolcall_lab.ui.state.shelf import KeptRun
from toolcall_lab.ui.state.visitor import current_visitor, t
from toolcall_lab.ui.widgets.schema_fields import MAX_FIELD_CHARACTERS, argument_fields

if TYPE_CHECKING:
    from toolcall_lab.runs.run import Run

MAX_PLAYED_CALLS = 4
MADE_UP_ID = "call_0000"


def draw_pauses(shown: KeptRun, transcripts: Sequence[Transcript]) -> None:
    forms = {"tool_approval": _approval, "attach_ids": _executor, "play": _play}
    kinds = [each.paused.kind if each.paused else "" for each in transcripts]
    if not shown.runs or not any(kind in forms for kind in kinds):
        return
    places = st.columns(len(kinds), gap="xsmall") if len(kinds) > 1 else [st.container()]
    for place, kind, run, transcript in zip(places, kinds, shown.runs, transcripts, strict=True):
        if kind in forms:
            # A new key for each pause: a click meant for one approval can never land on the next.
            key = f"{kind}-{run.spec.loop}-{shown.id}-{transcript.event_count}"
            with place, st.container(key=f"pause-{run.spec.loop}", border=True, gap="xsmall"):
                if kind == "tool_approval":
                    _warn_of_a_second_write(shown, transcript)
                if forms[kind](run, transcript, key):
                    st.rerun(scope="app" if current_visitor().drawing_page else "fragment")
                if len(kinds) > 1:  # For a phone, which stacks the forms and shows the end of one.
                    st.html(h.div(".lab.box-title.whose-form")[t(f"panel.loop_{run.spec.loop}")])


def parameters_of(transcript: Transcript, tool_name: str) -> dict[str, Any]:
    tools = transcript.started.tools if transcript.started else ()
    return next((tool.parameters for tool in tools if tool.name == tool_name), {})


def _under_review(transcript: Transcript) -> CallRecord:
    assert transcript.paused
    return next(call for call in transcript.model_calls[-1].calls if call.id == transcript.paused.call_id)


def _warn_of_a_second_write(shown: KeptRun, transcript: Transcript) -> None:
    if ran_in_another_branch(shown, tool := _under_review(transcript).name):
        st.html(h.p(".lab.verdict.differs")[t("fork.ran_elsewhere", name=tool)])


def _approval(run: "Run", transcript: Transcript, key: str) -> bool:
    assert transcript.paused
    call = _under_review(transcript)
    with st.form(key, border=False, enter_to_submit=False):
        st.html(h.div(".lab.call")[call_label(call.number), h.code(".call-name")[call.name]])
        for earlier in transcript.paused.may_have_run:
            st.warning(t("pause.may_have_run", call=plain(earlier)))
        with st.container(horizontal=True, gap="xsmall"):
            arguments = argument_fields(parameters_of(transcript, call.name), key, call.current_arguments)
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
            approved = st.form_submit_button(t("pause.approve"), type="primary", key=f"{key}-approve")
            rejected = st.form_submit_button(t("pause.reject"), key=f"{key}-reject")
            st.caption(t("pause.edit_hint"))
    if rejected:
        deciding(run).reject(transcript.event_count)
        return True
    if approved:
        try:
            deciding(run).approve(transcript.event_count, arguments)
        except ValueError as problem:
            st.error(t("pause.bad_edit", problem=plain(str(problem))))
        else:
            return True
    return False


def _executor(run: "Run", transcript: Transcript, key: str) -> bool:
    calls, tools = transcript.model_calls[-1].calls, {tool.name: tool for tool in run.spec.tools}
    options = [*(call.id for call in calls), MADE_UP_ID, ""]
    labels = {option: plain(option) or t("pause.no_result") for option in options}
    chosen: dict[str, str | None] = {}
    for call in calls:
        listed = call.name in tools
        from toolcall_lab.loops.arguments import argument_problems

        fits = (
            listed and call.arguments is not None and not argument_problems(tools[call.name], call.arguments)
        )
        checks = [
            chip(f"{'✓' if passed else '✗'} {t(f'pause.{check}')}", "good" if passed else "bad")
            for check, passed in (("name_listed", listed), ("arguments_fit", fits))
        ]
        st.html(h.div(".lab.call")[call_label(call.number), h.code(".call-name")[call.name], *checks])
        chosen[call.id] = st.pills(
            t("pause.which_id", number=call.number),
            options,
            format_func=labels.__getitem__,
            key=f"{key}-{call.number}",
        )
    if st.button(
        t("pause.run_and_send"), type="primary", key=f"{key}-send", disabled=None in chosen.values()
    ):
        deciding(run).attach_ids(
            transcript.event_count, {call_id: attached or None for call_id, attached in chosen.items()}
        )
        return True
    return False


def _play(run: "Run", transcript: Transcript, key: str) -> bool:
    assert transcript.started
    tools = {tool.name: tool for tool in transcript.started.tools}
    schemas = [
        details(
            h.span[h.code(".field-name")[tool.name], " ", tool.description],
            h.pre[compact_json({"description": tool.description, "parameters": tool.parameters})],
            classes="field",
        )
        for tool in tools.values()
    ]
    st.html(details(t("pause.your_tools", count=len(tools)), *schemas, classes="lab offered"))
    calls: list[ScriptedCall] = []
    while tools and len(calls) < MAX_PLAYED_CALLS:
        row = f"{key}-{len(calls)}"
        label = t("pause.another_call" if calls else "pause.ask_for_tool")
        with st.container(horizontal=True, gap="xsmall"):
            name = st.selectbox(label, list(tools), None, key=row, placeholder=t("pause.no_tool"))
            if name is None:
                break
            arguments = argument_fields(tools[name].parameters, f"{row}-{name}")
        calls.append(ScriptedCall(name, json.dumps(arguments, ensure_ascii=False)))
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="bottom"):
        text = st.text_input(t("pause.your_text"), key=f"{key}-text", max_chars=MAX_FIELD_CHARACTERS)
        sent = st.button(t("pause.send_reply"), type="primary", key=f"{key}-send")
    if sent:
        deciding(run).play(transcript.event_count, ScriptedReply(text, tuple(calls)))
    return sent
