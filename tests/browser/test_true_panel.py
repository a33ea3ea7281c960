"""The panel shows what its link, its buttons and its run say that it shows."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import choose, press, settle, visit, widget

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
    expect(page.locator(".card.tool")).to_contain_text("ORD-9999")
    settle(page)
    visit(page, page.url)
    expect(page.locator(".card.tool")).to_contain_text("ORD-9999")
    choose(page, "branch-en", "Fork")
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


def test_a_run_comes_whole_with_no_feed_and_in_eight_tabs(app, page):
    page.route_web_socket("**/lab-feed/*", lambda socket: socket.close())
    tabs = [page, *(page.context.new_page() for _ in range(7))]
    for tab in tabs:
        visit(tab, f"{app}/glossary" if tab not in (tabs[0], tabs[-1]) else app)
    for tab in (tabs[0], tabs[-1]):
        tab.get_by_role("button", name="Run").first.click()
        expect(tab.locator(".card.assistant.streaming, .card.user").first).to_be_visible()
        expect(tab.locator(".ending.answered")).to_be_visible()
        settle(tab)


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
