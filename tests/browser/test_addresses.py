"""An address names one run, on every page. `test_wandering.py` mixes the moves that a lesson allows."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import choose, press, running_app, settle, visit, widget
from tests.support.classes import CLASS, join, printed, sign_in

pytestmark = pytest.mark.slow


def listed(page):
    press(page, "runs-menu")
    expect(page.get_by_text("Kept until the app restarts")).to_be_visible()
    settle(page)
    labels = widget(page, "kept-runs").locator("button, a").all_inner_texts()
    page.keyboard.press("Escape")
    settle(page)
    return labels


def ask(page, key, question):
    widget(page, key).locator("textarea").fill(question)
    page.keyboard.press("Enter")
    expect(page.locator(".card.user").last).to_contain_text(question)
    settle(page)


def test_on_compare_a_link_leaves_a_half_stepped_run_alone_and_back_starts_nothing(app, page):
    visit(page, f"{app}/compare?scenario=unknown-tool")
    press(page, "step-compare")
    expect(page.locator(".position")).to_have_text("1 / 1+")
    settle(page)
    choose(page, "compare-scenario", "Refusal")
    expect(page).to_have_url(re.compile("refusal"))
    settle(page)
    for go, position in ((page.go_back, "1 / 1+"), (page.go_back, "6 / 6"), (page.go_forward, "1 / 1+")):
        go()
        expect(page.locator(".position")).to_have_text(position)
        expect(widget(page, "box-compare")).to_contain_text("Unknown tool")
        settle(page)
    visit(page, f"{app}/compare?scenario=unknown-tool&step=5")
    expect(page.locator(".position")).to_have_text("5 / 6")
    expect(page.get_by_text("another browser")).to_have_count(0)
    assert len(listed(page)) == 3


def test_a_played_run_outlasts_run_and_is_found_from_another_page_but_not_another_browser(app, open_page):
    visit(page := open_page(), app)
    ask(page, "own-question", "My own question")
    played = page.url
    press(page, "run-order-status-choose-1")
    expect(page.locator(".ending.answered")).to_be_visible()
    visit(page, f"{app}/why-tools")
    press(page, "runs-menu")
    page.get_by_role("link", name="My own question").click()
    expect(page.locator(".ending")).to_contain_text("You are the model")
    assert page.url == played
    page.go_back()
    expect(page.locator("h1")).to_have_text("Why tools")
    visit(other := open_page(), played)
    expect(other.locator(".gone")).to_be_visible()
    expect(other.locator(".card, .st-key-afresh")).to_have_count(0)


def test_a_conversation_has_one_address_and_back_returns_to_it_from_a_new_one(app, page):
    visit(page, f"{app}/playground")
    ask(page, "chat", "First")
    address = page.url
    ask(page, "chat", "Second")
    assert page.url == address
    press(page, "new-chat")
    expect(page.locator(".invitation")).to_be_visible()
    settle(page)
    page.go_back()
    expect(page.get_by_text("2 of 30 questions")).to_be_visible()
    ask(page, "chat", "Third")
    expect(page.locator(".card.user .text")).to_have_text(["First", "Second", "Third"])
    assert len(listed(page)) == 1


def test_an_original_still_waits_after_a_fork_and_says_that_the_fork_has_written(app, page):
    visit(page, f"{app}/approval?scenario=book-a-room")
    press(page, "fork")
    press(page, "fork-go")
    expect(widget(page, "branch-en")).to_be_visible()
    settle(page)
    expect(page.get_by_text("Another branch")).to_have_count(0)
    widget(page, "panel").get_by_role("button", name="Approve").click()
    expect(page.locator(".ending.answered")).to_be_visible()
    settle(page)
    page.go_back()
    expect(page.locator(".ending")).to_contain_text("waits for your decision")
    expect(page.get_by_text("has already run book_room")).to_be_visible()


def test_a_press_whose_answers_are_all_lost_is_sent_again_and_runs_once(app, page):
    def lose_the_first_run(socket):
        server = socket.connect_to_server()
        server.on_message(lambda message: '"done"' in message and socket.close())

    page.route_web_socket("**/lab-feed", lose_the_first_run)
    visit(page, app)
    press(page, "run-order-status-choose-1")
    expect(page.locator(".ending.answered")).to_be_visible()
    settle(page)
    assert len(listed(page)) == 1


def test_back_while_the_connection_is_down_takes_effect_when_it_returns(app, page):
    sockets, down = [], []

    def connect(socket):
        sockets.append(socket)
        socket.connect_to_server()

    page.route_web_socket("**/_stcore/stream", connect)
    page.route("**/_stcore/health", lambda route: route.abort() if down else route.continue_())
    visit(page, f"{app}/?scenario=order-status&order_id=ORD-9999")
    first = page.url
    press(page, "step-order-status-choose-1")
    expect(page.locator(".position")).to_have_text("1 / 1+")
    settle(page)
    down.append(True)
    sockets[-1].close(code=4000)
    expect(page.locator('[data-test-connection-state="CONNECTED"]')).to_have_count(0)
    page.go_back()
    down.clear()
    expect(page.locator(".ending.answered")).to_be_visible()
    assert page.url == first


def test_no_way_to_a_run_gives_away_a_vote_and_none_loses_the_run(open_page, tmp_path):
    with running_app(tmp_path, *CLASS) as app:
        teacher, ann, lesson = open_page(), open_page(), f"{app.url}/why-tools"
        sign_in(teacher, printed(app, "Join link"), printed(app, "Instructor passcode"))
        join(ann, printed(app, "Join link"), "Ann")
        visit(ann, f"{lesson}?scenario=no-tool-invents")
        earlier = ann.url
        press(ann, "trace-menu")
        with ann.expect_download() as download:
            ann.get_by_role("button", name="Save trace").click()
        download.value.save_as(saved := tmp_path / "trace.json")
        visit(teacher, lesson)
        press(teacher, "hold-no-tool")
        expect(teacher.locator(".chip.held")).to_be_visible()
        for page in (teacher, ann):
            for address in (f"{lesson}?scenario=no-tool-invents", earlier):
                visit(page, address)
                expect(page.locator(".card")).to_have_count(0)
        press(ann, "trace-menu")
        ann.locator("input[type=file]").set_input_files(saved)
        expect(ann).not_to_have_url(earlier)
        settle(ann)
        assert (ann.locator(".card").count(), listed(ann)) == (0, [])
        press(teacher, "run-no-tool-invents")
        expect(ann.locator(".card.assistant")).to_be_visible()
        assert len(listed(ann)) == 2


def test_a_forks_forms_show_the_arguments_that_would_run(app, page):
    visit(page, f"{app}/approval?scenario=book-a-room")
    for field, value in (("night", "2026-03-20"), ("town", "Uljin")):
        press(page, "fork")
        widget(page, "fork-form").get_by_label(field).fill(value)
        press(page, "fork-go")
        expect(widget(page, "fork-form")).to_have_count(0)
        settle(page)
    form = page.locator("[class*=st-key-pause-]")
    expect(form.get_by_label("night")).to_have_value("2026-03-20")
    form.get_by_label("night").fill("2026-03-21")
    form.get_by_role("button", name="Approve").click()
    expect(page.locator(".card.tool")).to_contain_text("Uljin, 2026-03-21")
    settle(page)
    press(page, "runs-menu")
    newest = widget(page, "kept-runs").get_by_role("button").first
    expect(newest).to_contain_text(re.compile("Fork of 2.*Uljin.*2026-03-21"))
