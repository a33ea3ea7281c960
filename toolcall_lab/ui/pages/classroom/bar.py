"""What floats over every page during a class: the invitation, the instructor's button, the budget notice."""

from urllib.parse import urlencode

import streamlit as st

from toolcall_lab.classroom.instructor import invite
from toolcall_lab.classroom.records import Invitation
from toolcall_lab.ui.pages.classroom import news
from toolcall_lab.ui.state.live_model import class_budget_is_gone
from toolcall_lab.ui.state.seat import change, explained, seat
from toolcall_lab.ui.state.visitor import current_visitor, t
from toolcall_lab.ui.web import STATIC
from toolcall_lab.ui.widgets.markup import tag

_listen = st.components.v2.component("class_news", js=(STATIC / "class-news.js").read_text(encoding="utf-8"))


def draw_bar() -> None:
    """Always one container, so that a banner's arrival moves nothing on the page and remounts nothing."""
    visitor, mine = current_visitor(), seat()
    with st.container(key="class-bar", gap="xxsmall"):
        if mine is None:
            return
        url = f"{news.PATH}?{urlencode({'page': visitor.page})}"
        drawn = news.fingerprint(visitor.token, visitor.page)
        _listen(key="class-news", data={"url": url, "drawn": drawn}, on_heard_change=lambda: None)
        if mine.is_instructor:
            st.container(key="class-tucked" if visitor.browser.presenting else None).button(
                t("class.invite"),
                key="class-invite",
                icon=":material/groups:",
                size="small",
                on_click=_invite,
            )
        elif mine.invitation:
            _draw_invitation(mine.invitation)
        if (
            class_budget_is_gone()
            and not visitor.browser.endpoint
            and not visitor.browser.notes.get("class_budget_told")
        ):
            with _banner("budget", t("class.budget_gone")):
                _dismiss("class-budget-ok", t("class.ok"), "class_budget_told", True)


def _invite() -> None:
    # A callback runs before the rerun, so these still describe what the instructor is looking at.
    shown = st.session_state.get("written_query", {})
    query = {name: value for name, value in shown.items() if name not in ("lang", "present")}
    with explained(st.toast):
        change(invite, current_visitor().page, query)
        st.toast(t("class.invited"))


def _draw_invitation(invitation: Invitation) -> None:
    visitor = current_visitor()
    page = visitor.pages.get(invitation.page)
    if page is None or visitor.browser.notes.get("class_invitation") == invitation.number:
        return
    with _banner("invitation", t("class.invitation", page=page.title)):
        accepted = st.button(t("class.accept"), key="class-accept", type="primary")
        _dismiss("class-decline", t("class.decline"), "class_invitation", invitation.number)
    if accepted:
        visitor.browser.notes["class_invitation"] = invitation.number
        st.session_state.pop("written_query", None)  # So that the query counts as a link that has arrived.
        st.switch_page(page, query_params={**invitation.query, "lang": visitor.language})


def _banner(name: str, text: str) -> st.delta_generator.DeltaGenerator:
    banner = st.container(
        key=f"class-banner-{name}", horizontal=True, vertical_alignment="center", gap="xsmall"
    )
    banner.html(tag("p", "lab", text, role="status"))
    return banner


def _dismiss(key: str, label: str, note: str, value: object) -> None:
    st.button(label, key=key, on_click=current_visitor().browser.notes.update, args=[{note: value}])
