"""The evaluate page's choices, and its start, progress and cancel."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import htpy as h
import streamlit as st

from toolcall_lab.evaluation.scores import shipped_summary
from toolcall_lab.paths import DATA
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.pages.evaluate.saved import draw_saved_menu
from toolcall_lab.ui.pages.evaluate.state import evaluation_state
from toolcall_lab.ui.state import links
from toolcall_lab.ui.state.live_model import model_name
from toolcall_lab.ui.state.visitor import current_visitor, t
from toolcall_lab.ui.widgets.kept_fields import kept, one_of

if TYPE_CHECKING:
    from toolcall_lab.evaluation.job import Evaluation

RECORDED_CHANGES = ("descriptions", "loop")


def draw_controls() -> None:
    visitor, evaluation, model = current_visitor(), evaluation_state().evaluation, model_name()
    if evaluation and not evaluation.finished:
        _draw_progress()
        return
    # On the host's key, a visitor does not get to pick a dearer model.
    names_models = visitor.solo or visitor.browser.endpoint is not None
    with st.container(horizontal=True, gap="xsmall"):
        change = _choose("change", [*RECORDED_CHANGES, "prompt", *(["model"] if names_models else [])])
        questions = _choose("questions", ["all", "en", "ko", "own"])
        recorded = change in RECORDED_CHANGES and questions != "own"
        live = not recorded or (model is not None and _choose("replies", ["recorded", "live"]) == "live")
    if problem := st.session_state.pop("evaluation-problem", None):
        st.error(plain(problem))
    if live and not model:
        link = h.a(href=links.href("model"))[t("evaluate.set_up")]
        st.html(h.div(".lab")[h.p[t("evaluate.needs_model"), " ", link]])
        draw_saved_menu()
        return
    _draw_own_inputs(change, questions)
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        st.button(
            t("evaluate.start"),
            key="evaluate",
            type="primary",
            on_click=_start,
            args=[change, questions, live],
        )
        if live and evaluation and evaluation.archive.notes.live and 0 < evaluation.scored < evaluation.total:
            start_over = partial(_start, change, questions, live, fresh=True)
            st.button(t("evaluate.start_over"), key="start-over", on_click=start_over)
        draw_saved_menu()
        note = (
            t("evaluate.live_note", model=model)
            if live
            else t("evaluate.recorded_note", model=shipped_summary()["precise"]["model"])
        )
        st.html(h.div(".lab")[h.p(".note")[note]])


def _choose(name: str, options: Sequence[str]) -> str:
    choices, key = evaluation_state().choices, f"evaluate-{name}"
    chosen = st.session_state[key] = choices[name] if choices.get(name) in options else options[0]
    labels = {option: t(f"evaluate.{name}_{option}") for option in options}
    one_of(
        t(f"evaluate.{name}"),
        labels,
        label_visibility="visible",
        key=key,
        on_change=lambda: choices.update({name: st.session_state[key]}),
        size="small",
    )
    return chosen


def _draw_own_inputs(change: str, questions: str) -> None:
    state = evaluation_state()
    other = kept(f"other-{change}", state.others.get(change, ""), partial(state.others.__setitem__, change))
    if change == "prompt":
        st.text_area(t("evaluate.other_prompt"), placeholder=t("prompt.system"), **other)
    if change == "model":
        st.text_input(t("evaluate.other_model"), **other)
    if questions == "own":
        st.file_uploader(
            t("evaluate.own_file"),
            ["csv", "tsv", "txt"],
            key="own-questions",
            max_upload_size=1,
            on_change=_keep_upload,
        )
        if state.upload and not st.session_state.get("own-questions"):
            st.html(h.p(".lab")[t("evaluate.kept_file", name=state.upload[0])])
        st.caption(t("evaluate.own_help"))
        if current_visitor().toolbox:
            st.caption(t("own_tools.on_evaluate"))
        # With a BOM, so that Excel reads the Korean rows.
        template = (DATA / "eval" / "questions.csv").read_text(encoding="utf-8").encode("utf-8-sig")
        st.download_button(
            t("evaluate.template"), template, "questions.csv", "text/csv", on_click="ignore", size="small"
        )


def _keep_upload() -> None:
    upload = st.session_state["own-questions"]
    evaluation_state().upload = (upload.name, upload.getvalue()) if upload else None


@st.fragment(run_every=0.5)
def _draw_progress() -> None:
    from toolcall_lab.evaluation.job import Evaluation

    evaluation = evaluation_state().evaluation
    if not isinstance(evaluation, Evaluation) or evaluation.finished:
        st.rerun()
    done, wait = len(evaluation.attempts), round(evaluation.server.seconds_to_wait)
    text = t("evaluate.progress", done=done, total=evaluation.total)
    with st.container(key="evaluate-progress", horizontal=True, vertical_alignment="bottom"):
        st.progress(
            done / evaluation.total, f"{text} · {t('evaluate.waiting', seconds=wait)}" if wait else text
        )
        st.button(t("evaluate.cancel"), key="cancel-evaluation", on_click=_cancel, args=[evaluation])


def _start(change: str, questions: str, live: bool, *, fresh: bool = False) -> None:
    from toolcall_lab.ui.pages.evaluate.launch import start

    start(change, questions, live=live, fresh=fresh)


def _cancel(evaluation: "Evaluation") -> None:
    state = evaluation_state()
    if state.is_shared:
        state.evaluation, state.is_shared = None, False
    else:
        evaluation.cancel()
