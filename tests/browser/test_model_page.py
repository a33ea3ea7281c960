import os

import pytest
from playwright.sync_api import expect

from tests.support.browser import choose, expand, press, running_app, settle, visit, widget
from tests.support.hub import Hub
from tests.support.langsmith_server import LangSmithServer
from tests.support.model_server import MODEL, ModelServer, reply_to
from toolcall_lab.sources.local.model import is_supported

TYPED_KEY, HOST_KEY = "typed-secret", "host-secret"


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def key_input(page):
    return widget(page, "server-key").locator("input")


def fill(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.get_by_label(label, exact=True).press("Enter")
    settle(page)


def name_server(page, url):
    open_tab(page, "On a server")
    choose(page, "preset-en", "Custom URL")
    widget(page, "url-custom-en").wait_for()
    fill(page, "Base URL", url)


def keys_sent(server):
    return {request.headers.get("authorization") for request in server.requests + server.listings}


def test_a_typed_key_reaches_its_own_server_and_no_other(app, page):
    with ModelServer(key=TYPED_KEY) as first, ModelServer(lambda body: reply_to(body, "Soon.")) as second:
        visit(page, f"{app}/model")
        name_server(page, first.url)
        press(page, "list-models")
        expect(page.get_by_text("This server wants a key")).to_be_visible()
        key_input(page).fill(TYPED_KEY)
        press(page, "list-models")
        widget(page, "listed-model-en").wait_for()
        press(page, "connect")
        expect(page.locator(".verdict")).to_contain_text("Tool calling works")
        expect(page.locator(".card.tool")).to_contain_text("ORD-1002: in transit")
        expect(key_input(page)).to_have_value("")
        assert first.requests[0].body["model"] == MODEL

        page.reload()
        expect(widget(page, "box-in-use")).to_contain_text(first.url)
        open_tab(page, "On a server")
        key_input(page).fill("a-newer-key-0123456789")
        press(page, "test-model")
        expect(page.locator(".verdict.differs")).to_be_visible()
        assert first.requests[-1].headers["authorization"] == "Bearer a-newer-key-0123456789"
        settle(page)
        key_input(page).fill(TYPED_KEY)
        page.get_by_label("Base URL").fill(second.url)
        press(page, "connect")
        expect(page.locator(".verdict")).to_contain_text("answered without calling the tool")
        assert keys_sent(second) == {None}

    press(page, "no-model")
    expect(widget(page, "box-in-use")).to_contain_text("No model")


def test_one_control_sets_the_format_and_a_result_holds_only_for_what_was_tested(app, page):
    def switch(format):
        choose(page, "format-in-use-en", format)
        settle(page)

    verdict = expect(page.locator(".verdict"))
    with ModelServer() as server:
        visit(page, f"{app}/model")
        name_server(page, server.url)
        expect(page.get_by_text("Responses", exact=True)).to_have_count(1)
        fill(page, "Model name", MODEL)
        switch("Anthropic Messages")
        press(page, "connect")
        verdict.to_contain_text("did not pass")
        assert [request.path for request in server.requests] == ["/v1/messages"]
        switch("Chat Completions")
        press(page, "connect")
        verdict.to_contain_text("Tool calling works")
        switch("Responses")
        verdict.to_contain_text("has changed since this test")
        page.reload()
        verdict.to_contain_text("has changed since this test")
        switch("Chat Completions")
        verdict.to_contain_text("Tool calling works")
        switch("Responses")
        press(page, "test-model")
        verdict.to_contain_text("did not pass")


@pytest.mark.slow
def test_the_hosts_keys_wait_to_be_chosen_and_a_shared_visitor_gets_none(open_page, tmp_path):
    with ModelServer(key=HOST_KEY) as server, LangSmithServer() as langsmith:
        settings = {
            "OPENAI_API_KEY": HOST_KEY,
            "OPENAI_BASE_URL": server.url,
            "LANGSMITH_API_KEY": HOST_KEY,
            "LANGSMITH_ENDPOINT": langsmith.url,
        }
        with running_app(tmp_path, env=settings) as app:
            page = open_page()
            visit(page, f"{app.url}/model")
            name_server(page, server.url)
            expect(page.get_by_text("Found OPENAI_API_KEY in the environment")).to_be_visible()
            fill(page, "Model name", MODEL)
            press(page, "connect")
            expect(page.locator(".verdict")).to_contain_text("none was sent")
            assert keys_sent(server) == {None}
            widget(page, "found-key-en").locator("label").click()
            expect(key_input(page)).to_have_count(0)
            press(page, "connect")
            expect(page.locator(".verdict")).to_contain_text("Tool calling works")
            assert HOST_KEY not in page.content() and langsmith.requests == []

            open_tab(page, "LangSmith")
            press(page, "send-langsmith")
            expect(page.get_by_text("Masking is on.")).to_be_visible()
            press(page, "test-model")
            expect(widget(page, "send-langsmith")).to_be_visible()
            expect(page.locator(".verdict")).to_be_visible()
            settle(page)
            sent, server.handler = len(langsmith.runs), lambda body: reply_to(body, "Soon.")
            press(page, "test-model")
            expect(page.locator(".verdict")).to_contain_text("answered without calling")
            assert "ORD-1002" in langsmith.text and len(langsmith.runs) == sent

            guest = open_page()
            guest.context.set_extra_http_headers({"X-Forwarded-For": "127.0.0.1"})
            visit(guest, f"{app.url}/model")
            expect(guest.get_by_role("tab")).to_have_text(["On a server", "LangSmith"])
            expect(widget(guest, "preset-en").locator("button")).to_have_text(
                ["OpenAI", "Anthropic", "Gemini", "OpenRouter"]
            )
            expect(guest.get_by_label("Base URL")).to_be_disabled()
            open_tab(guest, "LangSmith")
            press(guest, "send-langsmith")
            expect(guest.get_by_text("a LangSmith key of your own")).to_be_visible()
            for private in (server.url, langsmith.url, "_API_KEY", str(tmp_path)):
                assert private not in guest.content()
            visit(guest, f"{app.url}/playground")
            expect(widget(guest, "weather-en").locator("button")).to_have_count(3)
            assert "search_web" not in guest.content()


@pytest.mark.slow
@pytest.mark.skipif(not is_supported(), reason="xllamacpp has no wheel for this platform")
def test_a_download_is_sized_first_and_can_be_cancelled_and_retried(page, tmp_path):
    with (
        Hub(b"GGUF" + bytes(12_000_000)) as hub,
        running_app(tmp_path, env={"HF_ENDPOINT": hub.url, "HF_HOME": str(tmp_path / "hf")}) as app,
    ):
        visit(page, f"{app.url}/model")
        expect(page.get_by_text("about 1.3 GB")).to_be_visible()
        press(page, "run-local")
        expect(page.get_by_text("has no public file")).to_be_visible()

        expand(page, "other-model")
        fill(page, "Hugging Face repository", hub.repo)
        fill(page, "File in that repository", hub.file)
        press(page, "other-local")
        expect(page.get_by_text("a download of 12 MB")).to_be_visible()
        assert "GET" not in [method for method, path, _ in hub.requests if hub.file in path]
        hub.stall_after = 11_000_000
        press(page, "download-local")
        expect(page.get_by_text("10 MB of 12 MB")).to_be_visible()
        press(page, "cancel-local")
        expect(widget(page, "run-local")).to_be_visible()
        assert list((tmp_path / "models").rglob("*")) == []

        hub.stall_after = None
        press(page, "other-local")
        widget(page, "download-local").wait_for()
        hub.refusal = 403, "Forbidden"
        press(page, "download-local")
        expect(page.get_by_text("HTTP 403")).to_be_visible()
        hub.refusal = None
        press(page, "retry-local")
        expect(page.get_by_text("llama.cpp could not load")).to_be_visible()  # It only looks like a model.


@pytest.mark.real_model
@pytest.mark.skipif(not os.environ.get("TEST_GGUF"), reason="TEST_GGUF names no model")
def test_the_in_app_model_calls_a_tool_for_a_typed_question(page, tmp_path):
    minutes = 60_000
    with running_app(tmp_path) as app:
        visit(page, f"{app.url}/model")
        expand(page, "other-model")
        for label, variable in [
            ("Or the path of a GGUF file", "TEST_GGUF"),
            ("Path of a chat template (optional)", "TEST_CHAT_TEMPLATE"),
        ]:
            if path := os.environ.get(variable):
                fill(page, label, os.path.realpath(path))
        press(page, "other-local")
        expect(page.get_by_text("is running on this computer")).to_be_visible(timeout=5 * minutes)
        page.get_by_role("link", name="Chat in the playground").click()
        widget(page, "chat").locator("textarea").fill("What is the status of order ORD-1002?")
        page.keyboard.press("Enter")
        page.locator(".ending").wait_for(timeout=6 * minutes)
        print(widget(page, "panel").inner_text())
        expect(page.locator(".run-label")).to_contain_text("Live")
        expect(page.locator(".card.assistant").first).to_contain_text("lookup_order_status")
        expect(page.locator(".card.tool").first).to_contain_text("ORD-1002: in transit")
        expect(page.locator(".card.assistant").last).to_contain_text("transit")
        expect(page.locator(".ending")).to_contain_text("answered")
