"""A hosted app's options, addresses, cookies and owner, without a browser."""

import asyncio
import os
import re
import sqlite3
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urljoin, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from starlette.datastructures import Headers
from websockets.asyncio.client import connect

from benchmarks import client
from tests.support.browser import running_app
from tests.support.classes import CLASS, printed
from toolcall_lab.classroom.identity import digest
from toolcall_lab.cli import serve
from toolcall_lab.cli.main import main
from toolcall_lab.host import host
from toolcall_lab.settings.environment import SettingsError
from toolcall_lab.settings.site import Site, read_site
from toolcall_lab.ui.state.owner import is_solo
from toolcall_lab.ui.web import new_token, sent_token

HERE = {"Host": "localhost:8501", "Origin": "http://localhost:8501"}
PUBLIC = "https://lab.example/Team/lab"


@pytest.fixture(autouse=True)
def fresh_host():
    host.cache_clear()
    yield
    host.cache_clear()


@pytest.mark.parametrize(
    ("address", "headers", "solo"),
    [
        ("127.0.0.1", HERE, True),
        ("::1", {"Host": "[::1]:8501", "Origin": "http://[::1]:8501"}, True),
        ("0.0.0.0", HERE, False),
        (None, HERE, False),
        ("127.0.0.1", {**HERE, "Host": "lab.example:8501"}, False),
        ("127.0.0.1", {**HERE, "Origin": "https://lab.example:8501"}, False),
        ("127.0.0.1", {**HERE, "Origin": "http://localhost:3000"}, False),
        ("127.0.0.1", {**HERE, "Origin": "null"}, False),
        ("127.0.0.1", {**HERE, "Origin": "http://["}, False),
        ("127.0.0.1", {**HERE, "X-Forwarded-For": "127.0.0.1"}, False),
        ("127.0.0.1", {"Host": "localhost:8501"}, False),
        ("127.0.0.1", {}, False),
    ],
)
def test_solo_needs_loopback_at_both_ends_and_no_proxy(address, headers, solo):
    assert is_solo(address, Headers(headers)) is solo


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    address=st.sampled_from(["127.0.0.1", "0.0.0.0"]),
    headers=st.sampled_from([HERE, {"Host": "lab.example", "X-Forwarded-For": "127.0.0.1"}, {}]),
    class_url=st.sampled_from([None, PUBLIC]),
    key=st.sampled_from(["k" * 43, "k" * 42, "k" * 44, "K" * 43]) | st.text("k=é ", max_size=5),
)
def test_with_a_public_url_the_key_alone_makes_the_owner(address, headers, class_url, key):
    host().site, host().class_url = Site(PUBLIC, owner_key="k" * 43), class_url
    sent = Headers({**headers, "Cookie": f"toolcall_lab={'k' * 43}; toolcall_lab_owner={key}"})
    assert is_solo(address, sent) is (key == "k" * 43)


def test_a_lab_under_a_path_keeps_its_cookie_beside_one_at_the_root():
    own, other = new_token(), new_token()
    assert sent_token({"cookie": f"x_toolcall_lab={other}; toolcall_lab={own}; toolcall_lab={other}"}) == own
    assert sent_token({"cookie": f"toolcall_lab={own}x"}) is None


def test_addresses_get_one_spelling():
    site = read_site(
        " HTTPS://Lab.Example:443/Team/lab/ ",
        ["https://LMS.example/, https://*.school.example:8443", "http://localhost:3000"],
        ["10.0.0.5,10.1.2.3/16", "fd00::1"],
    )
    assert (site.url, site.path) == (PUBLIC, "/Team/lab")
    assert site.framed_by == ("https://lms.example", "https://*.school.example:8443", "http://localhost:3000")
    assert site.proxies == ("10.0.0.5/32", "10.1.0.0/16", "fd00::1/128")
    assert site.owner_key not in repr(site)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("a.:/*;'\"<\\ \n%1é", max_size=8))
def test_no_address_can_end_a_header_or_a_script(tail):
    for url, framed_by in (
        (f"https://a/{tail}", []),
        (f"https://a{tail}", []),
        (PUBLIC, [f"https://a{tail}"]),
    ):
        try:
            site = read_site(url, framed_by, [])
        except SettingsError:
            continue
        assert not re.search(r"""[;'"<\\\s]""", "".join([site.url, *site.framed_by]))


@pytest.fixture
def start(monkeypatch, tmp_path, capsys):
    """Runs `serve` up to the point where Streamlit would start."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", "127.0.0.1")
    monkeypatch.setattr(serve, "open_browser", lambda path: None)
    monkeypatch.setattr(serve, "run_app", lambda script, flags: print(*flags))
    return lambda *flags: (main(["serve", *flags]), "".join(capsys.readouterr()))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        *[
            (["--public-url", url], "--public-url must look like")
            for url in ("", "https://me:secret@a", "https://a/b?c", "https://a/../b", "https://a:99999")
        ],
        (["--public-url", "https://a/media"], "/static or /media"),
        (["--public-url", PUBLIC, "--frame-ancestors", "*"], "--frame-ancestors takes"),
        (["--public-url", PUBLIC, "--frame-ancestors", "https://lms.example/course/1"], "with no path"),
        (["--frame-ancestors", "https://lms.example"], "needs an https:// --public-url"),
        (["--public-url", "http://a", "--frame-ancestors", "https://b"], "needs an https:// --public-url"),
        (["--trust-proxy", "proxy.example"], "--trust-proxy takes"),
    ],
)
def test_a_bad_address_is_named(start, flags, message):
    code, text = start(*flags)
    assert code == 2 and message in text and "secret" not in text


def test_the_environment_can_host_the_app_but_a_downloaded_file_cannot(start, tmp_path, monkeypatch):
    (tmp_path / ".env").write_text(f"TOOLCALL_LAB_PUBLIC_URL={PUBLIC}\n")
    assert "lab.example" not in start()[1]
    monkeypatch.setenv("TOOLCALL_LAB_PUBLIC_URL", PUBLIC)
    monkeypatch.setenv("TOOLCALL_LAB_TRUST_PROXY", "10.0.0.5")
    text = start()[1]
    assert f"{PUBLIC}/lab-owner#" in text and "--server.port=8501" in text and "server.address" not in text
    assert os.environ["FORWARDED_ALLOW_IPS"] == "127.0.0.1,::1,10.0.0.5/32"


def ask(app, path, method="GET", body=None, headers=None, source="127.0.0.1"):
    address = urlsplit(app.url).netloc
    with closing(HTTPConnection(address, timeout=60, source_address=(source, 0))) as connection:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        response.text = response.read().decode()
    return response


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    flags = ["--public-url", "http://lab.example/Team/lab", "--trust-proxy", "127.0.0.2"]
    with running_app(tmp_path_factory.mktemp("hosted"), *CLASS, *flags) as app:
        yield app


@pytest.mark.parametrize("prefix", ["/Team/lab", ""], ids=["kept", "stripped"])
def test_every_route_answers_with_or_without_the_path(hosted, prefix):
    assert ask(hosted, f"{prefix}/_stcore/health").text == "ok"
    assert "javascript" in ask(hosted, f"{prefix}/lab-static/editor.js").headers["content-type"]
    page = ask(hosted, f"{prefix}/why-tools")
    assert page.headers["content-security-policy"].endswith("frame-ancestors 'self'")
    assert page.headers["set-cookie"].endswith("Path=/Team/lab; SameSite=lax")
    onward = ask(hosted, f"{prefix}/why-tools/?lang=ko").headers["location"]
    assert urljoin(f"{PUBLIC}/why-tools/", onward) == f"{PUBLIC}/why-tools?lang=ko"


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has more than one loopback address.")
def test_only_a_named_proxy_is_believed(hosted, monkeypatch):
    def secure(source):
        page = ask(hosted, "/", headers={"X-Forwarded-Proto": "https"}, source=source)
        return "Secure" in page.headers["set-cookie"]

    assert [secure(f"127.0.0.{last}") for last in (1, 2, 3)] == [True, True, False]

    async def type_a_wrong_code(source):
        def forwarded(url, additional_headers, **options):
            headers = {**additional_headers, "X-Forwarded-For": "192.0.2.1"}
            return connect(url, additional_headers=headers, local_addr=(source, 0), **options)

        monkeypatch.setattr(client, "connect", forwarded)
        await (tab := client.Tab(hosted.url)).connect()
        await tab.open("class")
        tab.set("class-code", "WRONG")
        tab.set("class-nickname", "Ann")
        await tab.press("class-join-button")
        await tab.close()

    for source, counted in (("127.0.0.2", "192.0.2.1"), ("127.0.0.3", "127.0.0.3")):
        asyncio.run(type_a_wrong_code(source))
        with closing(sqlite3.connect(hosted.log.parent / "progress.db")) as db:
            newest = db.execute("SELECT address_hash FROM wrong_guesses ORDER BY made_at DESC").fetchone()
        assert newest == (digest(counted),)


def test_only_the_printed_key_gets_the_owner_s_cookie(hosted):
    key = printed(hosted, "Owner's link").partition("#")[2]
    for wrong in ("", new_token(), key + "x", b"\xff" * len(key)):
        refused = ask(hosted, "/lab-owner", "POST", wrong)
        assert refused.status == 403 and "set-cookie" not in refused.headers
    assert key not in ask(hosted, "/lab-owner").text
    assert "HttpOnly" in ask(hosted, "/lab-owner", "POST", key).headers["set-cookie"]
