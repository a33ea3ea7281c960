"""Two app processes on PostgreSQL behind the shipped nginx configuration, all on loopback."""

import shutil
from contextlib import ExitStack

import psutil
import pytest
from playwright.sync_api import expect

from tests.support.browser import free_port, press, running_app, settle, visit, widget
from tests.support.classes import CLASS, join, printed, sign_in
from tests.support.postgres import scratch_database
from tests.support.proxies import nginx

PASSCODE = "one-for-every-process"
TELL_THE_UPSTREAM = {"location / {": "location / { add_header X-Upstream $upstream_addr always;"}


def upstream(page, url):
    return page.request.get(f"{url}/_stcore/health").headers["x-upstream"].split(", ")[-1]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not on PATH")
def test_a_killed_process_loses_no_saved_progress(open_page, tmp_path):
    port, ports = free_port(), [free_port(), free_port()]
    url = f"http://127.0.0.1:{port}"
    with ExitStack() as stack:
        env = {"DATABASE_URL": stack.enter_context(scratch_database()), "TOOLCALL_LAB_PASSCODE": PASSCODE}
        apps = {
            f"127.0.0.1:{each}": stack.enter_context(
                running_app(tmp_path / str(each), *CLASS, "--public-url", url, port=each, env=env)
            )
            for each in ports
        }
        stack.enter_context(nginx(tmp_path, port, ports, TELL_THE_UPSTREAM))
        (link,) = {printed(app, "Join link") for app in apps.values()}
        assert link.startswith(url)

        ann = open_page()
        scripts = []
        ann.on(
            "response", lambda response: "/static/js/" in response.url and scripts.append(response.headers)
        )
        join(ann, link, "Ann")
        assert "gzip" in {headers.get("content-encoding") for headers in scripts}
        (home,) = {upstream(ann, url) for _ in range(12)}

        # The instructor is on the other process, so what they see has crossed the database.
        teacher = open_page()
        while teacher.request.get(url) and upstream(teacher, url) == home:
            teacher.context.clear_cookies()
        sign_in(teacher, link, PASSCODE)
        visit(teacher, f"{url}/why-tools")
        poll = widget(teacher, "question-no-tool")

        visit(ann, f"{url}/why-tools")
        press(ann, "choice-no-tool-looks")
        expect(poll).to_contain_text("1 of 1 answered")
        press(ann, "run-no-tool-invents")
        expect(ann.locator(".lab-tailing .card.user")).to_be_visible()
        psutil.Process(apps[home].pid).kill()
        apps[home].wait()

        # With no reload, the page reconnects, keeps its answer, and offers afresh what its address names.
        press(ann, "afresh")
        expect(ann.locator(".choice.wrong.mine")).to_contain_text("in our database", timeout=90_000)
        assert upstream(ann, url) != home
        settle(ann)
        press(ann, "choice-first-reply-request")
        press(teacher, "show-rest")
        expect(widget(teacher, "question-first-reply")).to_contain_text("1 of 1 answered")
        press(teacher, "class-invite")
        expect(widget(ann, "class-accept")).to_be_visible()
        visit(ann, f"{url}/class")
        expect(ann.locator("h1")).to_have_text("You are in, Ann")
        assert not list(tmp_path.glob("*/progress.db"))
