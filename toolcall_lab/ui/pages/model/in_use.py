"""Which model answers now, its connection test, and the way back to none."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import htpy as h
import streamlit as st

from toolcall_lab.analysis.connection_test import judge
from toolcall_lab.course.scenarios import TEST_SCENARIO
from toolcall_lab.host import host
from toolcall_lab.settings.endpoint import FORMAT_NAMES, FormatName
from toolcall_lab.settings.servers import withheld_key
from toolcall_lab.text import Language
from toolcall_lab.trace.transcript import Transcript
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.panel.views import Piece
from toolcall_lab.ui.runs import decide, find, start
from toolcall_lab.ui.state.live_model import live_or_played, model_name, reply_format
from toolcall_lab.ui.state.visitor import current_visitor, t
from toolcall_lab.ui.widgets.kept_fields import kept, one_of


@dataclass
class Tests:
    settings: dict[str, int] = field(default_factory=dict)  # What each one tested, by its run's ID.


def draw_in_use() -> None:
    visitor, model = current_visitor(), model_name()
    if visitor.solo and (error := host().settings_error):
        st.warning(plain(t("model.settings_ignored", why=error.message(visitor.language))))
    configured = host().configured if visitor.solo and not visitor.browser.endpoint else None
    if configured and (withheld := withheld_key(host().settings, configured.base_url)):
        st.warning(plain(withheld.message(visitor.language)))
    with st.container(key="box-in-use", border=True, gap="xsmall"):
        name, origin = (model, _origin()) if model else (t("model.none"), t("model.none_means"))
        title = h.div(".box-title")[t("model.in_use")]
        st.html(h.div(".lab")[title, h.div(".ask")[name], h.div(".note")[origin]])
        titles = {format: t(f"format.title_{format}") for format in FORMAT_NAMES}
        one_of(t("format.label"), titles, size="small", **kept("format-in-use", reply_format(), _use_format))
        if not model:
            return
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
            st.button(
                t("model.test"), key="test-model"
            )  # The server's form acts on it, since it may hold a new key.
            if visitor.solo or visitor.browser.endpoint:
                label = t("model.use_none" if visitor.solo else "model.forget_key")
                st.button(label, key="no-model", on_click=use_no_model)
            st.page_link(visitor.pages["playground"], label=t("model.to_playground"))


def start_test() -> None:
    start.run_scenario({"scenario": TEST_SCENARIO}, replies="live", view="messages")
    if test := find.kept_run():
        current_visitor().browser.part(Tests).settings.setdefault(test.id, _settings_in_use())


def use_no_model() -> None:
    visitor = current_visitor()
    visitor.browser.endpoint = None
    decide.put_away()
    if visitor.solo:
        host().configured = None
        host().local_model.stop()


def verdict(runs: Sequence[Transcript], language: Language) -> list[Piece]:
    if not runs[0].ended:
        return []
    test = find.kept_run()
    if not test or current_visitor().browser.part(Tests).settings.get(test.id) != _settings_in_use():
        return [h.div(".verdict", role="status")[t("model.test_outdated")]]
    found = judge(runs[0], language)
    return [h.div(class_="verdict same" if found.passed else "verdict differs", role="status")[found.text]]


def _use_format(name: FormatName) -> None:
    browser = current_visitor().browser
    browser.format = name
    browser.shelf.note_shown("compare", "")  # That page goes on in the format of the run that it shows.


def _settings_in_use() -> int:
    """A hash, so that a key that was forgotten is not kept here."""
    source = live_or_played()
    return hash((source.identity, source.model, source.format, source.stream, source.secret))


def _origin() -> str:
    visitor = current_visitor()
    if visitor.browser.endpoint:
        return t("model.from_page", url=visitor.browser.endpoint.base_url)
    if not visitor.solo and (shared := host().endpoint):
        return t("model.from_host", format=t(f"format.title_{shared.format}"))
    if configured := None if host().local_model.endpoint else host().configured:
        return t("model.from_settings", url=configured.base_url)
    return t("model.from_local")
