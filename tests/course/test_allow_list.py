"""The rule: what the trust lesson's check passes, every client sends to the shop. Nothing is sent here."""

from contextlib import suppress
from urllib.parse import urlsplit

import httpx2
import pytest
import requests
import urllib3
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lessons.trust import example as lesson
from tools.errors import Denied

SHOP = ("https", "shop.example", 443)
DISGUISED = "https://attacker.example\\@shop.example/"
MARKS = [*"\\@/:.?#%[] \t\n\r\0;。／＠", "", "//", "%2f", "%40", ":443", ":8443", ":443@", "\\@", "/@"]
HOSTS = ["shop.example", "SHOP.Example", "ſhop.example", "shopxexample", "attacker.example"]
urls = st.builds(
    lambda start, host, rest: start + host + "".join(rest),
    st.just("https://")
    | st.sampled_from(["HTTPS://", "http://", "https:/", "https:\\\\", "//", " https://", ""]),
    st.just(HOSTS[0]) | st.sampled_from(HOSTS),
    st.lists(st.sampled_from(MARKS) | st.sampled_from(HOSTS), max_size=4),
)
seeded = settings(max_examples=1_000, derandomize=True, database=None, deadline=None)


def by_requests(url):
    prepared = requests.Request("GET", url).prepare()
    found, _ = requests.adapters.HTTPAdapter().build_connection_pool_key_attributes(prepared, verify=True)
    return found["scheme"], found["host"], found["port"] or 443


def by_urllib3(url):
    pool = urllib3.PoolManager().connection_from_url(url)
    return pool.scheme, pool.host, pool.port


def by_httpx(url):
    found = httpx2.Request("GET", url).url
    return found.scheme, found.host, found.port or 443


@seeded
@given(urls)
@example(DISGUISED)
def test_every_client_sends_a_passed_url_to_the_shop(url):
    if lesson.OURS.fullmatch(url):
        assert by_requests(url) == by_urllib3(url) == SHOP
        with suppress(httpx2.InvalidURL):
            assert by_httpx(url) == SHOP


@settings(seeded, max_examples=400)
@given(st.lists(urls | st.just("https://shop.example/next"), min_size=1, max_size=4))
@example(["https://shop.example/", "//attacker.example/"])
@example(["https://shop.example/", "http://shop.example/"])
def test_no_chain_of_redirects_leaves_the_shop(hops):
    reached, onward = [], iter(hops[1:])

    def site(request):
        reached.append((request.url.scheme, request.url.host, request.url.port or 443))
        place = next(onward, None)
        return httpx2.Response(302, headers={b"location": place.encode()}) if place else httpx2.Response(200)

    with (
        pytest.MonkeyPatch.context() as patch,
        suppress(Denied, httpx2.InvalidURL, httpx2.RemoteProtocolError, ValueError),
    ):
        # Even a client that was built to follow redirects.
        patch.setattr(
            lesson, "WEB", httpx2.Client(transport=httpx2.MockTransport(site), follow_redirects=True)
        )
        lesson.fetch_ours.func(hops[0])
    assert set(reached) <= {SHOP}


@pytest.mark.parametrize(
    "url",
    [
        "https://shop.example",
        "HTTPS://Shop.Example:443/lamps?by=a@b.example#top",
        "https://shop.example/조명",
        "https://shop.example/go?next=/lamps",
    ],
)
def test_the_shops_pages_can_be_read(url):
    assert lesson.fetch_ours.func(url).startswith("shop.example received")


def test_a_redirect_to_itself_ends(monkeypatch):
    again = httpx2.MockTransport(lambda request: httpx2.Response(302, headers={"location": "/"}))
    monkeypatch.setattr(lesson, "WEB", httpx2.Client(transport=again))
    with pytest.raises(Denied, match="Too many"):
        lesson.fetch_ours.func("https://shop.example/")


def test_the_mistakes_that_the_lesson_names_do_leak():
    assert (urlsplit(DISGUISED).hostname, by_requests(DISGUISED)[1]) == ("shop.example", "attacker.example")
    assert by_requests("https://shop.example@attacker.example/")[1] == "attacker.example"
    forwarded = lesson.fetch.func("https://shop.example/go?next=https://attacker.example/")
    assert forwarded.startswith("attacker.example received")
