import pytest
from starlette.datastructures import Headers

from toolcall_lab.ui.markup import details, plain
from toolcall_lab.ui.state import browser
from toolcall_lab.ui.state.visitor import is_solo


@pytest.mark.parametrize(
    ("address", "headers", "solo"),
    [
        ("127.0.0.1", {"Host": "localhost:8501"}, True),
        ("::1", {"Host": "[::1]:8501"}, True),
        ("0.0.0.0", {"Host": "localhost:8501"}, False),
        (None, {"Host": "localhost:8501"}, False),
        ("127.0.0.1", {"Host": "lab.example:8501"}, False),
        ("127.0.0.1", {"Host": "localhost:8501", "X-Forwarded-For": "127.0.0.1"}, False),
        ("127.0.0.1", {}, False),
    ],
)
def test_solo_needs_loopback_at_both_ends_and_no_proxy(address, headers, solo):
    assert is_solo(address, Headers(headers)) is solo


def test_the_longest_unused_browser_makes_room(monkeypatch):
    monkeypatch.setattr(browser, "MAX_BROWSERS", 2)
    first, second = browser.browser_state("first"), browser.browser_state("second")
    assert browser.browser_state("first") is first
    browser.browser_state("third")
    assert browser.browser_state("first") is first
    assert browser.browser_state("second") is not second


def test_text_cannot_become_markup():
    assert (
        str(details("<b>", "<i>", classes='"x'))
        == '<details class="&#34;x"><summary>&lt;b&gt;</summary>&lt;i&gt;</details>'
    )
    assert plain("order_id __init__ [a](b)") == r"order_id \_\_init\_\_ \[a\]\(b\)"
