import streamlit as st

from toolcall_lab.classroom.membership import class_exists, load_seat
from toolcall_lab.host import host
from toolcall_lab.ui.pages.classroom import instructor, learner
from toolcall_lab.ui.state import saved
from toolcall_lab.ui.state.seat import explained
from toolcall_lab.ui.state.visitor import current_visitor, t

if notice := st.session_state.pop("class-notice", None):
    st.toast(t(notice))

with explained():
    is_open = host().teaching_class and class_exists(saved.database())
    seat = load_seat(saved.database(), current_visitor().token) if is_open else None
    if seat and seat.is_instructor:
        instructor.draw_instructor(seat)
    else:
        with st.container(key="class-narrow"):
            if not is_open:
                learner.draw_heading(t("class.none_title"), t("class.none_lead"))
                st.code("toolcall-lab serve --class", language=None)
                st.markdown(t("class.none_about"))
                learner.draw_course_length()
            elif seat and seat.nickname:
                learner.draw_member(seat.nickname)
            else:
                learner.draw_join()
            learner.draw_transfer()
            if is_open:
                instructor.draw_sign_in()
