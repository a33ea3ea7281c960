"""Every lesson's page: its blocks on the left, the panel on the right."""

import streamlit as st

from toolcall_lab.course.lessons import Block, Lesson, load_lessons
from toolcall_lab.course.takeaway import takeaway_script
from toolcall_lab.trace.events import Ended, Paused
from toolcall_lab.ui.pages.lesson.blocks import draw_block
from toolcall_lab.ui.pages.lesson.questions import chosen, draw_question
from toolcall_lab.ui.panel.frame import draw_panel, open_link, shown_runs
from toolcall_lab.ui.panel.rush import wait_out_a_rush
from toolcall_lab.ui.state import saved
from toolcall_lab.ui.state.seat import is_held
from toolcall_lab.ui.state.visitor import current_visitor, t
from toolcall_lab.ui.widgets.layout import beside_panel
from toolcall_lab.ui.widgets.markup import prose, tag

PRESENTED = {"predict", "check", "run", "call", "schema", "compare", "ask"}


def draw_lesson(lesson: Lesson) -> None:
    open_link()
    _note_finished_run()
    text, panel = beside_panel()
    with text:
        place = t(
            "lesson.place",
            number=lesson.number,
            total=len(load_lessons(lesson.language)),
            minutes=lesson.minutes,
        )
        st.html(tag("div", "lab", tag("div", "eyebrow", place), tag("h1", "", prose(lesson.title))))
    with panel:
        draw_panel()
    wait_out_a_rush()
    with text:
        saved.visit(lesson.slug)
        saved.draw_problem()
        if _draw_blocks(lesson) and not current_visitor().browser.presenting:
            _draw_takeaway(lesson)
        _draw_neighbours(lesson)


def _note_finished_run() -> None:
    shown = shown_runs()
    if shown and shown.runs and shown.runs[0].spec.scenario:
        last = shown.logs[0].last
        if isinstance(last, Ended) or (isinstance(last, Paused) and last.kind == "tool_approval"):
            saved.reach(shown.runs[0].spec.scenario)


def _draw_blocks(lesson: Lesson) -> bool:
    """What follows a predicted run would give it away, so it waits for the run. True if all was drawn."""
    browser, blocks, whole = current_visitor().browser, lesson.blocks, f"{lesson.slug}/whole"
    reached = _furthest_reached(lesson)
    skipped = browser.presenting or whole in saved.progress().milestones
    waiting = False
    for at, block in enumerate(blocks):
        if browser.presenting and block.kind not in PRESENTED:
            continue
        if block.kind in ("predict", "check"):
            waiting = block.kind == "predict" and (reached <= at or is_held(lesson.slug, block.names[0]))
            draw_question(lesson, lesson.questions[block.names[0]], block.kind, explain=not waiting)
            continue
        draw_block(lesson, block)
        if block.kind == "run" and waiting and not skipped:
            st.button(
                t("lesson.show_rest"),
                key="show-rest",
                type="tertiary",
                icon=":material/expand_more:",
                on_click=saved.reach,
                args=[whole],
            )
            return False
    return True


def _furthest_reached(lesson: Lesson) -> int:
    """The position of the last block that the learner has run, answered or written in."""

    def reached(block: Block) -> bool:
        if block.kind == "run":
            return not saved.progress().milestones.isdisjoint(block.names)
        if block.kind == "exercise":
            return lesson.slug in saved.progress().code
        return (
            block.kind in ("predict", "check")
            and chosen(lesson, lesson.questions[block.names[0]]) is not None
        )

    return max((at for at, block in enumerate(lesson.blocks) if reached(block)), default=-1)


def _draw_takeaway(lesson: Lesson) -> None:
    st.markdown(t("lesson.takeaway"), anchors=False)
    st.download_button(
        f"{lesson.slug}.py",
        lambda: takeaway_script(lesson.slug),
        f"{lesson.slug}.py",
        "text/x-python",
        key="takeaway",
        icon=":material/download:",
        on_click="ignore",
    )


def _draw_neighbours(lesson: Lesson) -> None:
    pages, slugs = current_visitor().pages, ["home", *load_lessons(lesson.language), "playground"]
    if lesson.slug in saved.completed():
        st.html(tag("div", "lab ending answered", tag("b", "", t("lesson.completed"))))
    with st.container(key="neighbours", horizontal=True, horizontal_alignment="distribute"):
        st.page_link(pages[slugs[lesson.number - 1]], icon=":material/arrow_back:")
        st.page_link(pages[slugs[lesson.number + 1]], icon=":material/arrow_forward:", icon_position="right")
