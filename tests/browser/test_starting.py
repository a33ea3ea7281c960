"""Each way of starting the app, with a deep link as its very first request."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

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


@pytest.mark.skipif(not os.environ.get("TEST_WHEEL"), reason="TEST_WHEEL names no wheel")
def test_an_installed_wheel_works_outside_the_checkout(page, tmp_path):
    venv.create(environment := tmp_path / "venv", symlinks=True)
    python, port = environment / "bin" / "python", free_port()
    pip = [sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-index"]
    subprocess.run([*pip, os.environ["TEST_WHEEL"]], check=True)
    installed = next(environment.glob("lib/*/site-packages"))
    assert {path.name.split("-")[0] for path in installed.iterdir()} == {"toolcall_lab"}
    # The libraries are borrowed from this environment. Its own .pth files, which lead to the checkout, are not read.
    (installed / "libraries.pth").write_text(str(Path(sysconfig.get_path("purelib"))))

    command = [environment / "bin" / "toolcall-lab", "--no-browser", "--port", str(port)]
    with running_app(tmp_path / "home", port=port, command=command, env={"PYTHONPATH": ""}) as app:
        visit(page, app.url + DEEP_LINK)
        expect(page.locator(".ending.answered")).to_have_count(2)
        visit(page, f"{app.url}/several-tools?scenario=overlapping-tools")
        expect(page.locator(".card.tool")).to_have_count(3)
        with page.expect_download() as download:
            page.get_by_role("button", name="several-tools.py").click()
        assert "def search_travel_info" in download.value.path().read_text()
