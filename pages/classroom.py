import streamlit as st

from toolcall_lab.classroom.membership import class_exists, load_seat
from toolcall_lab.course.host import host
from toolcall_lab.ui import saved
from toolcall_lab.ui.class_page import instructor, learner
from toolcall_lab.ui.class_page.state import explained
from toolcall_lab.ui.visitor import t, visitor

if notice := st.session_state.pop("class-notice", None):
    st.toast(t(notice))

with explained():
    is_open = host().teaching_class and class_exists(saved.store())
    seat = load_seat(saved.store(), visitor().token) if is_open else None
    if seat and seat.is_instructor:
        instructor.draw_instructor(seat)
    else:
        with st.container(width=680):
            if not is_open:
                learner.draw_heading(t("class.none_title"), t("class.none_lead"))
                st.code("toolcall-lab serve --class", language=None)
                st.markdown(t("class.none_about"))
            elif seat and seat.nickname:
                learner.draw_member(seat.nickname)
            else:
                learner.draw_join()
            learner.draw_transfer()
            if is_open:
                instructor.draw_sign_in()
