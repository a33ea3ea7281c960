"""What goes wrong by accident gets a clear message, and loses nothing."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import press, restarted, running_app, settle, visit, widget

pytestmark = pytest.mark.slow


def test_a_pasted_megabyte_is_refused_aloud(app, page):
    visit(page, app)
    box = widget(page, "own-question").locator("textarea")
    box.fill("word " * 200_000)
    box.press("Enter")
    expect(page.get_by_text("between 1 and 4000 characters")).to_be_visible()
    expect(page.locator(".card")).to_have_count(0)
    assert len(box.input_value()) == 1_000_000


def test_with_a_damaged_database_the_course_goes_on_and_the_file_is_left_alone(page, tmp_path):
    (database := tmp_path / "progress.db").write_bytes(damaged := b"not a database" * 500)
    with running_app(tmp_path) as app:
        visit(page, f"{app.url}/why-tools")
        expect(page.get_by_text("Your work is kept in memory")).to_be_visible()
        press(page, "choice-no-tool-nothing")
        settle(page)
        press(page, "run-no-tool-invents")
        expect(page.locator(".choice.mine.right")).to_be_visible()
    assert database.read_bytes() == damaged


def test_an_open_page_carries_on_after_a_restart(page, tmp_path):
    with running_app(tmp_path) as app:
        visit(page, f"{app.url}/why-tools")
        press(page, "choice-no-tool-nothing")
        settle(page)
    with restarted(app, page):
        press(page, "run-no-tool-invents")
        expect(page.locator(".choice.mine.right")).to_be_visible()


def test_a_mangled_link_opens_the_page(app, page):
    visit(page, f"{app}/compare?scenario=<b>&step=-1&view=9&lang=xx&bare=yes")
    expect(page.locator(".invitation")).to_be_visible()
    visit(page, f"{app}/compare?scenario=you-execute&step=999")
    expect(page.locator("h1")).to_have_text("Compare the loops")
