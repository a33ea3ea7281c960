"""While a poll is held, no page of a member tells its answer."""

import csv
import io

from playwright.sync_api import expect

from tests.support.browser import choose, press, running_app, settle, visit, widget
from tests.support.classes import CLASS, join, printed, sign_in

TOLD = "Then it stops"  # The lesson's own words for the answer to `first-reply`.


def test_a_poll_from_rehearsal_to_export(open_page, tmp_path):
    with running_app(tmp_path, *CLASS) as app:
        teacher, ann, minji = open_page(), open_page(), open_page(locale="ko-KR")
        lesson, link = f"{app.url}/why-tools", printed(app, "Join link")
        sign_in(teacher, link, printed(app, "Instructor passcode"))
        join(ann, link, "Ann")
        join(minji, link, "민지")
        visit(ann, lesson)
        press(ann, "show-rest")
        expect(ann.get_by_text(TOLD)).to_be_visible()

        # A rehearsal is cleared, and the poll is held from the Class page.
        choose(teacher, "class-view", "Predictions")
        poll, mine = widget(teacher, "question-first-reply"), widget(ann, "question-first-reply")
        press(teacher, "reveal-first-reply")
        expect(mine.locator(".right")).to_be_visible()
        press(teacher, "clear-first-reply")
        expect(mine.locator(".right")).to_have_count(0)
        press(teacher, "hold-first-reply")
        expect(ann.get_by_text("after the instructor reveals")).to_be_visible()
        expect(ann.get_by_text(TOLD)).to_have_count(0)
        expect(ann.locator(".invitation, .st-key-show-rest")).to_have_count(0)
        press(teacher, "class-invite")
        press(minji, "class-accept")
        expect(widget(minji, "question-first-reply").locator(".ask")).to_be_in_viewport()

        # Before her vote Ann gets nothing that comes later, and after it still not the run.
        visit(ann, f"{app.url}/playground")
        expect(widget(ann, "class-vote-first")).to_be_visible()
        visit(ann, f"{lesson}?scenario=order-and-date")
        expect(ann.locator(".card")).to_have_count(0)
        ann.locator("[class*=st-key-choice-first-reply-] button").first.click()
        expect(poll).to_contain_text("1 of 2 answered")
        visit(ann, f"{app.url}/?scenario=order-status")
        expect(ann.locator("[class*=st-key-run-order-status] button").first).to_be_disabled()
        expect(ann.locator(".card")).to_have_count(0)
        visit(ann, f"{app.url}/compare")
        press(ann, "run-compare")
        expect(ann.get_by_text("This run waits")).to_be_visible()
        expect(ann.locator(".card")).to_have_count(0)

        press(teacher, "reveal-first-reply")
        expect(widget(minji, "question-first-reply").locator(".right")).to_be_visible()
        settle(minji)
        minji.locator("[class*=st-key-choice-first-reply-] button").last.click()
        expect(poll.locator(".chip")).to_have_text(["1 of 2 answered", "1 after the reveal"])
        expect(poll.locator(".votes")).to_have_text(["1", "0", "0"])
        choose(teacher, "class-view", "Manage")
        with teacher.expect_download() as download:
            press(teacher, "class-export")
        rows = csv.DictReader(io.StringIO(download.value.path().read_text(encoding="utf-8-sig")))
        cells = [(row["why-tools/first-reply"], row["why-tools/first-reply after reveal"]) for row in rows]
        assert [tuple(map(bool, pair)) for pair in cells] == [(True, False), (False, True)]
