import streamlit as st

from toolcall_lab.course.glossary import load_glossary
from toolcall_lab.ui.markup import prose, tag
from toolcall_lab.ui.visitor import t, visitor

this = visitor()
st.html(tag("div", "lab", tag("h1", "", t("app.glossary"))))
with st.container(key="text", horizontal=True, gap="xsmall"):
    for number, entry in enumerate(load_glossary(this.language)):
        with st.container(key=f"box-term-{number}", border=True, width=396, height="stretch", gap="xxsmall"):
            st.html(tag("dl", "lab", tag("dt", "ask", prose(entry.term)), tag("dd", "", prose(entry.means))))
            st.page_link(this.pages[entry.lesson], icon=":material/arrow_forward:")
