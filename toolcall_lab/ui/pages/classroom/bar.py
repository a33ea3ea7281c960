"""What floats over every page during a class: the invitation and the notices."""

from urllib.parse import urlencode

import htpy as h
import streamlit as st

from toolcall_lab.classroom.instructor import invite
from toolcall_lab.classroom.records import Invitation
from toolcall_lab.ui.pages.classroom import news
from toolcall_lab.ui.state.live_model import class_budget_is_gone
from toolcall_lab.ui.state.seat import change, explained, seat
from toolcall_lab.ui.state.visitor import current_visitor, t
from toolcall_lab.ui.web import STATIC

_listen = st.components.v2.component("class_news", js=(STATIC / "class-news.js").read_text(encoding="utf-8"))


def draw_bar() -> None:
    """Always one container, so that a banner's arrival moves nothing on the page and remounts nothing."""
    visitor, mine = current_visitor(), seat()
    state = visitor.browser.in_class
    with st.container(key="class-bar", gap="xxsmall"):
        if mine is None:
            if state.was_seated:
                with _banner("removed", t("class.removed")):
                    _dismiss("class-removed-ok", t("class.ok"), "was_seated", False)
            return
        state.was_seated = not mine.is_instructor
        url = f".{news.PATH}?{urlencode({'page': visitor.page})}"
        drawn = news.fingerprint(visitor.token, visitor.page)
        _listen(key="class-news", data={"url": url, "drawn": drawn}, on_heard_change=lambda: None)
        if mine.invitation and not mine.is_instructor:
            _draw_invitation(mine.invitation)
        if class_budget_is_gone() and not visitor.browser.endpoint and not state.budget_told:
            with _banner("budget", t("class.budget_gone")):
                _dismiss("class-budget-ok", t("class.ok"), "budget_told", True)


def draw_invite_button() -> None:
    """It stands in the header, where it covers no text."""
    if (mine := seat()) and mine.is_instructor:
        st.button(
            t("class.invite"), key="class-invite", icon=":material/groups:", size="small", on_click=_invite
        )


def _invite() -> None:
    # A callback runs before the rerun, so these still describe what the instructor is looking at.
    visitor, mine = current_visitor(), seat()
    query = {name: value for name, value in visitor.panel_query.items() if name != "run"}
    held = [name.partition("/") for name in sorted(mine.held if mine else ())]
    here = [question for lesson, _, question in held if lesson == visitor.page]
    if question := visitor.question if visitor.question in here or not here else here[0]:
        query["question"] = question
    with explained(st.toast):
        change(invite, current_visitor().page, query)
        st.toast(t("class.invited"))


def _draw_invitation(invitation: Invitation) -> None:
    visitor = current_visitor()
    page = visitor.pages.get(invitation.page)
    if page is None or visitor.browser.in_class.invitation_seen == invitation.number:
        return
    with _banner("invitation", t("class.invitation", page=page.title)):
        accepted = st.button(t("class.accept"), key="class-accept", type="primary")
        _dismiss("class-decline", t("class.decline"), "invitation_seen", invitation.number)
    if accepted:
        visitor.browser.in_class.invitation_seen = invitation.number
        visitor.page = ""  # So that the query is read even if this is the page already.
        st.switch_page(page, query_params={**invitation.query, "lang": visitor.language})


def _banner(name: str, text: str) -> st.delta_generator.DeltaGenerator:
    banner = st.container(
        key=f"class-banner-{name}", horizontal=True, vertical_alignment="center", gap="xsmall"
    )
    banner.html(h.p(".lab", role="status")[text])
    return banner


def _dismiss(key: str, label: str, field: str, value: object) -> None:
    st.button(label, key=key, on_click=setattr, args=[current_visitor().browser.in_class, field, value])
