import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import choose, press, running_app, settle, visit, widget
from tests.support.model_server import ModelServer


def test_the_loops_agree_with_guards_and_part_ways_without(app, page):
    visit(page, f"{app}/compare")
    choose(page, "compare-scenario", "Unknown tool")
    expect(page.locator(".verdict")).to_contain_text("the requests were identical")
    settle(page)
    expect(page.locator("[data-place=rows] .pair")).to_have_count(10)
    for row in page.locator("[data-place=rows] .pair").all():
        left, right = (cell.bounding_box() for cell in row.locator("> div > *").all())
        assert left["y"] == right["y"]
    settle(page)

    widget(page, "compare-bare").get_by_text("Bare").click()
    expect(page.locator(".verdict")).to_contain_text("First difference")
    expect(page.locator(".ending b")).to_have_text(["Ended: crashed", "Ended: answered"])
    choose(page, "view-choice", "Figures")
    expect(page.locator(".figures")).to_contain_text("unknown_tool, ok")
    choose(page, "view-choice", "Code")
    expect(widget(page, "panel").locator("pre")).to_contain_text(["BareManualLoop", "create_agent"])


@pytest.mark.slow
def test_a_cell_of_the_matrix_opens_its_run_and_both_loops_step_together(app, page):
    visit(page, f"{app}/compare?view=matrix")
    expect(page.locator(".matrix a")).to_have_count(19 * 4)
    page.locator(".matrix tr", has_text="Cut-off call").locator("a").last.click()
    expect(page.locator(".card.tool")).to_contain_text(["30 days after", "30 days after"])
    settle(page)
    press(page, "step-compare")
    expect(page.locator(".ending b")).to_have_text(["Paused before model."] * 2)
    settle(page)
    press(page, "next")
    expect(page.locator(".ending b")).to_have_text(["Paused before tools."] * 2)


@pytest.mark.slow
def test_the_matrix_speaks_the_chosen_format_and_a_cell_ends_as_its_run_does(page, tmp_path):
    with running_app(tmp_path, "--format", "anthropic") as app:
        visit(page, f"{app.url}/compare?view=matrix")
        cell = page.locator(".matrix tr", has_text="Missing ID").locator("a").last
        expect(cell.locator("b")).to_have_text("model_error")
        cell.click()
        expect(page.locator(".ending b").last).to_have_text("Ended: model_error")


@pytest.mark.slow
def test_a_live_model_is_asked_once_for_both_loops_unless_they_are_independent(browser, page, tmp_path):
    with ModelServer() as server, running_app(tmp_path, "--base-url", server.url, "--model", "m1") as app:
        visit(page, f"{app.url}/compare")
        press(page, "live-compare")
        expect(page.locator(".verdict")).to_contain_text("identical")
        assert len(server.requests) == 2
        page.get_by_text("Ask the model separately").click()
        settle(page)
        press(page, "live-compare")
        settle(page)
        expect(page.locator(".ending.answered")).to_have_count(2)
        assert len(server.requests) == 2 + 4


@pytest.mark.slow
def test_a_links_format_lasts_until_the_visitor_chooses_another(app, page):
    visit(page, f"{app}/compare?scenario=broken-json&bare=1&format=anthropic")
    press(page, "step-compare")
    expect(page).to_have_url(re.compile("format=anthropic.*step="))
    settle(page)
    choose(page, "compare-scenario", "Unknown tool")
    expect(page).to_have_url(re.compile("unknown-tool.*format=anthropic"))
    settle(page)
    choose(page, "view-choice", "Fault matrix")
    expect(widget(page, "panel")).to_contain_text("in the Anthropic Messages format", timeout=90_000)

    visit(page, f"{app}/model")
    choose(page, "format-in-use-en", "Responses")
    settle(page)
    visit(page, f"{app}/compare")
    press(page, "run-compare")
    expect(page).to_have_url(re.compile("scenario=.*format=responses"))


@pytest.mark.slow
def test_the_matrix_is_in_the_format_that_its_address_names_and_in_view_on_a_phone(app, open_page):
    def shows(title, name):
        expect(widget(page, "panel")).to_contain_text(f"in the {title} format", timeout=90_000)
        expect(page).to_have_url(re.compile(f"format={name}&view=matrix"))
        expect(page.locator(".matrix a").first).to_have_attribute("href", re.compile(f"format={name}"))
        expect(page.locator(".matrix tr").first).to_be_in_viewport()
        settle(page)

    visit(page := open_page(width=390, height=780), f"{app}/compare?view=matrix&format=anthropic")
    shows("Anthropic Messages", "anthropic")
    choose(page, "matrix-format-en", "Chat Completions")
    shows("Chat Completions", "chat")
    page.go_back()
    shows("Anthropic Messages", "anthropic")
    page.locator(".matrix a").first.click()
    expect(page.locator(".ending")).to_have_count(2)
    settle(page)
    page.go_back()
    shows("Anthropic Messages", "anthropic")


@pytest.mark.slow
def test_an_edit_approved_on_one_side_leaves_that_side_ahead_on_a_phone_too(app, open_page):
    visit(page := open_page(width=390, height=780), f"{app}/compare?scenario=book-a-room")
    expect(widget(page, "pause-prebuilt").get_by_text("Prebuilt agent")).to_be_in_viewport()
    widget(page, "pause-manual").get_by_label("night").fill("2026-03-20")
    widget(page, "pause-manual").get_by_role("button", name="Approve").click()
    expect(page.locator(".verdict")).to_contain_text("One side is further on")
    settle(page)
    widget(page, "pause-prebuilt").get_by_role("button", name="Approve").click()
    expect(page.locator(".verdict")).to_contain_text("First difference")
