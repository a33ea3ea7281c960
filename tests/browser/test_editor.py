"""The code editor, on a page that holds one exercise."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import free_port, running_app
from toolcall_lab.exercises.loading import load_exercise

pytestmark = pytest.mark.slow
EXERCISE = load_exercise("limits")


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    port, script = free_port(), Path(__file__).with_name("exercise_page.py")
    options = [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    command = [sys.executable, "-m", "streamlit", "run", script, *options, "--browser.gatherUsageStats=false"]
    with running_app(tmp_path_factory.mktemp("editor"), port=port, command=command) as app:
        yield app.url


@pytest.fixture
def page(page, address):
    page.goto(address)
    expect(editor(page)).to_contain_text("def ending")
    return page


def editor(page):
    return page.get_by_role("textbox", name="Your Python code")


def record(page):
    return page.locator(".st-key-record")


def write(page, code):
    editor(page).press("ControlOrMeta+a")
    page.keyboard.insert_text(code)


def test_the_last_keystroke_is_graded_and_python_indents_itself(page):
    write(page, "def ending(messages, max_replies):")
    page.keyboard.type("\nreturn 'cr'")
    page.keyboard.press("Control+Enter")
    verdict = page.locator(".st-key-exercise-limits-feedback")
    expect(verdict).to_contain_text(f"Case 1 of {len(EXERCISE.cases)} fails")
    expect(verdict).to_contain_text("'cr'")
    expect(editor(page)).to_be_focused()
    expect(page.get_by_text("One way to solve it")).to_have_count(0)

    write(page, EXERCISE.solution)
    page.get_by_role("button", name="Check", exact=True).click()
    expect(verdict).to_contain_text(f"All {len(EXERCISE.cases)} cases pass")
    expect(page.get_by_text("One way to solve it")).to_be_visible()
    page.get_by_role("button", name="Hint").click()
    expect(page.get_by_text("Hint 1.")).to_be_visible()
    expect(record(page)).to_contain_text("[False, True] ")


def test_a_draft_is_saved_after_a_pause_and_survives_reruns(page):
    write(page, "# first")
    expect(record(page)).to_have_text("[] # first")
    page.keyboard.type(" and second")
    page.get_by_text("Hide", exact=True).click()
    expect(editor(page)).to_have_count(0)
    page.get_by_text("Hide", exact=True).click()
    expect(editor(page)).to_have_text("# first and second")
    expect(record(page)).to_have_text("[] # first and second")


def test_start_over_can_be_undone_and_a_reset_clears_the_draft(page):
    write(page, "# mine")
    page.get_by_role("button", name="Start over").click()
    expect(editor(page)).to_contain_text("def ending")
    expect(record(page)).to_contain_text("def ending")
    editor(page).press("ControlOrMeta+z")
    expect(record(page)).to_have_text("[] # mine")
    page.get_by_role("button", name="Hint").click()
    expect(page.get_by_text("Hint 1.")).to_be_visible()
    page.get_by_role("button", name="Reset progress").click()
    expect(editor(page)).to_contain_text("def ending")
    expect(record(page)).to_have_text("[] None")


def test_hints_come_one_at_a_time_and_then_the_solution(page):
    for number in (1, 2, 3):
        expect(page.get_by_text("One way to solve it")).to_have_count(0)
        page.get_by_role("button", name=f"Hint ({number}/3)").click()
        expect(page.locator(".st-key-exercise-limits-feedback p")).to_have_count(number)
    expect(page.get_by_text("One way to solve it")).to_be_visible()


def test_learners_text_stays_text_and_unsupported_code_is_not_counted(page):
    write(page, "raise ValueError('![x](/x.png) __init__')")
    page.keyboard.press("Control+Enter")
    verdict = page.locator(".st-key-exercise-limits-feedback")
    expect(verdict).to_contain_text("![x](/x.png) __init__")
    write(page, "import pandas; pandas.DataFrame()")
    page.keyboard.press("Control+Enter")
    expect(verdict).to_contain_text("Not graded")
    expect(record(page)).to_have_text("[False] import pandas; pandas.DataFrame()")


def test_the_keyboard_can_leave_and_a_huge_paste_is_refused(page):
    write(page, "x" * 20_000)
    expect(page.get_by_text("The editor holds up to 10,000 characters")).to_be_visible()
    expect(editor(page)).to_contain_text("def ending")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Check", exact=True)).to_be_focused()
