"""The course behind real proxies with TLS: under a path, in a frame, and with an owner."""

import csv
import io
import re
import sys
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser import ROOT, choose, free_port, press, running_app, settle, visit, widget
from tests.support.classes import CLASS, join, printed, sign_in
from tests.support.proxies import caddy, nginx
from tests.support.runs import eventually
from toolcall_lab.course.lessons import load_lessons
from toolcall_lab.exercises.loading import load_exercise

pytestmark = pytest.mark.slow
PATH = "/Team/lab"
LESSON = "memory"
# As Chromium does in a frame, once third-party cookies are blocked.
REFUSE_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError"); },
})"""


@contextmanager
def behind_nginx(folder, port, *flags, strip=False, beside=""):
    url = f"https://127.0.0.1:{port}{PATH}"
    changes = {"location / {": f"{beside} location {PATH}/ {{"}
    if strip:
        changes["http://toolcall_lab;"] = "http://toolcall_lab/;"
    with (
        running_app(folder, "--public-url", url, *flags) as app,
        nginx(folder, port, [urlsplit(app.url).port], changes, tls=True),
    ):
        yield app, url


def traffic(page):
    """A page falls back quietly when its feed fails, so look at what it really used."""
    seen = SimpleNamespace(paths=set(), heard_on=set())

    def note(request):
        if request.url.startswith(("http", "ws")):
            seen.paths.add(urlsplit(request.url).path)

    def listen(socket):
        note(socket)
        socket.on("framereceived", lambda _: seen.heard_on.add(urlsplit(socket.url).path))

    page.on("request", note)
    page.on("websocket", listen)
    return seen


def solve(page):
    press(page, "show-rest")
    editor = page.get_by_role("textbox", name="Your Python code")
    expect(editor).to_be_visible()
    settle(page)
    editor.fill(load_exercise(LESSON).solution)
    editor.press("Control+Enter")
    expect(page.get_by_text(re.compile(r"All \d+ cases pass"))).to_be_visible()
    settle(page)


@pytest.mark.parametrize("strip", [False, True], ids=["prefix-kept", "prefix-stripped"])
def test_a_class_behind_https_under_a_path(open_page, tmp_path, strip):
    with behind_nginx(tmp_path, free_port(), *CLASS, strip=strip) as (app, url):
        link, passcode = printed(app, "Join link"), printed(app, "Instructor passcode")
        teacher, ann, bo = pages = [open_page() for _ in range(3)]
        seen = [traffic(page) for page in pages]
        assert link.startswith(f"{url}/class?join=")
        sign_in(teacher, link, passcode)
        expect(teacher.locator(".join-address")).to_have_attribute("href", link)
        join(ann, link, "Ann")
        join(bo, link, "Bo")
        cookie = next(each for each in ann.context.cookies() if each["name"] == "toolcall_lab")
        assert (cookie["secure"], cookie["sameSite"], cookie["path"]) == (True, "Lax", PATH)

        visit(teacher, f"{url}/why-tools")
        poll = widget(teacher, "question-no-tool")
        press(teacher, "hold-no-tool")
        expect(poll).to_contain_text("answer held")
        settle(teacher)
        press(teacher, "class-invite")
        for page, choice in ((ann, "nothing"), (bo, "looks")):
            press(page, "class-accept")
            expect(page).to_have_url(re.compile(f"^{url}/why-tools"))
            settle(page)
            press(page, f"choice-no-tool-{choice}")
        expect(poll).to_contain_text("2 of 2 answered")
        press(teacher, "split-no-tool")
        press(teacher, "reveal-no-tool")
        for page in (ann, bo):
            expect(page.locator(".choice.right")).to_be_visible()
        settle(ann)
        press(ann, "run-no-tool-invents")
        expect(widget(ann, "panel").locator(".ending")).to_be_visible()

        visit(bo, f"{url}/{LESSON}")
        solve(bo)

        visit(teacher, f"{url}/class")
        choose(teacher, "class-view", "Roster")
        for slug, name in (("why-tools", "Ann"), (LESSON, "Bo")):
            row = teacher.locator(".places tr", has_text=load_lessons("en")[slug].title)
            expect(row.locator("bdi")).to_have_text([name])
        choose(teacher, "class-view", "Manage")
        with teacher.expect_download() as download:
            press(teacher, "class-export")
        text = download.value.path().read_text(encoding="utf-8-sig")
        rows = {row["nickname"]: row for row in csv.DictReader(io.StringIO(text))}
        assert [rows[name]["why-tools/no-tool"] for name in ("Ann", "Bo")] == ["nothing", "looks"]
        assert [rows[name][f"{LESSON} exercise"] for name in ("Ann", "Bo")] == ["", "passed"]

        assert f"{PATH}/lab-feed" in seen[1].heard_on
        assert [path for each in seen for path in each.paths if not path.startswith(f"{PATH}/")] == []


def test_a_lesson_in_another_site_s_frame_keeps_its_progress(open_page, tmp_path):
    port, other_port = free_port(), free_port()
    frame = f'<iframe src="https://127.0.0.1:{port}{PATH}/{LESSON}" width=1260 height=700></iframe>'
    platform = (
        f"listen 127.0.0.1:{other_port} ssl; location = / {{ default_type text/html; return 200 '{frame}'; }}"
    )
    allowed = f"https://localhost:{port}"  # To a browser, another site than 127.0.0.1.
    with behind_nginx(tmp_path, port, "--frame-ancestors", allowed, beside=platform) as (app, _):
        assert "XSRF" not in app.log.read_text()
        page = open_page()
        page.add_init_script(REFUSE_STORAGE)

        def enter():
            page.goto(allowed)
            lesson = page.locator("iframe").element_handle().content_frame()
            widget(lesson, "settings").wait_for()
            settle(lesson)
            return lesson

        solve(lesson := enter())
        for question in load_lessons("en")[LESSON].questions.values():
            press(lesson, f"choice-{question.id}-{question.choices[0].id}")
            expect(widget(lesson, f"question-{question.id}").locator(".mine")).to_be_visible()
            settle(lesson)
        expect(lesson.locator(".ending.answered")).to_be_visible()

        lesson = enter()
        expect(lesson.locator(".ending.answered")).to_be_visible()
        cookies = {each["name"]: each for each in page.context.cookies()}
        assert all(cookies[name]["partitionKey"] for name in ("toolcall_lab", "_streamlit_xsrf"))

        lesson.locator('[class*="st-key-run-"] button').first.click()
        expect(widget(lesson, "panel").locator(".ending")).to_be_visible()
        settle(lesson)
        press(lesson, "trace-menu")
        with page.expect_response(lambda response: response.request.method == "PUT") as upload:
            file = {"name": "run.json", "mimeType": "application/json", "buffer": b"{}"}
            widget(lesson, "trace-upload").locator("input").set_input_files(file)
        assert upload.value.ok

        with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
            page.goto(f"https://localhost:{other_port}")


def test_behind_caddy_only_the_owner_s_link_opens_the_host_s_model(open_page, tmp_path):
    port = free_port()
    url, model = f"https://127.0.0.1:{port}", ["--base-url", "http://127.0.0.1:9/v1", "--model", "the-host-s"]
    with (
        running_app(tmp_path, "--public-url", url, *model) as app,
        caddy(tmp_path, port, urlsplit(app.url).port),
    ):
        page, link = open_page(), printed(app, "Owner's link")
        for address in (url, app.url):
            visit(page, f"{address}/model")
            expect(widget(page, "box-in-use")).not_to_contain_text("the-host-s")
        page.goto(f"{url}/lab-owner#{'x' * 43}")
        expect(page.get_by_text("not the current owner's link")).to_be_visible()

        sent, key = [], link.partition("#")[2]
        page.on("request", lambda request: sent.append(request.url))
        page.goto(link, wait_until="commit")
        expect(widget(page, "box-in-use")).to_contain_text("the-host-s")
        settle(page)
        assert not any(key in address for address in [page.url, *sent])
        visit(page, f"{url}/why-tools")
        press(page, "choice-no-tool-nothing")
        expect(page.locator(".choice.mine")).to_be_visible()
        eventually((tmp_path / "progress.db").exists)
    kept = [file for file in tmp_path.rglob("*") if file.is_file() and file != app.log]
    assert [file for file in kept if key.encode() in file.read_bytes()] == []


def test_streamlit_s_own_base_path(open_page, tmp_path):
    port = free_port()
    options = [f"--server.port={port}", "--server.headless=true", f"--server.baseUrlPath={PATH}"]
    command = [sys.executable, "-m", "streamlit", "run", ROOT / "app.py", *options]
    with running_app(tmp_path, port=port, command=command) as app:
        page = open_page()
        visit(page, app.url + PATH)
        seen = traffic(page)
        visit(page, f"{app.url}{PATH}/{LESSON}")
        solve(page)
        page.locator('[class*="st-key-run-"] button').first.click()
        expect(widget(page, "panel").locator(".ending")).to_be_visible()
        assert f"{PATH}/lab-feed" in seen.heard_on
        assert [path for path in seen.paths if not path.startswith(f"{PATH}/")] == []
