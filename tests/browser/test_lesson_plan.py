"""Every link of the 90-minute plans leads to what it names."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser import ROOT, free_port, press, running_app, settle, visit, widget
from tests.support.classes import CLASS, join, printed, sign_in
from toolcall_lab.course.lessons import load_lessons

PLAN = (ROOT / "docs" / "lesson-plan.md").read_text(encoding="utf-8")
LINKS = dict.fromkeys(re.findall(r"\(http://localhost:8501([^)]*)\)", PLAN))
POLLS = [link for link in LINKS if "question=" in link]
# A page asks for the class's news every three seconds, which would be most of the time that a poll takes.
ASK_SOONER = "{const every = setInterval; setInterval = (ask, ms) => every(ask, ms === 3000 ? 1000 : ms)}"


def test_each_plan_fills_ninety_minutes():
    plans = [re.findall(r"(?m)^\| (\d+)–(\d+) ", section) for section in PLAN.split("\n## ")]
    plans = [[int(minute) for row in rows for minute in row] for rows in plans if rows]
    assert len(plans) == 2
    for minutes in plans:
        assert (minutes[0], minutes[-1], minutes[1:-1:2]) == (0, 90, minutes[2::2])
        assert minutes == sorted(minutes)


@pytest.mark.slow
def test_each_link_opens_its_page_run_step_and_view(app, page):
    assert len(LINKS) > 20
    for link in (link for link in LINKS if link not in POLLS):
        visit(page, app + link)
        asked, reached = urlsplit(link), urlsplit(page.url)
        # The app rewrites the address from what it shows, so a name that it does not know drops out.
        assert reached.path == asked.path
        assert set(parse_qsl(asked.query)) <= set(parse_qsl(reached.query))
        if "scenario=" in link:
            expect(page.locator(".chip.source").first).to_have_text(re.compile("Scripted|Recorded"))


@pytest.mark.slow
def test_an_instructor_and_two_learners_go_through_every_poll(open_page, tmp_path):
    assert len(POLLS) == 14
    with running_app(tmp_path, *CLASS) as app:
        instructor, voter, silent = open_page(), open_page(width=390, height=780), open_page()
        for page in (instructor, voter, silent):
            page.add_init_script(ASK_SOONER)
        sign_in(instructor, printed(app, "Join link"), printed(app, "Instructor passcode"))
        for page, name in ((voter, "Voter"), (silent, "Silent")):
            join(page, printed(app, "Join link"), name)
        learners = [voter, silent]
        for link in POLLS:
            name = dict(parse_qsl(urlsplit(link).query))["question"]
            lesson = load_lessons("en")[urlsplit(link).path[1:]]
            visit(instructor, app.url + link)
            expect(widget(instructor, f"hold-{name}")).to_be_in_viewport()
            press(instructor, f"hold-{name}")
            expect(widget(instructor, f"question-{name}").locator(".chip.held")).to_be_visible()
            press(instructor, "class-invite")
            run = f'[class*="st-key-run-{lesson.predicted_runs[name][0]}"] button'
            for page in learners:
                press(page, "class-accept")
                expect(widget(page, f"question-{name}").locator(".ask")).to_be_in_viewport()
                expect(page.locator(run).first).to_be_disabled()
            assert {page.locator(".card").count() for page in (instructor, *learners)} == {0}
            press(voter, f"choice-{name}-{lesson.questions[name].choices[0].id}")
            expect(widget(instructor, f"question-{name}")).to_contain_text("1 of 2")
            instructor.locator(run).first.click()
            expect(voter.locator(run).first).to_be_enabled()
            expect(widget(voter, f"question-{name}").locator(".right")).to_have_count(0)
            settle(instructor)
            press(instructor, f"reveal-{name}")
            for page in (instructor, *learners):
                expect(widget(page, f"question-{name}").locator(".right")).to_be_visible()
            if silent in learners:  # One poll shows what a learner gets who does not vote.
                learners.pop().goto("about:blank")


@pytest.mark.slow
def test_a_reveal_outlasts_a_restart(open_page, tmp_path):
    link = POLLS[0]
    name, port = dict(parse_qsl(urlsplit(link).query))["question"], free_port()
    instructor, learner = open_page(), open_page()
    with running_app(tmp_path, *CLASS, port=port) as app:
        sign_in(instructor, printed(app, "Join link"), printed(app, "Instructor passcode"))
        join(learner, printed(app, "Join link"), "Late")
        visit(instructor, app.url + link)
        for button in ("hold", "reveal"):
            press(instructor, f"{button}-{name}")
            settle(instructor)
    with running_app(tmp_path, *CLASS, port=port) as app:
        for page in (learner, instructor):
            visit(page, app.url + link)
            expect(widget(page, f"question-{name}").locator(".right")).to_be_visible()
