"""Every link of the 90-minute plan leads to what it names."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser import ROOT, visit

PLAN = (ROOT / "docs" / "lesson-plan.md").read_text(encoding="utf-8")
LINKS = dict.fromkeys(re.findall(r"\(http://localhost:8501([^)]*)\)", PLAN))


@pytest.mark.slow
def test_each_link_opens_its_page_run_step_and_view(app, page):
    assert len(LINKS) > 20
    for link in LINKS:
        visit(page, app + link)
        asked, reached = urlsplit(link), urlsplit(page.url)
        # The app rewrites the address from what it shows, so a name that it does not know drops out.
        assert reached.path == asked.path
        assert set(parse_qsl(asked.query)) <= set(parse_qsl(reached.query))
        if "scenario=" in link:
            expect(page.locator(".chip.source").first).to_have_text(re.compile("Scripted|Recorded"))
