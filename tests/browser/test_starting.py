"""Each way of starting the app, with a deep link as its very first request."""

import subprocess
import sys
import sysconfig
import venv

import pytest
from playwright.sync_api import expect

from tests.support.browser import ROOT, free_port, running_app, visit

pytestmark = pytest.mark.slow
DEEP_LINK = "/compare?scenario=order-and-date"


def test_streamlit_run_works_in_a_checkout(page, tmp_path):
    port = free_port()
    command = [sys.executable, "-m", "streamlit", "run", ROOT / "app.py", f"--server.port={port}"]
    with running_app(tmp_path, port=port, command=command, env={"BROWSER": "true"}) as app:
        visit(page, app.url + DEEP_LINK)
        expect(page.locator(".ending.answered")).to_have_count(2)
        assert "External URL" not in app.log.read_text()


def test_an_installed_wheel_works_outside_the_checkout(page, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    venv.create(environment := tmp_path / "venv", symlinks=True, with_pip=True)
    pip, port = (
        [environment / "bin" / "python", "-m", "pip", "install", "--no-deps", "--no-index"],
        free_port(),
    )
    installed = next(environment.glob("lib/*/site-packages"))
    before = set(installed.iterdir())
    subprocess.run([*pip, *tmp_path.glob("*.whl")], check=True)
    assert {path.name.split("-")[0] for path in set(installed.iterdir()) - before} == {"toolcall_lab"}
    # Borrow this environment's libraries. Its own .pth files, which lead to the checkout, are not read.
    (installed / "libraries.pth").write_text(sysconfig.get_path("purelib"))

    command = [environment / "bin" / "toolcall-lab", "--no-browser", "--port", str(port)]
    with running_app(tmp_path / "home", port=port, command=command, env={"PYTHONPATH": ""}) as app:
        visit(page, app.url + DEEP_LINK)
        expect(page.locator(".ending.answered")).to_have_count(2)
        visit(page, f"{app.url}/several-tools?scenario=overlapping-tools")
        expect(page.locator(".card.tool")).to_have_count(3)
        with page.expect_download() as download:
            page.get_by_role("button", name="several-tools-lesson.py").click()
        assert "def search_travel_info" in download.value.path().read_text()
