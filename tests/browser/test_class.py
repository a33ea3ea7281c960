import csv
import io

import pytest
from playwright.sync_api import expect

from tests.support.browser import choose, expand, press, running_app, settle, visit, widget
from tests.support.classes import CLASS, fill, join, printed, sign_in

MARKUP = "=1+1 <b>*x*</b> :red[y]"


def test_an_instructor_and_three_learners_go_through_a_lesson(open_page, tmp_path):
    with running_app(tmp_path, *CLASS) as app:
        link, passcode = printed(app, "Join link"), printed(app, "Instructor passcode")
        lesson = f"{app.url}/why-tools"
        teacher, ann, minji, eve = open_page(), open_page(), open_page(locale="ko-KR"), open_page()

        sign_in(teacher, link, passcode)
        expect(teacher.locator(".join-code")).to_have_text(printed(app, "Class code"))
        assert teacher.locator(".join-poster img").evaluate("image => image.naturalWidth") > 0
        assert passcode not in teacher.content()
        for page, nickname in ((ann, "Ann"), (minji, "민지"), (eve, MARKUP)):
            join(page, link, nickname)
        expect(teacher.locator(".joined")).to_have_text("3 in the class")

        # A learner's class page has nothing of the instructor's, and the class code is no passcode.
        expand(eve, "class-sign-in")
        fill(eve, "class-passcode", printed(app, "Class code"))
        press(eve, "class-sign-in-button")
        expect(eve.get_by_text("That is not the instructor passcode.")).to_be_visible()
        expect(eve.locator(".st-key-class-view, .st-key-class-invite, .join-code")).to_have_count(0)

        visit(teacher, lesson)
        poll = widget(teacher, "question-no-tool")
        press(teacher, "hold-no-tool")
        expect(poll).to_contain_text("answer held")
        for page, choice in ((ann, "nothing"), (minji, "nothing"), (eve, "looks")):
            visit(page, lesson)
            press(page, f"choice-no-tool-{choice}")
        expect(poll).to_contain_text("3 of 3 answered")
        expect(poll.locator(".votes")).to_have_count(0)

        # Not even the run gives a held answer away.
        press(teacher, "run-no-tool-invents")
        press(ann, "run-no-tool-invents")
        expect(widget(ann, "panel").locator(".ending")).to_be_visible()
        settle(ann)
        expect(widget(ann, "question-no-tool")).to_contain_text("holding the answer")
        expect(ann.get_by_text("fluent, precise and false")).to_have_count(0)

        press(teacher, "split-no-tool")
        expect(poll.locator(".votes")).to_have_text(["0", "1", "2"])
        for page in (teacher, ann, eve):
            expect(page.locator(".choice.right, .choice.wrong")).to_have_count(0)
        expect(eve.locator(".votes, .st-key-reveal-no-tool")).to_have_count(0)
        press(teacher, "reveal-no-tool")
        for page in (teacher, ann, eve):
            expect(page.locator(".choice.right")).to_contain_text("The request is all it has.")

        # The invitation carries the run and the step, and moves only those who accept it.
        visit(teacher, f"{lesson}?scenario=order-status&step=2")
        expect(teacher.locator(".position")).to_contain_text("2 /")
        visit(ann, f"{app.url}/class")
        press(teacher, "class-invite")
        for page in (ann, minji, eve):
            expect(widget(page, "class-banner-invitation")).to_be_visible()
        assert "/class" in ann.url
        press(eve, "class-decline")
        for page in (ann, minji):
            press(page, "class-accept")
            expect(page.locator(".position")).to_contain_text("2 /")
            assert "/why-tools" in page.url and "scenario=order-status" in page.url
        assert "lang=ko" in minji.url and "scenario" not in eve.url
        for page in (ann, minji, eve):
            expect(widget(page, "class-banner-invitation")).to_have_count(0)

        visit(teacher, f"{app.url}/class")
        choose(teacher, "class-view", "Roster")
        expect(teacher.locator(".places tr", has_text="Why tools").locator("bdi")).to_have_text(
            [MARKUP, "Ann", "민지"]
        )
        choose(teacher, "class-view", "Manage")
        with teacher.expect_download() as download:
            press(teacher, "class-export")
        rows = csv.DictReader(io.StringIO(download.value.path().read_text(encoding="utf-8-sig")))
        assert {row["nickname"]: row["why-tools/no-tool"] for row in rows} == {
            "Ann": "nothing",
            "민지": "nothing",
            f"'{MARKUP}": "looks",
        }


@pytest.mark.slow
def test_stuck_learners_transfers_removal_and_deletion(open_page, tmp_path):
    from toolcall_lab.course.lessons import load_lessons
    from toolcall_lab.exercises.loading import load_exercise

    slug = next(slug for slug in load_lessons("en") if load_exercise(slug))
    (tmp_path / ".env").write_text("TOOLCALL_LAB_PASSCODE=from-the-env-file\n")
    with running_app(tmp_path, *CLASS) as app:
        link = printed(app, "Join link")
        teacher, laptop, phone = open_page(), open_page(), open_page(width=390, height=800)
        sign_in(teacher, link, "from-the-env-file")
        choose(teacher, "class-view", "Roster")

        visit(laptop, f"{app.url}/class")
        fill(laptop, "class-code", "WRONG")
        fill(laptop, "class-nickname", "Ann")
        press(laptop, "class-join-button")
        expect(laptop.get_by_text("That is not the class code.")).to_be_visible()
        fill(laptop, "class-code", printed(app, "Class code").lower())
        press(laptop, "class-join-button")
        expect(laptop.locator("h1")).to_have_text("You are in, Ann")

        def open_exercise(page):
            visit(page, f"{app.url}/{slug}")
            if widget(page, "show-rest").count():
                press(page, "show-rest")
            return page.locator(".cm-content")

        # A banner that arrives in the middle of typing takes neither the focus nor a letter.
        editor = open_exercise(laptop)
        editor.click()
        laptop.keyboard.press("Control+End")
        laptop.keyboard.type("\n# ")
        press(teacher, "class-invite")
        typed = ""
        while not widget(laptop, "class-accept").count() or len(typed) < 20:
            assert len(typed) < 600
            typed += str(len(typed) % 10)
            laptop.keyboard.type(typed[-1], delay=50)
        laptop.keyboard.type("end")
        expect(editor).to_contain_text(f"# {typed}end")
        for _ in range(3):
            laptop.keyboard.press("Control+Enter")
            settle(laptop)
        expect(teacher.locator(".stuck")).to_contain_text("Ann · 3 tries")

        visit(laptop, f"{app.url}/class")
        expand(laptop, "class-transfer")
        press(laptop, "class-transfer-make")
        code = widget(laptop, "class-transfer").locator("code").inner_text()
        visit(phone, f"{app.url}/class")
        expand(phone, "class-transfer")
        fill(phone, "class-transfer-code", code)
        press(phone, "class-transfer-use")
        expect(phone.locator("h1")).to_have_text("You are in, Ann")
        press(phone, "class-decline")
        settle(phone)
        open_exercise(phone).focus()
        phone.keyboard.press("Control+End")
        expect(phone.locator(".cm-content")).to_contain_text(f"# {typed}end")

        choose(teacher, "class-view", "Manage")
        widget(teacher, "class-member").locator("input").click()
        teacher.get_by_role("option", name="Ann").click()
        press(teacher, "class-remove")
        expect(laptop.locator("h1")).to_have_text("Join the class")
        expect(widget(laptop, "class-banner-removed")).to_contain_text("no longer in the class")
        join(laptop, link, "Ann again")
        expand(teacher, "class-delete-menu")
        expect(teacher.get_by_text("It cannot be undone")).to_be_visible()
        press(teacher, "class-delete")
        for page in (teacher, laptop):
            expect(page.locator("h1")).to_have_text("No class is open")


def test_with_no_class_the_page_says_how_to_start_one(app, page):
    visit(page, f"{app}/class")
    expect(page.get_by_text("toolcall-lab serve --class")).to_be_visible()
    expect(widget(page, "class-bar")).to_have_count(0)
