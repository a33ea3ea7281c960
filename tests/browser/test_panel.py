"""The live panel, on the home page."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import choose, press, running_app, set_pace, settle, visit, widget
from tests.support.model_server import DROP, HANG, ModelServer, Reply, chunk, reply_to, stand_in

RUN, STEP, PLAY = (f"{action}-order-status-choose-1" for action in ("run", "step", "play"))
HOSTILE = "![x](http://images.invalid/a.png) <img src=x onerror=alert(1)> **b** __init__ -> $x$ :red[y]"


def tools_run(page):
    return page.locator(".count.tools_run b")


def ending(page):
    return widget(page, "panel").locator(".ending")


def ask(page, question):
    box = widget(page, "own-question").locator("textarea")
    box.fill(question)
    box.press("Enter")


def test_one_press_shows_a_whole_tool_call_in_every_view(app, page):
    visit(page, app)
    press(page, RUN)
    expect(page.locator(".card.streaming")).to_be_visible()
    expect(ending(page)).to_contain_text("Ended: answered")
    expect(page.locator(".card .role")).to_have_text(["system", "user", "assistant", "tool", "assistant"])
    expect(page.locator(".chip.reason")).to_have_text(["finish_reason: tool_calls", "finish_reason: stop"])
    expect(page.locator(".arguments")).to_have_text('{"order_id": "ORD-1002"}')
    expect(page.locator(".card.tool")).to_contain_text(re.compile("ok.*in transit", re.DOTALL))
    expect(page.locator(".call-label")).to_have_text(["1", "1"])
    assert len(set(page.locator(".call-id").all_inner_texts())) == 1
    expect(page.locator(".run-label")).to_contain_text("Scripted")
    expect(tools_run(page)).to_have_text("1")
    for card in page.locator(".card").all():
        expect(card).to_be_in_viewport(ratio=0.99)
    settle(page)

    choose(page, "view-choice", "Graph")
    expect(page.locator(".graph .active")).to_have_text("END")
    choose(page, "view-choice", "Wire")
    page.get_by_text("Exact bytes").first.click()
    request = json.loads(page.locator("pre.raw").first.inner_text())
    assert request["tools"][0]["function"]["name"] == "lookup_order_status"
    choose(page, "view-choice", "Time")
    expect(page.locator(".js-plotly-plot")).to_contain_text(re.compile(r"\d+ in · \d+ out"))

    page.locator('[data-testid="stMain"]').evaluate("main => main.scrollTo(0, main.scrollHeight)")
    expect(widget(page, "panel")).to_be_in_viewport(ratio=0.95)


def test_the_page_forbids_other_hosts_and_keeps_its_cookie_from_scripts(app, page):
    for load in (lambda: page.goto(f"{app}/limits"), page.reload):
        assert "img-src 'self'" in load().headers["content-security-policy"]
    cookie = next(each for each in page.context.cookies() if each["name"] == "toolcall_lab")
    assert (cookie["httpOnly"], cookie["sameSite"]) == (True, "Lax")


def test_stepping_pauses_before_the_tools_and_a_link_leads_to_that_moment(app, open_page):
    page = open_page()
    visit(page, app)
    press(page, STEP)
    expect(ending(page)).to_contain_text("Paused before model")
    settle(page)
    page.keyboard.press("ArrowRight")
    expect(ending(page)).to_contain_text("Paused before tools")
    expect(tools_run(page)).to_have_text("0")
    expect(page).to_have_url(re.compile("step=2"))

    other = open_page(locale="ko-KR")
    visit(other, app)
    expect(other.locator("h1")).to_contain_text("모델은 요청만 합니다")
    expect(other.locator(".card")).to_have_count(0)  # Another browser's run is not visible.
    visit(other, page.url)
    expect(ending(other)).to_contain_text("Paused before tools")
    expect(other.locator(".card.tool")).to_have_count(0)

    press(page, "run-to-end")
    expect(ending(page)).to_contain_text("Ended: answered")
    settle(page)
    press(page, "back")
    expect(page.locator(".position")).to_have_text("3 / 4")
    press(page, "back")
    expect(tools_run(page)).to_have_text("0")


@pytest.mark.slow
def test_a_run_survives_clicks_a_page_change_and_a_reload_and_runs_its_tool_once(browser, page, tmp_path):
    with running_app(tmp_path) as app:
        visit(page, app.url)
        set_pace(page, "Slow")
        choose(page, "loop-run-order-status-choose-1", "Prebuilt agent")
        settle(page)
        widget(page, RUN).locator("button").dblclick()
        expect(page.locator(".card.user")).to_be_visible()
        choose(page, "view-choice", "Wire")
        page.reload()
        widget(page, "continue").locator("a").click()
        expect(page.locator("h1")).to_have_text("Why tools")
        page.get_by_test_id("stTopNavLink").first.click()
        choose(page, "view-choice", "Messages")
        expect(ending(page)).to_contain_text("Ended: answered")
        expect(page.locator(".run-label")).to_contain_text("Prebuilt agent")
        page.reload()
        expect(tools_run(page)).to_have_text("1")
        assert (tmp_path / "toolcall-lab.log").read_text().count("tool='lookup_order_status' outcome=ok") == 1


@pytest.mark.slow
def test_a_live_model_its_text_stays_text_and_stop_hangs_up(browser, page, tmp_path):
    def model(body):
        question = body["messages"][1]["content"]
        if question == "hang":
            return Reply([chunk({"content": "Thinking"}), HANG])
        if question == "drop":
            return Reply([chunk({"content": "Half an ans"}), DROP])
        return reply_to(body, HOSTILE) if question == HOSTILE else stand_in(body)

    with (
        ModelServer(model) as server,
        running_app(tmp_path, "--base-url", server.url, "--model", "m1") as app,
    ):
        visit(page, app.url)
        assert server.requests == []
        ask(page, "Where is my secret parcel?")
        expect(ending(page)).to_contain_text("Ended: answered")
        expect(page.locator(".run-label")).to_contain_text("Live: m1")
        assert "secret" not in page.url

        ask(page, HOSTILE)
        expect(page.locator(".card.assistant .text")).to_have_text(HOSTILE)
        expect(page.locator(".card.user .text")).to_have_text(HOSTILE)
        expect(widget(page, "panel").locator("img")).to_have_count(0)

        ask(page, "hang")
        expect(page.locator(".card.streaming")).to_contain_text("Thinking")
        expect(page.locator(".ending:visible")).to_have_count(0)  # Nothing of the last run lingers.
        press(page, "stop")
        expect(ending(page)).to_contain_text("Ended: cancelled")
        assert server.hung_up.wait(30)

        ask(page, "drop")
        expect(ending(page)).to_contain_text("The connection ended in the middle of a reply")


@pytest.mark.slow
def test_forking_keeps_the_original_and_says_when_the_script_has_no_reply(app, page):
    visit(page, f"{app}/?scenario=order-status")
    press(page, "fork")
    widget(page, "fork-form").get_by_label("order_id").fill("ORD-9999")
    press(page, "fork-go")
    expect(page.locator(".card.assistant").last).to_contain_text("There is no order ORD-9999")
    expect(page.locator(".verdict")).to_contain_text("different arguments")
    page.get_by_text("Original", exact=True).click()
    expect(page.locator(".card.assistant").last).to_contain_text("in transit")

    visit(page, f"{app}/?scenario=ignored-result")
    press(page, "fork")
    page.get_by_text("Result of call 1").click()
    widget(page, "fork-form").locator("textarea").fill("Lost at sea.")
    press(page, "fork-go")
    expect(ending(page)).to_contain_text("The script has no reply")
    expect(page.get_by_role("link", name="Set up a real model")).to_be_visible()
    press(page, "fork-played")
    page.get_by_label("Your text").fill("It sank.")
    page.get_by_role("button", name="Send the reply").click()
    expect(ending(page)).to_contain_text("Ended: answered")
    expect(page.locator(".chip.source")).to_have_text(["Scripted", "Played by you"])


@pytest.mark.slow
def test_with_no_model_the_learner_plays_it_and_the_real_tool_runs(app, page):
    visit(page, app)
    ask(page, "What date is in ten days?")
    expect(ending(page)).to_contain_text("You are the model")
    page.get_by_role("combobox", name="Ask for a tool").click()
    page.get_by_role("option", name="calculate_due_date").click()
    page.get_by_label("days_after").fill("10")
    page.get_by_role("button", name="Send the reply").click()
    expect(page.locator(".card.tool")).to_contain_text("2026-03-19")
    settle(page)
    expect(page.locator(".chip.outcome")).to_have_count(0)  # A model is not told the outcome.
    page.get_by_label("Your text").fill("The 19th.")
    page.get_by_role("button", name="Send the reply").click()
    expect(ending(page)).to_contain_text("Ended: answered")


@pytest.mark.slow
def test_a_trace_is_saved_opened_and_run_again_and_a_damaged_one_is_refused(app, open_page, tmp_path):
    page, other = open_page(), open_page()
    visit(page, f"{app}/?scenario=order-and-date")
    press(page, "trace-menu")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save trace").click()
    download.value.save_as(saved := tmp_path / "trace.json")
    (damaged := tmp_path / "damaged.json").write_bytes(saved.read_bytes()[:900])

    visit(other, app)
    press(other, "trace-menu")
    other.locator("input[type=file]").set_input_files(damaged)
    expect(other.get_by_text("This file is cut short")).to_be_visible()
    other.locator("input[type=file]").set_input_files(saved)
    expect(tools_run(other)).to_have_text("2")
    settle(other)
    press(other, "trace-menu")
    press(other, "replay")
    expect(other.locator(".card.streaming")).to_be_visible()
    expect(ending(other)).to_contain_text("Ended: answered")
    expect(other.locator(".chip.source")).to_have_text("Scripted")


@pytest.mark.slow
def test_a_double_click_a_second_tab_and_a_reload_approve_one_write(app, page):
    visit(page, f"{app}/?scenario=duplicate-write")
    second = page.context.new_page()
    visit(second, page.url)
    page.reload()
    expect(page.get_by_label("town")).to_have_value("Namhae")
    page.get_by_label("night").fill("soon")
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_text("The edit does not fit the schema")).to_be_visible()
    page.get_by_label("night").fill("2026-03-15")
    page.get_by_role("button", name="Approve").dblclick()
    expect(page.locator(".card.tool")).to_contain_text("Booked BK-001: one room in Namhae, 2026-03-15")
    second.get_by_role("button", name="Approve").click()  # Still the first call's form.
    expect(second.locator(".card.tool")).to_have_count(1)
    settle(second)
    expect(ending(second)).to_contain_text("waits for your decision")
    second.get_by_role("button", name="Reject").click()
    expect(second.locator(".chip.outcome").last).to_contain_text("rejected")
    expect(tools_run(second)).to_have_text("1")


@pytest.mark.slow
def test_presenter_mode_has_large_type_and_a_reset_key(app, page):
    visit(page, f"{app}/why-tools?scenario=order-status&step=2&present=1")
    size = page.locator(".card.user").evaluate("card => parseFloat(getComputedStyle(card).fontSize)")
    assert size >= 20
    expect(page.get_by_text("Take it with you")).to_have_count(0)
    page.keyboard.press("ArrowRight")
    expect(tools_run(page)).to_have_text("1")
    settle(page)
    page.keyboard.press("x")
    expect(page.locator(".invitation")).to_be_visible()


@pytest.mark.slow
def test_on_a_phone_the_panel_is_in_view_folds_away_and_returns_with_a_run(app, open_page):
    page = open_page(width=390, height=800)
    visit(page, f"{app}/?scenario=order-status&order_id=ORD-1001")
    expect(ending(page)).to_be_in_viewport()
    page.locator(".fold summary").click()
    expect(ending(page)).to_be_hidden()
    press(page, RUN)
    expect(page.locator(".card.tool")).to_be_visible()
    expect(ending(page)).to_be_in_viewport()
    assert page.evaluate("document.querySelector('.stMain').scrollWidth") <= 390
