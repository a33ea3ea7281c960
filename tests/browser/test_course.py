"""The whole course, with the network off."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import free_port, press, running_app, set_pace, settle, visit, widget
from tests.support.courses import write_course
from tests.support.learner import take_lesson
from toolcall_lab.course.lessons import load_lessons, syllabus
from toolcall_lab.exercises.loading import load_exercise
from toolcall_lab.text import say


@pytest.mark.slow
@pytest.mark.parametrize(("language", "locale"), [("en", "en-US"), ("ko", "ko-KR")])
def test_from_the_first_page_to_the_last_and_after_a_restart(open_page, tmp_path, language, locale):
    page, lessons, port = open_page(locale=locale), load_lessons(language), free_port()
    assert len(lessons) == 18
    with running_app(tmp_path, port=port, cold=True) as app:
        visit(page, app.url)
        set_pace(page, say("app.pace_instant", language), say("app.display", language))
        widget(page, "continue").locator("a").click()
        for lesson in lessons.values():
            take_lesson(page, lesson, right=lesson.number % 2 == 0)
            widget(page, "neighbours").locator("a").last.click()
        expect(page.locator("h1")).to_have_text(say("app.playground", language))
        assert "Traceback" not in app.log.read_text()

    def progress(done):
        return page.get_by_text(say("app.done", language, done=done, total=len(lessons)), exact=True)

    with running_app(tmp_path, port=port) as app:
        visit(page, f"{app.url}/limits")
        last_line = load_exercise("limits").solution.splitlines()[-1].strip()
        expect(widget(page, "box-exercise").get_by_role("textbox")).to_contain_text(last_line)
        visit(page, app.url)
        expect(progress(len(lessons))).to_be_visible()
        expect(page.locator(".summary .chip.good")).to_have_count(
            sum(d.has_exercise for d in syllabus().values())
        )
        press(page, "reset-menu")
        press(page, "reset-progress")
        settle(page)
        expect(progress(0)).to_be_visible()


@pytest.mark.slow
def test_an_instructors_own_lesson_in_one_language(open_page, tmp_path):
    write_course(tmp_path / "course", "stock")
    (write_course(tmp_path / "course", "broken") / "lesson.yaml").write_text("titel: Oops")
    with running_app(tmp_path, "--course", tmp_path / "course") as app:
        assert "lesson.yaml:1: titel is not known here. Did you mean title?" in app.log.read_text()
        for language in ("en", "ko"):
            visit(page := open_page(), f"{app.url}/?lang={language}")
            expect(page.get_by_role("heading", name="Our warehouse")).to_be_visible()
            widget(page, "contents-stock").locator("a").click()
            press(page, "choice-who-code")
            settle(page)
            press(page, "run-stock-run")
            expect(page.locator(".card.tool")).to_contain_text("7 of lamp")
            widget(page, "box-exercise").get_by_role("textbox").fill("def double(n): return n + n")
            expect(page.get_by_text(say("lesson.completed", language), exact=True)).to_have_count(0)
            page.keyboard.press("Control+Enter")
            expect(page.get_by_text(say("lesson.completed", language), exact=True)).to_be_visible()
