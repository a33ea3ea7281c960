from streamlit.testing.v1 import AppTest


def row_of_choices():
    import streamlit as st

    from toolcall_lab.ui.widgets.kept_fields import one_of

    heard = st.session_state.setdefault("heard", [])
    labels = {"a": "A", "b": "B"}
    st.text(one_of("Pick", labels, key="pick", on_change=lambda: heard.append(st.session_state["pick"])))


def test_a_row_that_reports_no_choice_is_not_heard_and_still_has_one():
    app = AppTest.from_function(row_of_choices, default_timeout=60).run()
    app.segmented_control("pick").set_value("b").run()
    app.segmented_control("pick").set_value(None).run()
    assert app.session_state["heard"] == ["b"]
    assert app.text[0].value in ("a", "b")
