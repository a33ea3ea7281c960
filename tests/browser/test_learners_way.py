"""What leads a learner through a lesson, on an instructor's short one."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import choose, press, running_app, settle, visit, widget
from tests.support.courses import write_course

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def app(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("way")
    with (write_course(home / "course", "stock") / "en.md").open("a") as text:
        text.write("More to read.\n\n" * 40 + "::: ask count_stock\n")
    with running_app(home, "--course", home / "course") as process:
        yield process.url


def test_the_foot_leads_to_what_is_missing_and_a_pass_lasts(app, page, open_page):
    visit(page, f"{app}/stock")
    missing, box = widget(page, "missing").get_by_role("button"), widget(page, "box-exercise")
    expect(missing).to_have_text(["Prediction 1", "Exercise"])
    missing.last.click()
    expect(box).to_be_in_viewport()
    settle(page)
    box.get_by_role("textbox").fill("def double(n): return n + n")
    page.keyboard.press("Control+Enter")
    expect(missing).to_have_text(["Prediction 1"])
    settle(page)
    missing.click()
    expect(widget(page, "question-who")).to_be_in_viewport()
    settle(page)
    press(page, "choice-who-code")
    expect(page.get_by_text("Lesson completed")).to_be_visible()
    expect(missing).to_have_count(0)

    second = open_page()
    second.context.add_cookies(page.context.cookies())
    for each in (page, second):
        visit(each, f"{app}/stock")
        expect(widget(each, "box-exercise")).to_contain_text(re.compile("Correct.*One way to solve it", re.S))
    box.get_by_role("textbox").fill("def double(n): return 0")
    page.keyboard.press("Control+Enter")
    expect(box).to_contain_text("Not yet")
    visit(second, f"{app}/stock")
    expect(widget(second, "box-exercise")).to_contain_text(re.compile("passed this.*Not yet.*One way", re.S))


def test_a_question_box_offers_the_lessons_tool(app, page):
    visit(page, f"{app}/stock?question=_exercise")
    widget(page, "own-question").get_by_role("textbox").fill("How many desks?")
    page.keyboard.press("Enter")
    expect(widget(page, "pause-manual")).to_contain_text("count_stock")


def test_run_and_step_keep_a_links_format(app, page):
    visit(page, f"{app}/stock?scenario=stock-run&format=anthropic")
    for button in ("run", "step", "run"):
        before = re.search(r"run=\w+", page.url)[0]
        press(page, f"{button}-stock-run")
        expect(page).to_have_url(re.compile(f"format=anthropic&(?!{before})run="))
        settle(page)


def test_a_waiting_decision_is_in_sight_in_every_view(app, page):
    visit(page, f"{app}/approval?scenario=book-a-room")
    for view in ("Wire", "Time", "Diagnose", "Graph"):
        choose(page, "view-choice", view)
        expect(page).to_have_url(re.compile(f"view={view.lower()}"))
        settle(page)
        expect(widget(page, "panel").get_by_role("button", name="Approve")).to_be_in_viewport(ratio=0.9)
    expect(page.locator(".graph .waiting")).to_be_in_viewport(ratio=0.9)


def test_a_phones_menu_closes_after_a_choice(app, open_page):
    visit(page := open_page(width=390, height=780), app)
    for title in ("2. Define a tool", "2. Define a tool", "1. Why tools"):
        page.get_by_test_id("stExpandSidebarButton").click()
        page.get_by_test_id("stSidebar").get_by_role("link", name=title).click()
        expect(page.locator("h1")).to_have_text(title[3:])
        expect(page.get_by_test_id("stSidebar")).not_to_be_in_viewport()
        settle(page)
    page.go_back()
    expect(page.locator("h1")).to_have_text("Define a tool")


def test_a_linked_question_stays_in_view_while_the_page_grows_until_the_learner_scrolls(app, page):
    grow = """async (side) => {
      const text = document.querySelector(".st-key-text");
      text.closest(".stMain").style.overflowAnchor = "none";  // As in Safari.
      text.style[side] = "3000px";
      for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    }"""
    visit(page, f"{app}/stock?question=who")
    question = widget(page, "question-who")
    page.evaluate(grow, "paddingTop")
    expect(question).to_be_in_viewport()
    question.hover()
    page.mouse.wheel(0, -2000)
    expect(question).not_to_be_in_viewport()
    page.evaluate(grow, "paddingBottom")
    expect(question).not_to_be_in_viewport()


def test_a_slides_link_opens_at_its_section(app, page):
    visit(page, f"{app}/limits?section=5&present=1")
    expect(widget(page, "box-run-cut-off-answer")).to_be_in_viewport()
    expect(page.locator("h1")).not_to_be_in_viewport()
