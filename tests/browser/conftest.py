import pytest
from playwright._impl.locator import Locator
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import CHROMIUM_FLAGS, find_chromium, new_page, running_app

SHORT_LIVED = "--js-flags=--max-opt=2 --min-semi-space-size=64"  # The top compiler would never pay off.
# Drawing sixty frames a second of a spinner takes the processor from the app that it waits for.
STILL = """addEventListener("DOMContentLoaded", () => document.head.insertAdjacentHTML("beforeend",
  "<style>* { animation: none !important; transition: none !important }</style>"))"""

expect.set_options(timeout=60_000)


def wait_for_the_element_first(check):
    """Whenever `expect` misses an element, it describes the whole page, in case that was its last try."""

    async def once_it_is_there(locator, expression, options, title):
        if expression in ("to.be.visible", "to.have.text") and not options["isNot"]:
            await locator.first.wait_for(state="attached", timeout=options["timeout"])
        return await check(locator, expression, options, title)

    return once_it_is_there


Locator._expect = wait_for_the_element_first(Locator._expect)


@pytest.hookimpl(tryfirst=True)  # Before `-m` chooses.
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


# While Playwright is open, its event loop keeps any other test of this worker from starting one.
@pytest.fixture(scope="package")
def browser():
    if not (chromium := find_chromium()):
        pytest.skip("No Chromium on PATH: install it, or name it in TEST_CHROMIUM, to run the browser tests.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*CHROMIUM_FLAGS, SHORT_LIVED])


@pytest.fixture(scope="package")
def app(browser, tmp_path_factory):
    """The address of one app, with no model, that the tests share."""
    with running_app(tmp_path_factory.mktemp("app")) as process:
        yield process.url


@pytest.fixture
def open_page(browser):
    """Opens pages, each as a different person. Afterwards, none may have reached out or shown an error."""
    pages = []

    def open_one(**options):
        pages.append(new_page(browser, **options))
        pages[-1].context.add_init_script(STILL)
        return pages[-1]

    yield open_one
    errors = [page.url for page in pages if page.get_by_text("toolcall-lab.log").count()]
    for page in pages:
        page.context.close()
    assert errors == []
    assert [url for page in pages for url in page.outside] == []


@pytest.fixture
def page(open_page):
    return open_page()
