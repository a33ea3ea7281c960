"""The class page for the instructor. Every read and action here is checked against the token by the store."""

from collections.abc import Mapping
from functools import cache, partial

import htpy as h
import segno
import streamlit as st

from toolcall_lab.classroom import instructor
from toolcall_lab.classroom.export import export_csv
from toolcall_lab.classroom.records import Member, Seat
from toolcall_lab.course.lessons import Lesson, load_lessons, syllabus
from toolcall_lab.host import host
from toolcall_lab.ui.pages.classroom.learner import draw_budgets, draw_course_length
from toolcall_lab.ui.pages.classroom.poll import draw_poll
from toolcall_lab.ui.state import saved
from toolcall_lab.ui.state.seat import act, address, change, explained
from toolcall_lab.ui.state.visitor import current_visitor, t
from toolcall_lab.ui.widgets.kept_fields import one_of

VIEWS = ["link", "roster", "predictions", "manage"]


def draw_sign_in() -> None:
    with (
        st.expander(t("class.sign_in_title"), key="class-sign-in"),
        st.form("class-sign-in-form", border=False, clear_on_submit=True),
    ):
        passcode = st.text_input(
            t("class.passcode"), key="class-passcode", type="password", autocomplete="off"
        )
        st.caption(t("class.passcode_where"))
        if st.form_submit_button(t("class.sign_in"), key="class-sign-in-button"):
            with explained():
                change(instructor.sign_in, passcode, address=address())
                st.rerun()


def draw_instructor(seat: Seat) -> None:
    visitor = current_visitor()
    members, lessons = (
        instructor.roster(saved.database(), visitor.token, syllabus()),
        load_lessons(visitor.language),
    )
    labels = {view: t(f"class.view_{view}") for view in VIEWS}
    view = one_of(t("app.classroom"), labels, key="class-view")
    if view == "link":
        _draw_link(len(members))
    elif view == "roster":
        st.html(_roster(members, lessons))
    elif view == "predictions":
        _draw_predictions(lessons)
    else:
        with st.container(key="class-narrow"):
            _draw_management(seat, members)


def _draw_link(members: int) -> None:
    codes = instructor.class_codes(saved.database(), current_visitor().token)
    link = host().join_link(codes.link_code)
    words = h.div[
        h.h1[t("class.scan")],
        h.div(".eyebrow")[t("class.or_open")],
        h.a(".join-address", href=link)[link.partition("?")[0].removeprefix("http://")],
        h.div(".eyebrow")[t("class.code")],
        h.div(".join-code")[codes.code],
        h.p(".lead.joined")[t("class.members", count=members)],
    ]
    st.html(h.div(".lab.join-poster")[h.img(src=_qr_code(link), alt=t("class.qr_code")), words])
    with st.container(horizontal=True, vertical_alignment="center"):
        st.popover(t("class.link_to_send"), key="class-copy-link", size="small").code(link, None)
        draw_course_length()


@cache
def _qr_code(link: str) -> str:
    return segno.make_qr(link, error="m").png_data_uri(scale=16)


def _roster(members: list[Member], lessons: Mapping[str, Lesson]) -> h.Renderable:
    def row(title: str, names: list[h.Renderable]) -> h.Renderable:
        return h.tr[h.th[title], h.td(".count")[len(names)], h.td[names]]

    def name(member: Member, *more: h.Node, kind: str = "") -> h.Renderable:
        return h.span(class_=f"chip {kind}")[h.bdi[member.nickname], *more]

    stuck, places = [], []
    titles = {slug: f"{lesson.number}. {lesson.title}" for slug, lesson in lessons.items()}
    gone = {slug for member in members for slug in (member.lesson, *member.stuck) if slug} - titles.keys()
    for slug, title in (titles | {slug: slug for slug in sorted(gone)}).items():
        if struggling := [member for member in members if slug in member.stuck]:
            tries = [name(m, " · ", t("class.tries", count=m.stuck[slug]), kind="bad") for m in struggling]
            stuck.append(row(title, tries))
        if here := [member for member in members if member.lesson == slug]:
            chips = [name(m, " ✓" * (slug in m.passed), kind="good" * (slug in m.completed)) for m in here]
            places.append(row(title, chips))
    if elsewhere := [name(member) for member in members if not member.lesson]:
        places.append(row(t("class.not_started"), elsewhere))
    return h.div(".lab.roster")[
        h.h1(".small")[t("class.members", count=len(members))],
        h.h2[t("class.stuck")],
        h.p(".note")[
            t("class.stuck_rule" if stuck else "class.nobody_stuck", count=instructor.STUCK_AFTER_FAILURES)
        ],
        h.table(".stuck")[stuck],
        h.h2[t("class.by_lesson")],
        h.p(".note")[t("class.green_is_done")],
        h.table(".places")[places],
    ]


def _draw_predictions(lessons: Mapping[str, Lesson]) -> None:
    titles = {
        slug: f"{lesson.number}. {lesson.title}" for slug, lesson in lessons.items() if lesson.questions
    }
    with st.container(key="class-narrow"):
        slug = st.selectbox(t("class.lesson"), titles, format_func=titles.__getitem__, key="class-lesson")
        for number, question in enumerate(lessons[slug].questions.values(), start=1):
            draw_poll(lessons[slug], question, t("class.question", number=number))


def _answer_key() -> dict[str, list[str]]:
    return {
        f"{slug}/{name}": [choice.id for choice in question.choices if choice.right]
        for slug, lesson in load_lessons("en").items()
        for name, question in lesson.questions.items()
    }


def _draw_management(seat: Seat, members: list[Member]) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        st.download_button(
            t("class.export"),
            partial(export_csv, saved.database(), current_visitor().token, syllabus(), _answer_key()),
            "class-progress.csv",
            "text/csv",
            key="class-export",
            type="primary",
            icon=":material/download:",
            on_click="ignore",
        )
        if seat.invitation:
            st.button(
                t("class.withdraw"), key="class-withdraw", on_click=act, args=[instructor.withdraw_invitation]
            )
        if seat.polls:
            label = t("class.clear_all", held=len(seat.held), revealed=len(seat.polls) - len(seat.held))
            st.button(label, key="class-clear-polls", on_click=act, args=[instructor.clear_polls])
        st.button(t("class.sign_out"), key="class-sign-out", on_click=act, args=[instructor.sign_out])
    draw_budgets()
    names = {member.id: member.nickname for member in members}
    with st.container(key="box-class-remove", border=True, gap="xsmall"):
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="bottom"):
            member = st.selectbox(
                t("class.remove_title"),
                names,
                index=None,
                format_func=lambda member: names.get(member, ""),
                key="class-member",
                placeholder=t("class.nickname"),
            )
            st.button(
                t("class.remove"),
                key="class-remove",
                disabled=member is None,
                on_click=act,
                args=[instructor.remove_member, member],
            )
        st.caption(t("class.remove_about"))
    with st.expander(t("class.delete_title"), key="class-delete-menu"):
        st.warning(t("class.delete_warning", count=len(members)))
        st.button(t("class.delete"), key="class-delete", on_click=act, args=[instructor.delete_class])
