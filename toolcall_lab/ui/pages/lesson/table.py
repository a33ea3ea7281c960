"""A table of figures from real runs, under any numbers that the learner types."""

import htpy as h
import streamlit as st

from toolcall_lab.course.lessons import Lesson

MAX_TYPED = 1e9


def draw_table(lesson: Lesson, name: str) -> None:
    from toolcall_lab.course.tables import table_rows

    table, typed = lesson.tables[name], {}
    with st.container(key=f"table-{name}", horizontal=True, gap="xsmall"):
        for key, field in table.inputs.items():
            typed[key] = st.number_input(
                field.label, 0.0, MAX_TYPED, field.value, format="%g", key=f"typed-{name}-{key}"
            )
        head = h.tr[(h.th(scope="col")[title] for title in table.columns)]
        rows = (h.tr[map(_cell, row)] for row in table_rows(lesson.slug, name, lesson.language, **typed))
        st.html(h.div(".lab.whole-row")[h.table(".figures")[head, rows], h.p(".note")[table.note]])


def _cell(value: object) -> h.Renderable:
    if isinstance(value, int | float):
        return h.td[f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"]
    return h.td[[h.code(".fragment")[each] for each in value] if isinstance(value, list) else str(value)]
