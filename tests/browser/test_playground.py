import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from playwright.sync_api import expect

from tests.support.browser import choose, expand, press, running_app, settle, visit, widget
from tests.support.model_server import HANG, MODEL, ModelServer, Reply, stand_in

pytestmark = pytest.mark.slow

OWN_TOOL = '''from langchain_core.tools import tool
@tool
def {name}(word: str) -> str:
    """Say a word loudly."""
    return word.upper() + "!"
'''


def hang_on_request(body):
    return Reply([HANG]) if body["messages"][-1]["content"] == "Hang" else stand_in(body)


@pytest.fixture(scope="module")
def server():
    with ModelServer(hang_on_request) as server:
        yield server


@pytest.fixture(scope="module")
def playground(browser, server, tmp_path_factory):
    flags = ["--base-url", server.url, "--model", MODEL]
    host_secrets = {"OPENAI_API_KEY": "host-secret", "OPENAI_ORG_ID": "org-secret"}
    with running_app(tmp_path_factory.mktemp("playground"), *flags, env=host_secrets) as app:
        yield f"{app.url}/playground"


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def send(page, question):
    box = widget(page, "chat").locator("textarea")
    box.fill(question)
    box.press("Enter")


def ask(page, question):
    send(page, question)
    expect(page.locator(".card.user").last).to_contain_text(question)
    settle(page)


def switch(page, key):
    widget(page, key).locator("label").click()
    settle(page)


def toggle_tools(page, *names):
    for name in names:
        choose(page, "tools-en", name)
        settle(page)


def build(page, code):
    page.locator(".cm-content").click()
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(code)
    page.get_by_role("button", name="Build the tool").click()


def questions(request):
    return [message["content"] for message in request.body["messages"] if message["role"] == "user"]


def test_every_setting_reaches_the_request_and_survives_a_reload(playground, server, page):
    visit(page, playground)
    expect(widget(page, "chat")).to_be_in_viewport()
    toggle_tools(page, "lookup_order_status", "calculate_due_date", "book_room")
    choose(page, "weather-en", "Down")
    open_tab(page, "Prompt and descriptions")
    page.get_by_label("System prompt").fill("Be brief.")
    widget(page, "describe-get_weather-en").locator("textarea").fill("Skies.")
    before = len(server.requests)
    ask(page, "One")
    first, _ = server.requests[before:]
    assert [tool["function"]["description"] for tool in first.body["tools"]] == ["Skies."]
    assert first.body["messages"][0]["content"] == "Be brief."
    expect(page.locator(".card.tool")).to_contain_text("ConnectionError")

    visit(page, playground.replace("playground", "model"))
    visit(page, playground)
    open_tab(page, "Prompt and descriptions")
    expect(page.get_by_label("System prompt")).to_have_value("Be brief.")
    open_tab(page, "Loop and limits")
    choose(page, "loop-en", "Prebuilt agent")
    ask(page, "Two")
    assert questions(server.requests[-1]) == ["One", "Two"]
    expect(page.locator(".run-label")).to_contain_text("Prebuilt agent")

    switch(page, "memory-en")
    send(page, "Hang")
    widget(page, "stop").wait_for()
    send(page, "Three")
    expect(page.get_by_text("Not sent")).to_be_visible()
    expect(widget(page, "chat").locator("textarea")).to_have_value("Three")
    press(page, "stop")
    widget(page, "limit-model_calls-en").locator("input").fill("1")
    ask(page, "Three")
    assert questions(server.requests[-1]) == ["Three"]
    expect(page.locator(".ending")).to_contain_text("limit")

    switch(page, "stepping-en")
    press(page, "new-chat")
    expect(page.get_by_text("0 of 30 questions")).to_be_visible()
    before = len(server.requests)
    ask(page, "Four")
    assert len(server.requests) == before
    press(page, "run-to-end")
    expect(page.locator(".card.tool")).to_have_count(1)

    choose(page, "language", "한국어")
    open_tab(page, "루프와 한도")
    expect(widget(page, "limit-model_calls-ko").locator("input")).to_have_value("1")


def test_a_tool_of_ones_own_is_built_called_and_offered(playground, page):
    visit(page, playground)
    open_tab(page, "Your own tool")
    build(page, "def broken(:")
    expect(page.get_by_test_id("stAlert")).to_contain_text("Line 1")
    build(page, OWN_TOOL.format(name="get_weather"))
    expect(page.get_by_test_id("stAlert")).to_contain_text("already called get_weather")
    expect(widget(page, "offer-en")).to_have_count(0)

    build(page, OWN_TOOL.format(name="shout"))
    expect(widget(page, "own-schema")).to_contain_text('"name": "shout"')
    page.get_by_label("word", exact=True).fill("hey")
    page.keyboard.press("Enter")
    expect(page.locator(".direct-result")).to_contain_text("HEY!")
    switch(page, "offer-en")
    visit(page, playground)
    ask(page, "Shout something")
    expect(page.locator(".card.tool")).to_contain_text("SAMPLE!")
    open_tab(page, "Your own tool")
    expect(page.locator(".cm-content")).to_contain_text("def shout")


class Embedder(BaseHTTPRequestHandler):
    """Puts the stand-in model's query, "sample", next to Wando alone: no comparison of words would."""

    def do_POST(self):
        texts = json.loads(self.rfile.read(int(self.headers["content-length"])))["input"]
        self.server.headers_seen += str(self.headers)
        near = [text == "sample" or text.startswith("Wando") for text in texts]
        data = [{"index": index, "embedding": [is_near, not is_near]} for index, is_near in enumerate(near)]
        allowed = (self.path, self.headers["authorization"]) == ("/v1/embeddings", "Bearer own-key")
        self.send_response(200 if allowed else 401)
        self.end_headers()
        self.wfile.write(json.dumps({"data": data}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def embedder():
    with HTTPServer(("127.0.0.1", 0), Embedder) as embedder:
        embedder.headers_seen = ""
        threading.Thread(target=embedder.serve_forever, args=(0.01,), daemon=True).start()
        yield embedder
        embedder.shutdown()


def test_the_travel_search_uses_an_embeddings_server_with_its_own_key_only(playground, embedder, page):
    visit(page, playground)
    toggle_tools(page, "lookup_order_status", "calculate_due_date", "get_weather", "book_room")
    expand(page, "embeddings")
    page.get_by_label("Base URL").fill(f"http://127.0.0.1:{embedder.server_port}/v1/embeddings")
    page.get_by_label("Model name").fill("embedder")
    press(page, "use-embeddings")
    expect(page.get_by_test_id("stAlert")).to_contain_text("HTTP 401")
    widget(page, "embeddings-key").locator("input").fill("own-key")
    press(page, "use-embeddings")
    widget(page, "no-embeddings").wait_for()
    ask(page, "Where should I go?")
    expect(page.locator(".card.tool")).to_contain_text("Wando")
    assert "secret" not in embedder.headers_seen


def test_with_no_model_the_visitor_plays_it(app, page):
    visit(page, f"{app}/playground")
    for question, answer in [("Hello", "Hi there."), ("Goodbye", "Bye now.")]:
        ask(page, question)
        page.get_by_label("Your text").fill(answer)
        page.get_by_role("button", name="Send the reply").click()
        expect(page.locator(".card.assistant").last).to_contain_text(answer)
    expect(page.locator(".run-label")).to_contain_text("Played by you")
    expect(page.locator(".card.user")).to_have_count(2)


def test_a_double_submit_sends_once(playground, server, page):
    visit(page, playground)
    before = len(server.requests)
    widget(page, "chat").locator("textarea").focus()
    for _ in range(2):
        page.keyboard.insert_text("Hang")
        page.keyboard.press("Enter")
    press(page, "stop")
    expect(page.locator(".ending")).to_contain_text("cancelled")
    expect(page.locator(".card.user")).to_have_count(1)
    assert len(server.requests) <= before + 1


def test_a_typo_keeps_the_last_tool_on_offer_and_errors_keep_their_names(playground, page):
    visit(page, playground)
    open_tab(page, "Your own tool")
    build(page, OWN_TOOL.format(name="shout").replace('word.upper() + "!"', "{}[word]"))
    switch(page, "offer-en")
    build(page, "def (")
    expect(page.get_by_text("Keep offering the last shout")).to_be_visible()
    ask(page, "Shout.")
    expect(page.locator(".card.tool")).to_contain_text("The tool failed (KeyError)")
