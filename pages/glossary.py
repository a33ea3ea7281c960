import htpy as h
import streamlit as st

from toolcall_lab.course.glossary import load_glossary
from toolcall_lab.ui.markup import prose
from toolcall_lab.ui.state.visitor import current_visitor, t

visitor = current_visitor()
st.html(h.div(".lab")[h.h1[t("app.glossary")]])
with st.container(key="text", horizontal=True, gap="xsmall"):
    for number, entry in enumerate(load_glossary(visitor.language)):
        with st.container(key=f"box-term-{number}", border=True, width=396, height="stretch", gap="xxsmall"):
            st.html(h.dl(".lab")[h.dt(".ask")[prose(entry.term)], h.dd[prose(entry.means)]])
            st.page_link(visitor.pages[entry.lesson], icon=":material/arrow_forward:")
