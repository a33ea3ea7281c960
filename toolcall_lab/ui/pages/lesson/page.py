"""Every lesson's page: its blocks on the left, the panel on the right."""

import re
from dataclasses import replace
from functools import partial

import htpy as h
import streamlit as st

from toolcall_lab.classroom.records import EXERCISE
from toolcall_lab.course.lessons import Block, Lesson, load_lessons
from toolcall_lab.course.takeaway import has_takeaway, takeaway_name, takeaway_script
from toolcall_lab.trace.events import Ended, Paused
from toolcall_lab.ui.markup import prose
from toolcall_lab.ui.pages.lesson.blocks import draw_block
from toolcall_lab.ui.pages.lesson.foot import draw_foot
from toolcall_lab.ui.pages.lesson.questions import chosen, draw_question, held_back
from toolcall_lab.ui.panel.frame import draw_panel
from toolcall_lab.ui.runs.start import open_link
from toolcall_lab.ui.state import saved
from toolcall_lab.ui.state.seat import is_held
from toolcall_lab.ui.state.shelf import KeptRun
from toolcall_lab.ui.state.visitor import current_visitor, t
from toolcall_lab.ui.widgets.layout import beside_panel

PRESENTED = {"run", "call", "schema", "code", "compare", "ask", "formats", "table"}
TABLE = re.compile(r"(?m)(?:^\|.*\n?)+")


def draw_lesson(lesson: Lesson) -> None:
    open_link()
    text, panel = beside_panel()
    with text:
        place = t(
            "lesson.place",
            number=lesson.number,
            total=len(load_lessons(lesson.language)),
            minutes=lesson.minutes,
        )
        st.html(h.div(".lab")[h.div(".eyebrow")[place], h.h1[prose(lesson.title)]])
    with panel:
        draw_panel(on_rest=partial(_note_finished_run, lesson))
    with text:
        saved.visit(lesson.slug)
        saved.draw_problem()
        if _draw_blocks(lesson) and not current_visitor().browser.presenting and has_takeaway(lesson.slug):
            _draw_takeaway(lesson)
        draw_foot(lesson)


def _note_finished_run(lesson: Lesson, shown: KeptRun) -> None:
    scenario, last = shown.scenario, shown.logs[0].last
    has_shown_all = isinstance(last, Ended) or (isinstance(last, Paused) and last.kind == "tool_approval")
    if not (scenario and has_shown_all) or scenario in current_visitor().browser.progress.milestones:
        return
    before = _furthest_reached(lesson)
    saved.reach(scenario)
    # The text is drawn again only if this run explains a prediction, or opens more of the lesson.
    passed = lesson.blocks[max(before, 0) : _furthest_reached(lesson)]
    if any(block.kind == "predict" for block in passed) and not current_visitor().drawing_page:
        st.rerun()


def _draw_blocks(lesson: Lesson) -> bool:
    """What follows a predicted run would give it away, so it waits for the run. True if all was drawn."""
    browser, blocks, whole = current_visitor().browser, lesson.blocks, f"{lesson.slug}/whole"
    reached, (linked_at, start) = _furthest_reached(lesson), _linked_section(lesson)
    skipped = browser.presenting or whole in saved.progress().milestones
    waiting, hidden = False, held_back(lesson)
    draw = partial(_present if browser.presenting else draw_block, lesson)
    for at, block in enumerate(blocks):
        if at in hidden:
            continue
        if at == linked_at or current_visitor().question == block.task == EXERCISE:
            if before := block.text[:start]:
                draw(Block("text", before))
            st.html(h.span(".lab-scroll-here", data_occasion=current_visitor().arrivals))
            block = replace(block, text=block.text[start:])
        if block.kind in ("predict", "check"):
            waiting = block.kind == "predict" and reached <= at
            draw_question(lesson, lesson.questions[block.names[0]], block.kind, explain=not waiting)
            continue
        draw(block)
        if block.kind == "run" and waiting and not (skipped or hidden):
            st.button(
                t("lesson.show_rest"),
                key="show-rest",
                type="tertiary",
                icon=":material/expand_more:",
                on_click=saved.reach,
                args=[whole],
            )
            return False
    if hidden:
        st.caption(t("class.held_back"))
    return not hidden


def _present(lesson: Lesson, block: Block) -> None:
    """The presenter says the rest."""
    if block.kind in PRESENTED:
        draw_block(lesson, block)
    elif block.kind == "text" and (tables := TABLE.findall(block.text)):
        st.markdown("\n".join(tables))


def _linked_section(lesson: Lesson) -> tuple[int, int]:
    number = current_visitor().section
    return lesson.sections[int(number) - 1] if number else (-1, 0)


def _furthest_reached(lesson: Lesson) -> int:
    """The position of the last block that the learner has run, answered, written in or been led to."""

    def reached(block: Block) -> bool:
        if block.kind == "run":
            return not saved.progress().milestones.isdisjoint(block.names)
        if block.task == EXERCISE:
            return lesson.slug in saved.progress().code or current_visitor().question == EXERCISE
        if block.kind not in ("predict", "check"):
            return False
        name = block.names[0]
        is_led_here = current_visitor().question == name or is_held(lesson.slug, name)
        return is_led_here or chosen(lesson, lesson.questions[name]) is not None

    return max(
        [_linked_section(lesson)[0], *(at for at, block in enumerate(lesson.blocks) if reached(block))]
    )


def _draw_takeaway(lesson: Lesson) -> None:
    st.markdown(t("lesson.takeaway"), anchors=False)
    st.download_button(
        takeaway_name(lesson.slug),
        lambda: takeaway_script(lesson.slug),
        takeaway_name(lesson.slug),
        "text/x-python",
        key="takeaway",
        icon=":material/download:",
        on_click="ignore",
    )
