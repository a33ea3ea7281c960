"""Plain Streamlit pages to measure against. The page's `?kind=` picks one."""

import time

import streamlit as st

FLOOR_ROWS = 12  # Five elements each.


def empty() -> None:
    st.title("Empty")


def button() -> None:
    st.button("Run")


def floor() -> None:
    for row in range(FLOOR_ROWS):
        st.subheader(f"Section {row}")
        st.markdown("A paragraph with **bold** text and `code`, about as long as one in a lesson.")
        st.code("def add(a: int, b: int) -> int:\n    return a + b")
        st.caption("A caption")
        st.button("Run", key=f"run-{row}")


def ticker() -> None:
    place = st.empty()
    for _ in range(int(st.query_params["events"])):
        place.text(f"t{time.time() * 1000:.0f} ")
        time.sleep(1 / int(st.query_params["rate"]))
    st.text("Ended")


{"empty": empty, "button": button, "floor": floor, "ticker": ticker}[st.query_params.get("kind", "empty")]()
