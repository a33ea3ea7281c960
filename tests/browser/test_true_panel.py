"""The panel shows what its link, its buttons and its run say that it shows."""

import re

import psutil
import pytest
from playwright.sync_api import expect

from tests.support.browser import choose, press, restarted, running_app, set_pace, settle, visit, widget
from toolcall_lab.course.lessons import load_lessons

pytestmark = pytest.mark.slow


def approve(page):
    return widget(page, "panel").get_by_role("button", name="Approve", exact=True)


@pytest.mark.parametrize("size", [(1366, 650), (390, 780)])
def test_a_double_click_approves_one_call(app, open_page, size):
    visit(page := open_page(width=size[0], height=size[1]), f"{app}/approval?scenario=duplicate-write")
    approve(page).scroll_into_view_if_needed()
    approve(page).click()
    expect(page.locator(".card.tool")).to_have_count(1)
    approve(page).hover()
    page.mouse.down(click_count=2)  # The second half, however late the next approval came.
    page.mouse.up(click_count=2)
    settle(page)
    expect(page.locator(".count.tools_run b")).to_have_text("1")
    approve(page).click()
    expect(page.locator(".count.tools_run b")).to_have_text("2")


def test_a_decided_run_survives_a_reload_but_its_link_begins_afresh(app, open_page):
    link = f"{app}/approval?scenario=book-a-room"
    visit(page := open_page(), link)
    approve(page).click()
    expect(page.locator(".ending.answered")).to_be_visible()
    settle(page)
    visit(page, copied := page.url)
    expect(page.locator(".ending.answered")).to_be_visible()
    visit(other := open_page(), copied)
    expect(other.get_by_text("begins afresh")).to_be_visible()
    expect(approve(other)).to_be_visible()
    visit(page, link)
    expect(approve(page)).to_be_visible()


def test_forks_keep_their_original_through_a_reload_and_back(app, page):
    visit(page, f"{app}/?scenario=order-status&order_id=ORD-9999")
    expect(page.locator(".question")).to_contain_text("ORD-9999")
    for order in ("ORD-1001", "ORD-1003"):
        press(page, "fork")
        widget(page, "fork-form").get_by_role("textbox").fill(order)
        press(page, "fork-go")
        expect(page.locator(".card.tool")).to_contain_text(order)
        settle(page)
    page.go_back()
    expect(page.locator(".card.tool")).to_contain_text("ORD-1001")
    page.go_back()
    expect(page.locator(".card.tool")).to_contain_text("ORD-9999")
    settle(page)
    visit(page, page.url)
    expect(page.locator(".card.tool")).to_contain_text("ORD-9999")
    choose(page, "branch-en", "Fork")
    expect(page.locator(".card.tool")).to_contain_text("ORD-1001")
    press(page, "runs-menu")
    page.get_by_role("button", name=re.compile("Fork of 2.*ORD-1003")).click()
    expect(page.locator(".card.tool")).to_contain_text("ORD-1003")


def test_a_press_a_view_and_a_step_send_none_of_the_lessons_text(app, page):
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    visit(page, f"{app}/why-tools?scenario=order-status")
    assert any(b"takeaway" in frame for frame in frames if isinstance(frame, bytes))
    frames.clear()
    press(page, "run-order-status-1")
    expect(page.locator(".card.assistant.streaming")).to_be_visible()
    expect(page.locator(".ending.answered")).to_be_visible()
    settle(page)
    press(page, "back")
    choose(page, "view-choice", "Wire")
    settle(page)
    assert not any(b"takeaway" in frame for frame in frames if isinstance(frame, bytes))
    assert "step=3" in page.url


def run_button(page):
    return page.get_by_role("button", name="Run").first


def test_a_press_runs_no_script_until_the_run_is_at_rest(app, page):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda _: sent.append(socket.url)))
    visit(page, app)
    set_pace(page, "Slow")
    visit(page, app)
    page.wait_for_function("sockets.some(each => each.url.endsWith('/lab-feed') && each.readyState === 1)")
    for _ in range(2):
        sent.clear()
        run_button(page).dblclick()
        expect(page.locator(".card.assistant.streaming")).to_be_visible()
        expect(widget(page, "stop")).to_be_visible()
        expect(widget(page, "back")).to_be_hidden()
        assert sent and all(url.endswith("/lab-feed") for url in sent)
        settle(page)
        expect(page.locator(".card")).to_have_count(5)
        expect(widget(page, "stop")).to_be_hidden()
        expect(widget(page, "back")).to_be_visible()


def test_a_reload_in_mid_run_finds_the_same_run(app, page):
    visit(page, f"{app}/?scenario=order-status&order_id=ORD-9999")
    set_pace(page, "Slow")
    widget(page, "text").get_by_role("combobox").click()
    page.get_by_role("option", name="ORD-1002").click()
    settle(page)
    run_button(page).click()
    expect(page.locator(".card.assistant.streaming")).to_be_visible()
    page.reload()
    expect(page.locator(".lab-tailing .card.user")).to_contain_text("ORD-1002")
    press(page, "stop")
    expect(page.locator(".ending")).to_contain_text("cancelled")


@pytest.mark.parametrize("frames", [0, 1, 3])
def test_a_run_comes_whole_when_the_feed_is_cut(app, page, frames):
    def cut(socket):
        server, seen = socket.connect_to_server(), []

        def pass_on(message):
            seen.append(message)
            socket.send(message) if len(seen) <= frames else socket.close()

        server.on_message(pass_on)

    page.route_web_socket("**/lab-feed", cut)
    visit(page, app)
    run_button(page).click()
    expect(page.locator(".ending.answered")).to_be_visible()
    settle(page)
    expect(page.locator(".card")).to_have_count(5)


def test_eight_tabs_stream_at_once(app, page):
    slugs = list(load_lessons("en"))
    tabs = {path: page.context.new_page() for path in ["", *slugs[:6], "compare"]}
    for path, tab in tabs.items():
        visit(tab, f"{app}/{path}")
    for tab in tabs.values():
        tab.evaluate(
            "new MutationObserver(() => window.streamed ||= !!document.querySelector('.lab-tailing .card'))"
            ".observe(document.body, {subtree: true, childList: true})"
        )
    for tab in tabs.values():
        tab.evaluate("document.querySelector('[class*=\"st-key-run-\"] button').click()")
    for tab in tabs.values():
        tab.wait_for_function("window.streamed")
        settle(tab)
        expect(tab.locator(".count.model_calls b").first).to_have_text(re.compile("[1-9]"))
        expect(widget(tab, "panel")).not_to_contain_text("cancelled")


@pytest.mark.parametrize("width", [800, 1024])
def test_the_settings_never_cover_the_menu(app, open_page, width):
    visit(page := open_page(width=width), app)
    menu, settings = page.get_by_test_id("stTopNav").bounding_box(), widget(page, "settings").bounding_box()
    assert menu["x"] + menu["width"] <= settings["x"]


def test_a_phones_menu_can_be_closed(app, open_page):
    visit(page := open_page(width=390, height=780), app)
    page.get_by_test_id("stExpandSidebarButton").click()
    page.get_by_role("button", name="Collapse sidebar").click()
    expect(widget(page, "language")).to_be_visible()


def test_a_format_that_is_chosen_is_spoken_and_linked(app, page):
    visit(page, f"{app}/model")
    choose(page, "format-in-use-en", "Anthropic Messages")
    settle(page)
    visit(page, app)
    page.get_by_role("button", name="Run").first.click()
    expect(page.locator(".card.assistant").first).to_contain_text("stop_reason: tool_use")
    assert "format=anthropic" in page.url


def test_the_graph_follows_a_run_as_it_goes(app, page):
    visit(page, f"{app}/build-the-graph")
    page.get_by_role("button", name="Run").first.click()
    expect(page.locator(".lab-tailing .graph .active")).to_be_visible()
    settle(page)
    expect(page.locator(".graph")).to_be_visible()


@pytest.mark.parametrize("moment", ["at rest", "in mid-run", "pressed while away"])
def test_an_open_page_works_after_a_restart(page, tmp_path, moment):
    with running_app(tmp_path) as first:
        visit(page, f"{first.url}/why-tools" + "?scenario=order-status" * (moment == "at rest"))
        set_pace(page, "Slow")
        if moment == "in mid-run":
            run_button(page).click()
            expect(page.locator(".card.assistant.streaming")).to_be_visible()
        elif moment == "pressed while away":
            psutil.Process(first.pid).suspend()
            run_button(page).click()
        first.kill()
    with restarted(first, page):
        if moment == "pressed while away":
            run_button(page).click()
        else:
            expect(page.locator(".gone")).to_be_visible()
            expect(page.locator(".card")).to_have_count(0)
            press(page, "afresh")
        expect(page.locator(".ending.answered")).to_be_visible()
        expect(widget(page, "stop")).to_be_hidden()
        press(page, "back")
        expect(page).to_have_url(re.compile("scenario=.*step="))


def test_a_choice_in_the_run_box_still_counts_after_a_restart(page, tmp_path):
    with running_app(tmp_path) as first:
        visit(page, first.url)
        widget(page, "text").get_by_role("combobox").click()
        page.get_by_role("option", name="ORD-9999").click()
        settle(page)
    with restarted(first, page):
        for _ in range(2):  # The first press goes through Streamlit, and the second over the feed.
            settle(page)
            expect(page.locator(".question")).to_contain_text("ORD-9999")
            run_button(page).click()
            expect(page.locator(".lab-tailing .card.user")).to_contain_text("ORD-9999")
