"""Progress across reloads, restarts, browsers and a locked database."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browser import free_port, press, running_app, settle, visit, widget
from tests.support.runs import eventually
from toolcall_lab.course.lessons import load_lessons
from toolcall_lab.exercises.loading import load_exercise

pytestmark = pytest.mark.slow
CONFLICT = "A newer draft was saved"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("progress")


@pytest.fixture(scope="module")
def app(browser, home):
    with running_app(home) as process:
        yield process.url


def stored(home, query):
    with closing(sqlite3.connect(home / "progress.db")) as db:
        return [row[0] for row in db.execute(query)]


def open_whole(page, url):
    visit(page, url)
    if widget(page, "show-rest").count():
        press(page, "show-rest")
    expect(widget(page, "neighbours")).to_be_visible()
    expect(widget(page, "takeaway")).to_be_visible()
    settle(page)


def second_browser(open_page, first):
    second = open_page()
    second.context.add_cookies(first.context.cookies())
    return second


def editor(page):
    return page.get_by_role("textbox", name="Your Python code")


def write(page, code):
    editor(page).press("ControlOrMeta+a")
    page.keyboard.insert_text(code)


def until_saved(page, home, code):
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    eventually(lambda: code in stored(home, "SELECT code FROM lesson_work"))
    settle(page)


def test_an_answer_given_while_the_database_is_locked_is_saved_later(app, home, page):
    visit(page, f"{app}/why-tools")
    with closing(sqlite3.connect(home / "progress.db", isolation_level=None)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        press(page, "choice-no-tool-nothing")
        expect(page.get_by_text("Your work is kept in memory")).to_be_visible()
        visit(page, f"{app}/why-tools")
        expect(page.get_by_text("Your work is kept in memory")).to_be_visible()
        expect(page.locator(".choice.mine")).to_be_visible()
        page.goto("about:blank")
    eventually(lambda: stored(home, "SELECT choice FROM answers WHERE question = 'no-tool'") == ["nothing"])
    visit(page, f"{app}/why-tools")
    expect(page.get_by_text("Your work is kept in memory")).to_have_count(0)


def test_questions_from_two_browsers_and_the_exercise_complete_the_lesson(app, open_page):
    open_whole(first := open_page(), f"{app}/memory")
    open_whole(second := second_browser(open_page, first), f"{app}/memory")
    for number, question in enumerate(load_lessons("en")["memory"].questions.values()):
        page = (first, second)[number % 2]
        press(page, f"choice-{question.id}-{question.choices[0].id}")
        expect(widget(page, f"question-{question.id}").locator(".mine")).to_be_visible()
    expect(page.locator(".ending.answered")).to_have_count(0)
    write(page, load_exercise("memory").solution)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".ending.answered")).to_be_visible()


def test_a_draft_typed_just_before_a_reload_is_kept(app, home, page):
    open_whole(page, f"{app}/limits")
    for code in ("# at once", "# and again"):
        write(page, code)
        page.reload()
        expect(editor(page)).to_have_text(code)
        eventually(lambda code=code: code in stored(home, "SELECT code FROM lesson_work"))


def test_a_page_left_open_never_overwrites_a_newer_draft_unasked(app, home, open_page):
    open_whole(stale := open_page(), f"{app}/limits")
    write(stale, "# old")
    until_saved(stale, home, "# old")
    open_whole(other := second_browser(open_page, stale), f"{app}/limits")
    write(other, "# newer")
    until_saved(other, home, "# newer")
    stale.get_by_role("button", name="Check", exact=True).click()
    expect(editor(stale)).to_have_text("# newer")

    for choice, kept in (("Open that one", "# theirs 1"), ("Keep this one", "# mine 2")):
        write(other, theirs := f"# theirs {kept[-1]}")
        until_saved(other, home, theirs)
        write(stale, f"# mine {kept[-1]}")
        expect(stale.get_by_text(CONFLICT)).to_be_visible()
        assert theirs in stored(home, "SELECT code FROM lesson_work")
        stale.get_by_role("button", name=choice).click()
        expect(editor(stale)).to_have_text(kept)
        expect(stale.get_by_text(CONFLICT)).to_be_hidden()
        assert kept in stored(home, "SELECT code FROM lesson_work")


def test_running_a_demo_counts_as_being_seen(app, home, page):
    visit(page, f"{app}/why-tools")
    with closing(sqlite3.connect(home / "progress.db")) as db, db:
        db.execute("UPDATE learners SET last_seen = 1")
    press(page, "run-no-tool-invents")
    eventually(lambda: stored(home, "SELECT max(last_seen) FROM learners") != [1])


def test_a_half_done_lesson_stays_open_after_a_restart(page, tmp_path):
    with running_app(tmp_path, port=(port := free_port())) as app:
        visit(page, f"{app.url}/why-tools")
        press(page, "choice-no-tool-nothing")
        settle(page)
        press(page, "run-no-tool-invents")
        expect(page.locator(".choice.mine.right")).to_be_visible()
        settle(page)
        page.goto("about:blank")
    with running_app(tmp_path, port=port) as app:
        visit(page, f"{app.url}/why-tools")
        expect(page.locator(".choice.mine.right")).to_be_visible()
