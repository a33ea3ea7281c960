"""axe-core over the markup that this project writes, and a lesson by keyboard alone."""

import os

import pytest
from playwright.sync_api import expect

from tests.support.browser import settle, visit, widget
from toolcall_lab.course.lessons import load_lessons
from toolcall_lab.exercises.loading import load_exercise

pytestmark = pytest.mark.slow
PAGES = [
    "/",
    "/?scenario=order-and-date",
    "/?scenario=order-and-date&step=2&view=graph",
    "/?scenario=cut-off-call&view=wire",
    "/?scenario=duplicate-write",
    "/debugging?scenario=complaint-one&view=diagnose",
    "/define-a-tool?scenario=precise-description",
    "/compare?scenario=unknown-tool&bare=1",
    "/compare?scenario=unknown-tool&bare=1&view=figures",
    "/compare?view=matrix",
    "/playground",
    "/evaluate",
    "/glossary",
    "/model",
    "/class",
]
AUDIT = """async () => (await axe.run({include: [".lab", ".cm-editor", ".stCode code"]})).violations.map(
    found => `${found.id}: ${found.nodes[0].html.slice(0, 200)}`)"""


@pytest.mark.skipif(not os.environ.get("TEST_AXE"), reason="TEST_AXE does not name axe.min.js")
@pytest.mark.parametrize(("dark", "locale"), [(False, "en-US"), (True, "ko-KR")])
def test_axe_finds_nothing(app, open_page, dark, locale):
    page, found = open_page(dark=dark, locale=locale), {}
    page.add_init_script(path=os.environ["TEST_AXE"])
    for path in PAGES:
        visit(page, app + path)
        for violation in page.evaluate(AUDIT):
            found.setdefault(violation, path)
    assert found == {}


def test_a_lesson_can_be_finished_by_keyboard_alone(app, page):
    def tab_to(target):
        expect(target).to_be_visible()
        for _ in range(150):
            if target.evaluate("element => element === document.activeElement"):
                return
            page.keyboard.press("Tab")
        pytest.fail("Tab never got there.")

    def use(key):
        tab_to(widget(page, key).locator("button:visible").first)
        page.keyboard.press("Enter")
        settle(page)

    lesson = load_lessons("en")["memory"]
    visit(page, f"{app}/memory")
    for block in lesson.blocks:
        if block.kind in ("predict", "check"):
            use(f"choice-{block.names[0]}-{lesson.questions[block.names[0]].choices[0].id}")
        elif block.kind == "run":
            use("-".join(["run", block.names[0], *block.options.values()]))
        elif block.kind == "exercise":
            tab_to(widget(page, "box-exercise").get_by_role("textbox"))
            for key in ("ControlOrMeta+a", "Delete"):
                page.keyboard.press(key)
            page.keyboard.insert_text(load_exercise("memory").solution)
            page.keyboard.press("Control+Enter")
            expect(page.get_by_test_id("stAlertContentSuccess")).to_be_visible()
            page.keyboard.press("Escape")
    expect(page.locator(".ending.answered", has_text="complete")).to_be_visible()
