import sys

import pytest

from tools.errors import Denied


@pytest.fixture
def search_engine(service, monkeypatch):
    """Leave ddgs one engine, and point that at the loopback server."""
    engines = pytest.importorskip("ddgs.engines")
    duckduckgo = engines.ENGINES["text"]["duckduckgo"]
    monkeypatch.setattr(duckduckgo, "search_url", service.url)
    monkeypatch.setattr("ddgs.ddgs.DDGS._get_engines", lambda *_: [duckduckgo()])
    return service


def test_results_carry_their_address(search_engine, call):
    search_engine.body = (
        '<div class="body"><h2>Tides</h2><a href="https://tides.example/">Twice a day.</a></div>'
    )
    assert call("search_web", {"query": "tides"}) == "Tides (https://tides.example/): Twice a day."


def test_a_rate_limit_is_a_failure_although_ddgs_calls_it_no_results(search_engine, call):
    search_engine.status = 429
    with pytest.raises(Exception, match="No results found") as raised:
        call("search_web", {"query": "tides"})
    assert search_engine.paths
    assert not hasattr(raised.value, "outcome")


def test_a_missing_extra_is_named(monkeypatch, call):
    monkeypatch.setitem(sys.modules, "ddgs", None)
    with pytest.raises(Denied, match="ddgs"):
        call("search_web", {"query": "tides"})
