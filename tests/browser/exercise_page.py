"""A page that holds one exercise, for test_editor.py."""

import streamlit as st
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles


def main():
    from toolcall_lab.exercises.loading import load_exercise
    from toolcall_lab.ui.pages.lesson.exercise import draw_exercise

    st.set_page_config(layout="wide")
    record = st.session_state.setdefault("record", {"verdicts": []})
    st.button("Reset progress", on_click=lambda: record.pop("code", None))
    if not st.checkbox("Hide"):
        with st.container(width=520):
            draw_exercise(
                load_exercise(st.query_params.get("lesson", "limits")),
                st.query_params.get("lang", "en"),
                lambda: record.get("code"),
                lambda code, replacing: record.update(code=code),
                record["verdicts"].append,
            )
    with st.container(key="record"):
        st.text(f"{record['verdicts']} {record.get('code')}")


app = st.App(main, routes=[Mount("/lab-static", StaticFiles(packages=[("toolcall_lab.ui", "static")]))])
