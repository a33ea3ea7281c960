"""The class page for a learner: joining, the budget, and moving to another browser."""

import htpy as h
import streamlit as st

from toolcall_lab.classroom import transfer
from toolcall_lab.classroom.budget import load_budgets
from toolcall_lab.classroom.codes import MAX_TYPED
from toolcall_lab.classroom.membership import MAX_NICKNAME, join_class
from toolcall_lab.classroom.records import SMALLEST_CALL_TOKENS, Allowance
from toolcall_lab.course.lessons import load_lessons
from toolcall_lab.host import host
from toolcall_lab.ui.state import saved
from toolcall_lab.ui.state.seat import address, change, explained
from toolcall_lab.ui.state.visitor import current_visitor, t


def draw_heading(title: str, lead: str) -> None:
    st.html(h.div(".lab")[h.h1[title], h.p(".lead")[lead]])


def draw_course_length() -> None:
    lessons = load_lessons(current_visitor().language).values()
    hours, minutes = divmod(sum(lesson.minutes for lesson in lessons), 60)
    st.caption(t("class.course_length", count=len(lessons), hours=hours, minutes=minutes))


def draw_join() -> None:
    mine = current_visitor().browser.in_class
    if linked := st.query_params.get("join", "")[:MAX_TYPED]:
        mine.code = st.session_state["class-code"] = linked
    st.session_state.setdefault("class-code", mine.code)
    draw_heading(t("class.join_title"), t("class.join_lead"))
    with st.form("class-join"):
        code = st.text_input(t("class.code"), key="class-code", autocomplete="off")
        nickname = st.text_input(
            t("class.nickname"), key="class-nickname", max_chars=MAX_NICKNAME, autocomplete="off"
        )
        if st.form_submit_button(t("class.join"), key="class-join-button", type="primary"):
            with explained():
                change(join_class, code, nickname, address=address())
                st.rerun()


def draw_member(nickname: str) -> None:
    visitor = current_visitor()
    draw_heading(t("class.joined_title", nickname=nickname), t("class.joined_lead"))
    lessons = load_lessons(visitor.language)
    lesson = lessons.get(saved.progress().last_lesson or "") or next(iter(lessons.values()))
    with st.container(key="continue"):
        st.page_link(visitor.pages[lesson.slug], icon=":material/arrow_forward:", icon_position="right")
    draw_budgets()


def draw_budgets() -> None:
    endpoint = host().endpoint
    if not (host().model_slots and endpoint):
        st.caption(t("class.no_model"))
        return
    budgets = load_budgets(saved.database(), current_visitor().token)
    with st.container(key="box-class-budget", border=True, gap="xsmall"):
        st.html(h.div(".lab.box-title")[t("class.model", model=endpoint.model)])
        if budgets.learner:
            _draw_allowance("class.own_budget", budgets.learner)
        _draw_allowance("class.class_budget", budgets.whole_class)


def _draw_allowance(phrase: str, allowance: Allowance) -> None:
    text = t(phrase, left=allowance.left, limit=allowance.limit)
    if allowance.left < SMALLEST_CALL_TOKENS:
        text += f" ({t('class.too_few')})"
    st.progress(allowance.left / (allowance.limit or 1), text)


def draw_transfer() -> None:
    token = current_visitor().token
    with st.expander(t("class.transfer"), key="class-transfer"), explained():
        st.markdown(t("class.transfer_about"))
        if st.button(t("class.transfer_make"), key="class-transfer-make"):
            st.session_state["class-own-code"] = transfer.make_transfer_code(saved.database(), token)
        if code := st.session_state.get("class-own-code"):
            st.code(code, language=None)
        with st.form("class-transfer-form", border=False, clear_on_submit=True):
            typed = st.text_input(t("class.transfer_code"), key="class-transfer-code", autocomplete="off")
            submitted = st.form_submit_button(t("class.transfer_use"), key="class-transfer-use")
        can_undo = transfer.can_undo_transfer(saved.database(), token)
        if can_undo and st.button(t("class.transfer_undo"), key="class-transfer-undo", type="tertiary"):
            change(transfer.undo_transfer)
            _start_afresh("class.transfer_undone")
        if submitted:
            change(transfer.use_transfer_code, typed, address=address())
            _start_afresh("class.transferred")


def _start_afresh(notice: str) -> None:
    """Forget who this browser was, with its verdicts and hints."""
    for key in list(st.session_state):
        if str(key).startswith("exercise-") or key == "class-own-code":
            del st.session_state[key]
    current_visitor().browser.in_class.was_seated = False
    st.session_state["class-notice"] = notice
    st.rerun()
