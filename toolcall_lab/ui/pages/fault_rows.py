"""A drill's rows. The one on show says why, and links to where its fault is taught."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

import htpy as h
import streamlit as st

from toolcall_lab.course.lessons import load_lessons
from toolcall_lab.ui.panel.cards import chip
from toolcall_lab.ui.state.visitor import current_visitor, t

if TYPE_CHECKING:
    from toolcall_lab.drill.report import Row

MOODS = {"passed": "good", "failed": "bad", "not_observed": ""}


def draw_fault_rows(
    rows: "list[Row]", on_show: "Row | None", choose: "Callable[[Row], None]", printed: Mapping[str, str]
) -> None:
    with st.container(key="faults", gap="xxsmall"):
        for row in rows:
            _draw_row(row, choose, printed.get(row.fault, ""), is_on_show=row is on_show)


def _draw_row(row: "Row", choose: "Callable[[Row], None]", printed: str, *, is_on_show: bool) -> None:
    visitor, mark = current_visitor(), row.verdict.mark
    with st.container(
        key=f"box-fault-{row.fault}",
        border=is_on_show,
        horizontal=True,
        gap="xsmall",
        vertical_alignment="center",
    ):
        st.button(
            row.fault,
            key=f"fault-{row.fault}",
            size="small",
            disabled=not row.events,
            on_click=choose,
            args=[row],
        )
        earlier = chip(t("drill.earlier")) if row.is_earlier else None
        st.html(h.div(".lab")[chip(t(f"drill.{mark}"), MOODS[mark]), " ", earlier], width="content")
        if is_on_show or not row.events:
            fix = h.p(".note")[row.fix(visitor.language)] if mark != "passed" else None
            output = h.div(".detail")[printed] if printed and mark != "passed" else None
            st.html(h.div(".lab.whole-row")[h.p[row.verdict.reason(visitor.language)], output, fix])
        if is_on_show and row.lesson in load_lessons(visitor.language):
            st.page_link(
                visitor.pages[row.lesson],
                icon=":material/arrow_forward:",
                query_params={"lang": visitor.language, "section": str(row.section)},
            )
