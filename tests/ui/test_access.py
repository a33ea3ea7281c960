from toolcall_lab.ui.markup import details, plain
from toolcall_lab.ui.state import browser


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
