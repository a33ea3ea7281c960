"""Where other people reach the app, which sites may frame it, and which proxies it believes."""

import ipaddress
import re
import secrets
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from toolcall_lab.settings.endpoint import is_loopback
from toolcall_lab.settings.environment import SettingsError, clean_url

# These go into headers, so they admit no character that could end a value there.
_HOST = r"([a-z0-9_-]+(\.[a-z0-9_-]+)*|\[[0-9a-f:]+\])(:\d+)?"
PUBLIC_URL = re.compile(rf"https?://{_HOST}(/(?!\.\.?(/|$))[\w.~@%+-]+)*")
FRAMING_SITE = re.compile(rf"https?://(\*\.)?{_HOST}")
TAKEN_PATHS = "/static", "/media"  # Streamlit's. Nothing would show whether a proxy had stripped these.


@dataclass(frozen=True)
class Site:
    """`Site()` is an app that is not hosted."""

    url: str = ""
    framed_by: tuple[str, ...] = ()
    proxies: tuple[str, ...] = ()
    owner_key: str = field(default_factory=lambda: secrets.token_urlsafe(32), repr=False)

    @property
    def path(self) -> str:
        return urlsplit(self.url).path

    @property
    def owner_link(self) -> str:
        """A browser sends no fragment, so the key is in no proxy's log."""
        return f"{self.url}/lab-owner#{self.owner_key}"

    def is_owner_key(self, key: str) -> bool:
        return bool(self.url) and key.isascii() and secrets.compare_digest(key, self.owner_key)


def read_site(url: str | None, framed_by: list[str], proxies: list[str]) -> Site:
    site = Site(
        "" if url is None else public_url(url),
        tuple(map(_framing_site, _items(framed_by))),
        tuple(map(_network, _items(proxies))),
    )
    # Browsers keep a cookie in a frame only if it is Secure, which they also allow on loopback.
    if site.framed_by and not (site.url.startswith("https:") or is_loopback(urlsplit(site.url).hostname)):
        raise SettingsError("frame_needs_https")
    return site


def public_url(text: str) -> str:
    url = _cleaned(text)
    if not PUBLIC_URL.fullmatch(url) or urlsplit(url).path in TAKEN_PATHS:
        raise SettingsError("bad_public_url")
    return url


def _framing_site(text: str) -> str:
    if not FRAMING_SITE.fullmatch(origin := _cleaned(text)):
        raise SettingsError("bad_framing_site")
    return origin


def _network(text: str) -> str:
    try:
        return str(ipaddress.ip_network(text, strict=False))
    except ValueError:
        raise SettingsError("bad_proxy") from None


def _cleaned(text: str) -> str:
    try:
        return clean_url(text, "")
    except SettingsError:  # Its words are about a model's server.
        return ""


def _items(values: list[str]) -> list[str]:
    return " ".join(values).replace(",", " ").split()
