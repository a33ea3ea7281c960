import threading

import pytest
from playwright.sync_api import expect

from tests.support.browser import free_port, press, running_app, settle, visit, widget
from tests.support.classes import CLASS, join, printed
from tests.support.model_server import MODEL, ModelServer, reply_to
from tests.support.runs import eventually

KEY = "sk-host-0123456789abcdefghij"
USAGE = {"prompt_tokens": 9_000, "completion_tokens": 500}


def ask(page, question):
    box = widget(page, "own-question").locator("textarea")
    box.fill(question)
    box.press("Enter")


@pytest.mark.slow
def test_members_queue_for_the_model_until_their_budget_is_gone(open_page, tmp_path):
    gate = threading.Event()

    def answer(body):
        gate.wait(120)
        return reply_to(body, f"You asked: {body['messages'][-1]['content']}", usage=USAGE)

    with ModelServer(answer, key=KEY) as model:
        flags = [*CLASS, "--model", MODEL]
        flags += ["--learner-budget", "12000", "--class-budget", "100000"]
        options = {
            "port": free_port(),
            "env": {"TOOLCALL_LAB_BASE_URL": model.url, "TOOLCALL_LAB_API_KEY": KEY},
        }
        ann, bob, outsider = open_page(), open_page(), open_page()
        with running_app(tmp_path, *flags, **options) as app:
            visit(outsider, app.url)
            expect(outsider.get_by_text(MODEL)).to_have_count(0)
            for page, nickname in ((ann, "Ann"), (bob, "Bob")):
                join(page, printed(app, "Join link"), nickname)
                expect(page.get_by_text("Your budget: 12,000 of 12,000 tokens left")).to_be_visible()
                visit(page, app.url)

            ask(ann, "first")
            eventually(lambda: model.requests)
            ask(bob, "given up")
            expect(bob.get_by_text("waiting for the model: place 1")).to_be_visible()
            press(bob, "stop")
            settle(bob)
            ask(bob, "second")
            expect(bob.get_by_text("waiting for the model: place 1")).to_be_visible()
            assert len(model.requests) == 1
            gate.set()
            expect(widget(ann, "panel")).to_contain_text("You asked: first")
            expect(widget(bob, "panel")).to_contain_text("You asked: second")
            settle(ann)
            assert [request.body["max_tokens"] for request in model.requests] == [1024, 1024]
            assert KEY not in ann.content()
            for page in (ann, bob, outsider):
                page.goto("about:blank")

        with running_app(tmp_path, *flags, **options) as app:
            visit(ann, f"{app.url}/class")
            expect(ann.get_by_text("Your budget: 2,500 of 12,000 tokens left")).to_be_visible()
            expect(ann.get_by_text("The whole class: 81,000 of 100,000 tokens left")).to_be_visible()
            visit(ann, app.url)
            ask(ann, "one too many")
            expect(widget(ann, "panel")).to_contain_text("and you have 2,500 left")
            settle(ann)
            expect(widget(ann, "class-banner-budget")).to_have_count(0)
            press(ann, "live-order-status-choose-1")  # With one tool, the call fits.
            expect(widget(ann, "panel")).to_contain_text("You asked: Where is")
            expect(widget(ann, "class-banner-budget")).to_contain_text("Your own budget has 0 tokens left")
            press(ann, "class-budget-ok")
            settle(ann)

            ann.locator("[class*=st-key-run-order-status] button").first.click()
            expect(widget(ann, "panel").locator(".ending.answered")).to_be_visible()
            settle(ann)
            ask(ann, "I play the model")
            expect(ann.locator(".run-label")).to_contain_text("Played by you", ignore_case=True)
            assert len(model.requests) == 3
