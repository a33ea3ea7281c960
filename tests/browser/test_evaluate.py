"""The evaluate page."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser import choose, press, running_app, settle, visit, widget
from tests.support.model_server import HANG, ModelServer, Reply, error, reply_to, stand_in
from toolcall_lab.cli.main import main
from toolcall_lab.evaluation.scores import fraction, shipped_summary

pytestmark = pytest.mark.slow


def test_two_variants_are_charted_and_a_miss_opens_its_finding(app, page):
    visit(page, f"{app}/evaluate")
    choose(page, "evaluate-questions", "English")
    settle(page)
    press(page, "evaluate")
    scores = [each["by_language"]["en"].values() for each in shipped_summary().values()]
    expect(page.locator(".bartext")).to_have_text(
        [fraction(one) for each in scores for one in each], timeout=90_000
    )
    expect(widget(page, "box-scores")).to_contain_text("Recorded: SmolLM2")

    page.reload()
    page.get_by_role("button", name="Hello").first.click()
    expect(page.locator(".verdict")).to_contain_text("Expected")
    expect(page.locator(".finding[data-kind=invented_argument]")).to_be_visible()
    expect(page.locator(".checkpoints tr")).to_have_count(6)


def test_own_questions_run_on_a_live_model_and_cancel_keeps_what_was_scored(browser, page, tmp_path):
    def model(body):
        return Reply([HANG]) if body["messages"][1]["content"] == "hang" else stand_in(body)

    def upload(text):
        file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": text.encode("utf-8-sig")}
        with page.expect_response(lambda response: response.request.method == "PUT"):
            widget(page, "own-questions").locator("input").set_input_files(file)
        settle(page)
        press(page, "evaluate")

    with (
        ModelServer(model) as server,
        running_app(tmp_path, "--base-url", server.url, "--model", "m1") as app,
    ):
        visit(page, f"{app.url}/evaluate")
        choose(page, "evaluate-questions", "My CSV")
        upload("Question;Tools\r\nHello;say_hello\r\n")
        expect(page.get_by_text("mine.csv, line 2 names the tool say_hello")).to_be_visible()
        upload("My set\r\nQuestion;Tools\r\nWhere is ORD-1002?;lookup_order_status\r\nhang;\r\n")
        expect(page.get_by_text("Runs finished: 1 of 4")).to_be_visible()
        press(page, "cancel-evaluation")
        expect(page.get_by_text("Only 1 of 4 runs were scored. You cancelled the rest.")).to_be_visible()
        expect(widget(page, "box-scores")).to_contain_text("Live: m1")
        assert server.hung_up.wait(30)

        server.handler = stand_in
        visit(page, f"{app.url}/evaluate")
        expect(page.get_by_text("Using mine.csv")).to_be_visible()
        press(page, "evaluate")
        expect(widget(page, "box-scores")).to_contain_text("Resumed after 1 runs")
        choose(page, "evaluate-questions", "English")
        settle(page)
        expect(widget(page, "box-scores")).to_contain_text("mine.csv · 2 questions")
        for change, label in (("Prompt", "Your system prompt"), ("Model", "A second model")):
            choose(page, "evaluate-change", change)
            page.get_by_role("textbox", name=label).fill(f"my {change}")
            page.keyboard.press("Tab")
            settle(page)
            visit(page, f"{app.url}/evaluate")
            expect(page.get_by_role("textbox", name=label)).to_have_value(f"my {change}")


def test_a_verdict_and_an_unfinished_evaluation_outlast_a_restart(open_page, tmp_path):
    def model(body):
        return error(401, "No") if len(server.requests) > limit else reply_to(body, "No date: in transit.")

    def looks(page):
        return expect(widget(page, "looks"))

    limit, page = 3, open_page()
    sheet = b"question,tools,answer_contains\nWhere?,,in transit\nAnd now?,,in transit\n"
    with ModelServer(model) as server:
        flags = "--base-url", server.url, "--model", "m1"
        with running_app(tmp_path, *flags) as app:
            visit(page, f"{app.url}/evaluate")
            choose(page, "evaluate-questions", "My CSV")
            with page.expect_response(lambda response: response.request.method == "PUT"):
                file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": sheet}
                widget(page, "own-questions").locator("input").set_input_files(file)
            settle(page)
            press(page, "evaluate")
            expect(widget(page, "start-over")).to_be_visible(timeout=90_000)
            widget(page, "look-0").get_by_role("button", name="Right").dblclick()
            expect(widget(page, "box-scores")).to_contain_text("a person settled: 1.")
        with running_app(tmp_path, *flags) as app:
            visit(page, f"{app.url}/evaluate")
            expect(widget(page, "box-scores")).to_contain_text("a person settled: 1.", timeout=90_000)
            expect(widget(page, "box-scores")).to_contain_text("Live: m1")
            limit = 100
            press(page, "evaluate")
            expect(widget(page, "box-scores")).to_contain_text("Resumed after")
            looks(page).to_contain_text("Needs a look: 3.")

            other = open_page(locale="ko-KR")
            visit(other, f"{app.url}/evaluate")
            widget(other, "look-1").get_by_role("button", name="틀림").click()
            looks(other).to_contain_text("확인 필요 2개")
            page.reload()
            looks(page).to_contain_text("Needs a look: 2.")
            widget(page, "look-1").get_by_role("button", name="Undo").click()
            looks(page).to_contain_text("Needs a look: 3.")

            limit = len(server.requests) + 1
            press(page, "evaluate")
            looks(page).to_contain_text("Needs a look: 1.")
            limit = len(server.requests) + 4
            press(page, "start-over")
            looks(page).to_contain_text("Needs a look: 4.")
            assert len(server.requests) == limit

            press(page, "saved-menu")
            widget(page, "saved-evaluations").get_by_role("button", name="mine.csv").nth(2).click()
            expect(widget(page, "box-scores")).to_contain_text("a person settled: 1.")

            press(page, "saved-menu")
            cut_short = sorted(tmp_path.glob("evaluations/*.zip"))[1]
            widget(page, "saved-zip").locator("input").set_input_files(cut_short)
            looks(page).to_contain_text("Needs a look: 1.")
            limit += 3
            press(page, "evaluate")
            expect(widget(page, "box-scores")).to_contain_text("Resumed after 1 runs")


def test_scores_name_their_server_and_looks_that_are_not_listed_are_counted(page, tmp_path, monkeypatch):
    monkeypatch.setenv("TOOLCALL_LAB_HOME", str(tmp_path))
    sheet = tmp_path / "s.csv"
    sheet.write_text("question,tools,answer_contains\n" + "".join(f"Q{n}?,,in transit\n" for n in range(4)))
    addresses = []
    for _ in range(2):
        with ModelServer(lambda body: reply_to(body, "It is not:\n- delivered\n- in transit")) as server:
            assert main(["eval", str(sheet), "--base-url", server.url, "--model", "m"]) == 0
            addresses.insert(0, urlsplit(server.url).netloc)
    with running_app(tmp_path) as app:
        visit(page, f"{app.url}/evaluate")
        expect(widget(page, "box-scores")).to_contain_text(addresses[0], timeout=90_000)
        expect(widget(page, "looks")).to_contain_text("2 more will appear")
        widget(page, "look-0").get_by_role("button", name="Wrong").click()
        expect(widget(page, "looks")).to_contain_text("1 more will appear")
        settle(page)
        press(page, "saved-menu")
        entries = widget(page, "saved-evaluations").get_by_role("button", name="s.csv")
        expect(entries).to_contain_text([f"s.csv · m · {address}" for address in addresses])
