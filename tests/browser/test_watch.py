"""The Watch page, for a watched agent and for a drill."""

import os
import re
import subprocess
import sys
import threading

import httpx2
import pytest
from playwright.sync_api import expect

from tests.support.browser import ROOT, choose, free_port, press, running_app, settle, visit, widget
from tests.support.classes import CLASS
from tests.support.model_server import DONE, ModelServer, Reply, chunk, reply_to
from toolcall_lab.ui.pages.watch import MAX_LISTED

pytestmark = pytest.mark.slow

LAB = [sys.executable, "-m", "toolcall_lab"]
AGENT = [sys.executable, str(ROOT / "tests" / "drill" / "agent.py")]
KEY = "sk-the-agents-own-key-123"


def test_conversations_fill_the_panel_live(open_page, tmp_path):
    go_on, port = threading.Event(), free_port()

    def answer():
        yield chunk({"content": f"<b>Ninety</b> {KEY} and "})
        go_on.wait(60)
        yield chunk({"content": "no more."}, "stop") + DONE

    def model(body):
        calls = [("price_stay", {"town": town, "nights": 2}) for town in ("Namhae", "Uljin")]
        return Reply(answer()) if body["messages"][1:] else reply_to(body, calls=calls)

    command = [*LAB, "watch", "--no-browser", f"--port={port}"]
    with (
        ModelServer(model) as server,
        running_app(tmp_path, port=port, command=command, env={"OPENAI_BASE_URL": server.url}) as app,
    ):
        visit(page := open_page(), f"{app.url}/watch")
        [proxy] = re.findall(r"OPENAI_BASE_URL=(\S+)", app.log.read_text())
        env = os.environ | {"OPENAI_BASE_URL": proxy, "OPENAI_API_KEY": KEY}
        with subprocess.Popen(AGENT, cwd=tmp_path, env=env):
            expect(page.locator(".card.streaming")).to_contain_text("<b>Ninety</b> [key]")
            expect(page.locator(".card.tool").first).to_contain_text("2 nights in Namhae")
            go_on.set()
        expect(page.locator(".ending.answered")).to_be_visible()
        expect(page.locator(".chip.source")).to_have_text("Watched: m")
        subprocess.run([*AGENT, "first-only"], cwd=tmp_path, env=env)
        expect(page.locator(".notice")).to_contain_text("no result for this ID")
        settle(page)
        for view, shown in [("Diagnose", ".finding"), ("Time", ".js-plotly-plot"), ("Wire", ".card.request")]:
            choose(page, "view-choice", view)
            expect(page.locator(shown).first).to_be_visible()
        assert KEY not in page.content() and proxy.split("/")[3] not in page.content()
        choose(page, "view-choice", "Messages")
        settle(page)
        press(page, "choice-conversation-1")
        expect(page.locator(".card.tool")).to_have_count(2)
        settle(page)
        for each in (page, open_page()):
            visit(each, page.url)
            expect(each.locator(".card.tool")).to_have_count(2)


def test_each_row_of_a_drill_opens_its_trace_for_the_host_alone(open_page, tmp_path):
    def drill(*habits):
        options = ["--tool", "price_stay", "--only", "one-call,cut-off-call", "--", *AGENT, *habits]
        env = os.environ | {"TOOLCALL_LAB_HOME": str(tmp_path), "PYTHONPATH": str(ROOT)}
        subprocess.run([*LAB, "drill", *options], cwd=tmp_path, env=env, stdout=subprocess.DEVNULL)

    with running_app(tmp_path) as app:
        visit(page := open_page(), f"{app.url}/watch")
        drill("completes")
        expect(widget(page, "box-fault-cut-off-call")).to_contain_text("It ran the tool")
        expect(page.locator(".chip.reason").first).to_have_text("finish_reason: length")
        expect(page.locator(".chip.source")).to_have_text("Scripted")
        drill()
        expect(widget(page, "text")).to_contain_text("2 passed")
        settle(page)
        press(page, "fault-cut-off-call")
        expect(page.locator(".chip.title")).to_have_text("cut-off-call")
        expect(page.locator(".card.tool")).to_have_count(0)
        settle(page)
        visit(other := open_page(), page.url)
        expect(other.locator(".chip.reason")).to_have_text("finish_reason: length")
        widget(other, "box-fault-cut-off-call").get_by_role("link").click()
        expect(other.get_by_role("heading", name="A cut-off call must never run")).to_be_in_viewport()
    with running_app(tmp_path, *CLASS) as app:
        visit(page := open_page(), f"{app.url}/watch?fault=one-call")
        expect(page.locator(".card, .st-key-faults")).to_have_count(0)


def test_a_long_request_is_shortened_in_wire_and_saved_whole(open_page, tmp_path):
    port, history = free_port(), [{"role": "user", "content": f"남해 {at} " * 200} for at in range(80)]
    command = [*LAB, "watch", "--no-browser", f"--port={port}"]
    with (
        ModelServer() as server,
        running_app(tmp_path, port=port, command=command, env={"OPENAI_BASE_URL": server.url}) as app,
    ):
        visit(page := open_page(), f"{app.url}/watch")
        [proxy] = re.findall(r"OPENAI_BASE_URL=(\S+)", app.log.read_text())
        httpx2.post(f"{proxy}/chat/completions", json={"model": "m", "messages": history}, trust_env=False)
        expect(page.locator(".ending.answered")).to_be_visible()
        settle(page)
        choose(page, "view-choice", "Wire")
        expect(page.locator(".card.request")).to_contain_text("messages[4:40] is not shown")
        page.get_by_role("button", name="Trace file").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Save request").click()
        assert download.value.path().read_bytes() == server.requests[0].raw


def test_the_page_lists_all_follows_the_active_one_and_shows_a_file_and_a_drill(open_page, tmp_path):
    def ask(*texts):
        history = [{"role": ("user", "assistant")[at % 2], "content": text} for at, text in enumerate(texts)]
        httpx2.post(f"{proxy}/chat/completions", json={"model": "m", "messages": history}, trust_env=False)

    port, count = free_port(), MAX_LISTED + 2
    command = [*LAB, "watch", "--no-browser", f"--port={port}", f"--save={tmp_path / 'run.json'}"]
    with (
        ModelServer(lambda body: reply_to(body, f"Heard {body['messages'][-1]['content']}")) as server,
        running_app(tmp_path, port=port, command=command, env={"OPENAI_BASE_URL": server.url}) as app,
    ):
        visit(page := open_page(), f"{app.url}/watch")
        [proxy] = re.findall(r"OPENAI_BASE_URL=(\S+)", app.log.read_text())
        last_reply, listed = page.locator(".card.assistant").last, page.locator("[class*=key-choice-conv]")
        for number in range(1, count + 1):
            ask(f"Q{number}?")
        expect(last_reply).to_contain_text(f"Heard Q{count}?")
        expect(listed).to_have_count(MAX_LISTED)
        ask("Q1?", "Heard Q1?", "And then?")
        expect(last_reply).to_contain_text("Heard And then?")
        settle(page)
        press(page, "list-older")
        expect(listed).to_have_count(count)

        settle(page)
        press(page, "trace-menu")
        page.locator("input[type=file]").set_input_files(tmp_path / "run-2.json")
        expect(page.locator(".opened")).to_have_text("The panel shows the file run-2.json.")
        expect(last_reply).to_contain_text("Heard Q2?")

        env = os.environ | {"TOOLCALL_LAB_HOME": str(tmp_path), "PYTHONPATH": str(ROOT)}
        options = ["--tool", "price_stay", "--only", "one-call", "--", *AGENT]
        subprocess.run([*LAB, "drill", *options], cwd=tmp_path, env=env, check=True)
        expect(widget(page, "box-fault-one-call")).to_contain_text("passed")
        settle(page)
        press(page, "fault-one-call")
        expect(page.locator(".chip.source")).to_have_text("Scripted")
        expect(page.locator(".card.tool")).to_contain_text("ran · ")
        expect(page.locator(".opened")).to_have_count(0)
        settle(page)
        press(page, "follow")
        expect(last_reply).to_contain_text("Heard And then?")
