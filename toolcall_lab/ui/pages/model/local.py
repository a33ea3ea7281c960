"""Running a model on this computer."""

from dataclasses import dataclass
from typing import Any

import htpy as h
import streamlit as st

from toolcall_lab.host import host
from toolcall_lab.sources.local.choice import DEFAULT_FILE, DEFAULT_REPO, ModelChoice
from toolcall_lab.sources.local.failure import LocalModelError, size_text
from toolcall_lab.sources.local.model import Status, download_size, is_supported
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.runs import decide
from toolcall_lab.ui.state.live_model import model_name
from toolcall_lab.ui.state.visitor import current_visitor, t
from toolcall_lab.ui.widgets.kept_fields import kept_attribute

MAX_FIELD_CHARACTERS = 1_000


@dataclass
class OtherModel:
    repo: str = ""
    file: str = ""
    gguf: str = ""
    chat_template: str = ""


def draw_local() -> None:
    if not is_supported():
        st.info(t("local.unsupported"))
        return
    status = host().local_model.status
    if status.busy:
        _draw_progress()
        return
    if status.phase == "ready":
        _draw_running(status)
    else:
        _draw_offer(status)
    was_used = current_visitor().browser.part(OtherModel) != OtherModel()
    with st.expander(t("model.other_model"), was_used, key="other-model"):
        _draw_other_model()


def start(choice: ModelChoice) -> None:
    visitor = current_visitor()
    if visitor.solo:
        visitor.browser.endpoint = None  # It would be preferred to the model that was just asked for.
        decide.put_away()
        host().local_model.start(choice)


def stop() -> None:
    if current_visitor().solo:
        host().local_model.stop()


def _draw_offer(status: Status) -> None:
    default = ModelChoice()
    if status.failure:
        _draw_failure(status.failure)
        st.button(t("model.retry"), key="retry-local", type="primary", on_click=start, args=[status.choice])
        if status.choice == default:
            return
    st.write(t("local.default_offer") if default.needs_download else t("model.downloaded", name=default.name))
    st.button(
        t("model.run_local"),
        key="run-local",
        type="secondary" if status.failure or model_name() else "primary",
        icon=":material/play_arrow:",
        on_click=start,
        args=[default],
    )


@st.fragment(run_every=0.5)
def _draw_progress() -> None:
    status = host().local_model.wait(0)
    if not status.busy:
        st.rerun()
    st.progress(status.progress, plain(status.message(current_visitor().language)))
    st.button(t("model.cancel"), key="cancel-local", on_click=stop)
    st.caption(t("model.carries_on"))


def _draw_running(status: Status) -> None:
    st.success(plain(status.message(current_visitor().language)))
    with st.container(horizontal=True, gap="xsmall"):
        if current_visitor().browser.endpoint:
            st.button(t("model.use_local"), key="use-local", on_click=start, args=[status.choice])
        st.button(t("model.stop_local"), key="stop-local", on_click=stop)


def _draw_other_model() -> None:
    other = current_visitor().browser.part(OtherModel)

    def field(name: str, example: str) -> None:
        how: dict[str, Any] = {"placeholder": example, "max_chars": MAX_FIELD_CHARACTERS}
        st.text_input(t(f"model.{name}"), **how, **kept_attribute(other, name))

    with st.container(horizontal=True, gap="xsmall"):
        field("repo", DEFAULT_REPO)
        field("file", DEFAULT_FILE)
    with st.container(horizontal=True, gap="xsmall"):
        field("gguf", "model.gguf")
        field("chat_template", "template.jinja")
    if not st.button(t("model.continue"), key="other-local"):
        return
    try:
        choice = ModelChoice.from_options(**vars(other))
        with st.spinner(t("model.asking_size")):
            size = download_size(choice)
    except LocalModelError as failure:
        _draw_failure(failure)
        return
    if not choice.needs_download:
        start(choice)
        st.rerun()
    st.text(t("model.size", name=choice.name, size=size_text(size)))
    st.button(t("model.download"), key="download-local", type="primary", on_click=start, args=[choice])


def _draw_failure(failure: LocalModelError) -> None:
    words, _, detail = failure.message(current_visitor().language).partition("\n")
    st.error(plain(words))
    if detail:
        st.html(h.div(".lab")[h.div(".text.note")[detail]])
