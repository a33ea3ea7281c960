import os

import pytest
from playwright.sync_api import expect

from tests.support.browser import choose, running_app, settle, visit, widget
from tests.support.model_server import MODEL, reply_to, stand_in
from tests.support.own_tools import SHOP, server_command, written

pytestmark = pytest.mark.slow

NOTEBOOK = '''
def add_note(text: str, pinned: bool | None = None) -> str:
    """Add a note."""
    with open("notes.txt", "a", newline="") as notes:
        notes.write(text)
    return "Added."
'''


def send(page, key, question):
    widget(page, key).locator("textarea").fill(question)
    widget(page, key).locator("textarea").press("Enter")


def test_the_playground_offers_calls_allows_and_reloads_own_tools(open_page, serve, tmp_path):
    shop = written(tmp_path, "shop.py", SHOP)
    flags = [
        "--tools-file",
        shop,
        "--mcp",
        server_command(tmp_path),
        "--base-url",
        serve().url,
        "--model",
        MODEL,
    ]
    with running_app(tmp_path, *flags) as app:
        visit(page := open_page(), f"{app.url}/playground")
        expect(widget(page, "own-offered-en")).to_contain_text("room_of")
        page.get_by_role("textbox", name="item").fill("kettle")
        page.get_by_role("button", name="Call", exact=True).click()
        expect(page.locator(".direct-result")).to_contain_text("42 units")
        send(page, "chat", "One")
        page.get_by_role("button", name="Approve").click()
        expect(page.locator(".card.tool")).to_contain_text("7 units")
        settle(page)
        choose(page, "own-allowed-en", "count_stock")
        settle(page)

        shop.write_text("def (")
        visit(second := open_page(), f"{app.url}/playground")
        expect(second.get_by_text("SyntaxError")).to_be_visible()
        expect(widget(second, "own-offered-en")).to_contain_text("room_of")
        shop.write_text(SHOP.replace("} units", "} pieces"))
        second.get_by_role("button", name="Look again").click()
        expect(widget(second, "own-offered-en")).to_contain_text("count_stock", timeout=60_000)
        send(second, "chat", "Two")
        expect(second.locator(".card.tool")).to_contain_text("7 pieces")


def test_one_approval_on_compare_writes_once_and_exactly(page, serve, tmp_path):
    text = "First line\r\n" + "long " * 600
    calls = [("add_note", {"text": text, "pinned": None})]
    server = serve(lambda body: stand_in(body) if body["messages"][2:] else reply_to(body, calls=calls))
    flags = [
        "--tools-file",
        written(tmp_path, "notebook.py", NOTEBOOK),
        "--base-url",
        server.url,
        "--model",
        MODEL,
    ]
    with running_app(tmp_path, *flags) as app:
        visit(page, f"{app.url}/compare")
        send(page, "own-question", "Note it.")
        expect(page.get_by_role("button", name="Approve")).to_have_count(2)
        widget(page, "pause-manual").get_by_role("button", name="Approve").click()
        expect(page.locator(".card.tool")).to_contain_text("Added.")
        settle(page)
        widget(page, "pause-prebuilt").get_by_role("button", name="Reject").click()
        expect(page.locator(".card.tool")).to_have_count(2)
    assert (tmp_path / "notes.txt").read_bytes() == text.encode()


def test_a_visitor_through_a_proxy_gets_only_the_samples(page, tmp_path):
    with running_app(tmp_path, "--tools-file", written(tmp_path, "shop.py", SHOP)) as app:
        page.set_extra_http_headers({"x-forwarded-for": "127.0.0.1"})
        visit(page, f"{app.url}/playground")
        expect(widget(page, "tools-en")).to_contain_text("lookup_order_status")
        expect(page.get_by_text("count_stock")).to_have_count(0)


@pytest.mark.real_model
@pytest.mark.skipif(not os.environ.get("TEST_GGUF"), reason="TEST_GGUF names no model")
def test_a_real_model_uses_a_file_and_a_server_through_both_loops(page, tmp_path):
    flags = ["--tools-file", written(tmp_path, "shop.py", SHOP), "--mcp", server_command(tmp_path)]
    flags += ["--allow", "count_stock", "--allow", "room_of", "--gguf", os.environ["TEST_GGUF"]]
    flags += ["--chat-template", template] if (template := os.environ.get("TEST_CHAT_TEMPLATE")) else []
    with running_app(tmp_path, *flags) as app:
        for question, result in [
            ("How many of the item kettle are in stock?", "42"),
            ("Which room does Ada work in?", "517"),
        ]:
            visit(page, f"{app.url}/compare")
            send(page, "own-question", question)
            expect(page.locator(".card.tool", has_text=result)).to_have_count(2, timeout=300_000)
            expect(page.locator(".ending", has_text="answered")).to_have_count(2, timeout=300_000)
            print(widget(page, "panel").inner_text())
