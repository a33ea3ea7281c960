"""The final project: the editor, and a row for each fault of the drill."""

import threading
import time
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

import htpy as h
import streamlit as st

from toolcall_lab.course.lessons import Lesson
from toolcall_lab.course.project import whole_loop
from toolcall_lab.drill.faults import CONTROL
from toolcall_lab.ui.pages.fault_rows import draw_fault_rows
from toolcall_lab.ui.pages.lesson.exercise import BANNERS
from toolcall_lab.ui.runs import find, start
from toolcall_lab.ui.state import saved
from toolcall_lab.ui.state.seat import own_share_of_the_sandbox
from toolcall_lab.ui.state.visitor import current_visitor, t
from toolcall_lab.ui.widgets.editor.widget import Edit, draw_editor, replace_code, take_edit

if TYPE_CHECKING:
    from toolcall_lab.drill.report import Row
    from toolcall_lab.drill.sandboxed import Drilled

EDITOR = "project-editor"
PRESSED = f"{EDITOR}.pressed"  # Code that waits to be drilled.
DRILLED_AT = f"{EDITOR}.drilled-at"  # `page.js` scrolls to the verdict once for each.


@dataclass
class _Latest:
    """The browser's, so it outlasts a reload. After a restart, the saved draft is drilled again."""

    code: str | None = None
    language: str = ""
    drilled: "Drilled | None" = None
    turn: threading.Lock = field(default_factory=threading.Lock)  # One learner gets one worker.


def draw_project(lesson: Lesson) -> None:
    slug, latest = lesson.slug, current_visitor().browser.part(_Latest)
    first_attempt, has_drilled = whole_loop(slug), f"{slug}/drilled"
    _load_the_drill()

    def take(edit: Edit) -> None:
        saved.draft(slug, edit.code, edit.replacing)
        if edit.pressed:
            st.session_state[PRESSED] = edit.code

    take_edit(EDITOR, take)
    draft = saved.progress().code.get(slug, first_attempt)
    label, action = t("exercise.editor_label"), t("drill.press")
    draw_editor(draft, key=EDITOR, label=label, action=action, language=lesson.language)
    with st.container(key="project-verdict"):
        st.html(h.span(".lab-reveal", data_occasion=st.session_state.get(DRILLED_AT)))
        if (pressed := st.session_state.get(PRESSED)) is not None:
            drilled = _drill(latest, pressed)
            saved.reach(has_drilled)
            if drilled.judged:
                saved.attempt(slug, drilled.passed)
            st.session_state.pop(PRESSED, None)
            st.session_state[DRILLED_AT] = time.time_ns()
            if drilled.report:
                _open(_first_to_mend(drilled.report.rows) or drilled.report.rows[0])
            elif drilled.events:
                start.open_trace(drilled.events, origin=drilled, title=CONTROL)
            elif (kept := find.kept_run()) and kept.title:
                find.show(None)  # It is a trace of other code.
            st.rerun()  # The panel and the menu were drawn before the drill.
        if has_drilled in saved.progress().milestones:
            drilled = latest.drilled or _drill(latest, draft)
            if drilled.passed and draft == latest.code and slug not in saved.progress().passed:
                saved.attempt(slug, True)
            elif not drilled.passed and slug in saved.progress().passed:
                st.caption(t("lesson.passed_earlier"))
            _draw_verdict(drilled, is_stale=draft != latest.code)
    st.button(
        t("exercise.start_over"),
        key="project-start-over",
        help=t("exercise.start_over_help"),
        on_click=replace_code,
        args=[EDITOR, first_attempt],
    )


@cache
def _load_the_drill() -> None:
    """While the learner reads, so that neither the page nor the first press waits for the imports."""
    threading.Thread(target=import_module, args=["toolcall_lab.drill.sandboxed"], daemon=True).start()


def _drill(latest: _Latest, code: str) -> "Drilled":
    """Reruns overlap when the learner types or presses again, and the later one finds the work done."""
    language = current_visitor().language
    with st.spinner(t("drill.drilling")), latest.turn, own_share_of_the_sandbox():
        drilled = latest.drilled
        if not (drilled and drilled.judged and (latest.code, latest.language) == (code, language)):
            from toolcall_lab.drill.sandboxed import drill_loop

            drilled = drill_loop(code, language)
            latest.code, latest.language, latest.drilled = code, language, drilled
    return drilled


def _draw_verdict(drilled: "Drilled", *, is_stale: bool) -> None:
    language, report = current_visitor().language, drilled.report
    if problem := drilled.problem:
        BANNERS[problem.kind](
            t("drill.not_drilled") if drilled.judged else t(f"exercise.verdict_{problem.kind}")
        )
        st.code(drilled.last_printed + problem.message(language), None, wrap_lines=True)
        if (kept := find.kept_run()) and kept.origin is drilled:
            st.caption(t("drill.see_the_run"))
    elif report and drilled.passed:
        st.success(t("drill.all_passed", total=len(report.rows)))
    elif report:
        st.warning(t("drill.some_passed", passed=report.count("passed"), total=len(report.rows)))
    if is_stale:
        st.caption(t("drill.edited_since"))
    if report:
        kept = find.kept_run()
        on_show = next((row for row in report.rows if kept and kept.origin is row), None)
        draw_fault_rows(report.rows, on_show or _first_to_mend(report.rows), _open, drilled.printed)
        st.caption(t("drill.left_to_the_client"))


def _first_to_mend(rows: "list[Row]") -> "Row | None":
    return next((row for row in rows if row.verdict.mark != "passed"), None)


def _open(row: "Row") -> None:
    start.open_trace(row.events, origin=row, title=row.fault)
