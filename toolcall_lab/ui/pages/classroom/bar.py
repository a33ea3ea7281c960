"""What a class adds to every page: the invitation, the notices, and the call to vote."""

from urllib.parse import urlencode

import htpy as h
import streamlit as st

from toolcall_lab.classroom.instructor import invite
from toolcall_lab.classroom.membership import dismiss_invitation
from toolcall_lab.classroom.records import SMALLEST_CALL_TOKENS, Invitation
from toolcall_lab.course.lessons import load_lessons
from toolcall_lab.ui.markup import plain
from toolcall_lab.ui.pages.classroom import news
from toolcall_lab.ui.pages.classroom.learner import draw_heading
from toolcall_lab.ui.state.live_model import class_budget_is_gone
from toolcall_lab.ui.state.seat import (
    act,
    change,
    explained,
    held_here,
    poll_stage,
    polls,
    room,
    seat,
    votes_owed,
)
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
            left, whose = room().tighter_budget(visitor.token)
            too_few = t(f"class.{whose}_budget_gone", left=left, needed=SMALLEST_CALL_TOKENS)
            with _banner("budget", f"{too_few} {t('class.without_budget')}"):
                _dismiss("class-budget-ok", t("class.ok"), "budget_told", True)


def draw_vote_first() -> bool:
    """In place of a page that might tell a held answer to someone who has yet to vote. False if it cannot."""
    visitor = current_visitor()
    here = load_lessons(visitor.language).get(visitor.page)
    owed = [poll for poll in votes_owed() if not here or poll[0].number < here.number]
    if not owed or visitor.page in ("class", "model"):
        return False
    lesson, question = owed[0]
    with st.container(key="class-vote-first", width=680):
        draw_heading(t("class.vote_first"), t("class.vote_first_lead"))
        with st.container(key="continue"):
            query = {"lang": visitor.language, "question": question}
            icon = ":material/arrow_forward:"
            st.page_link(visitor.pages[lesson.slug], icon=icon, icon_position="right", query_params=query)
    return True


def draw_invite_button() -> None:
    """It stands in the header, where it covers no text."""
    if (mine := seat()) and mine.is_instructor:
        st.button(
            t("class.invite"), key="class-invite", icon=":material/groups:", size="small", on_click=_invite
        )


def _invite() -> None:
    # A callback runs before the rerun, so the visitor still describes what the instructor is looking at.
    page, query = _from_class_page() if current_visitor().page == "class" else _from_this_page()
    with explained(st.toast):
        change(invite, page, query)
        st.toast(t("class.invited", page=plain(current_visitor().pages[page].title)))


def _from_this_page() -> tuple[str, dict[str, str]]:
    visitor, held = current_visitor(), held_here()
    query = {name: value for name, value in visitor.panel_query.items() if name != "run"}
    lesson, question = load_lessons(visitor.language).get(visitor.page), visitor.question
    if lesson and "scenario" in query and not visitor.place.found:  # A run was pressed: the class is there.
        about_it = (name for name, runs in lesson.predicted_runs.items() if query["scenario"] in runs)
        question = question if poll_stage(lesson.slug, question) == "voting" else next(about_it, "")
    elif held and not question and "scenario" not in query:
        question = held[-1]
    return visitor.page, query | ({"question": question} if question else {})


def _from_class_page() -> tuple[str, dict[str, str]]:
    """Learners cannot see the instructor's page, so they go to the lesson that it is about, or else home."""
    visitor, slug = current_visitor(), st.session_state.get("class-lesson")
    last_moved = [poll for poll in polls() if poll[1] == visitor.question]
    for lesson, question in reversed([*polls("voting", "running"), *last_moved]):
        if slug in (None, lesson.slug):
            return lesson.slug, {"question": question}
    return slug or "home", {}


def _draw_invitation(invitation: Invitation) -> None:
    visitor = current_visitor()
    page = visitor.pages.get(invitation.page)
    if page is None or invitation.page == "class":
        return
    with _banner("invitation", t("class.invitation", page=page.title)):
        accepted = st.button(t("class.accept"), key="class-accept", type="primary")
        st.button(
            t("class.decline"),
            key="class-decline",
            on_click=act,
            args=[dismiss_invitation, invitation.number],
        )
    if accepted:
        act(dismiss_invitation, invitation.number)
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
