"""The options of an app that others reach through a proxy."""

import argparse
import logging
import os

from toolcall_lab.host import host
from toolcall_lab.settings.site import Site, read_site

DEFAULT_PORT = 8501  # Never the next free one, so that a link or a proxy still works after a restart.
UPLOAD_MEGABYTES = 20  # An upload is held in memory, and anyone may send one.


def add_hosting_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("hosting")
    group.add_argument("--public-url", metavar="URL", help="the address that others use; it may have a path")
    for flag, value, about in (
        ("--frame-ancestors", "SITE,...", "the sites that may show the course in a frame; default: none"),
        ("--trust-proxy", "ADDRESS,...", "proxies on other machines, by IP address or network"),
    ):
        group.add_argument(flag, action="append", metavar=value, help=about)


def chosen_site(options: argparse.Namespace) -> Site:
    """Never from `.env`: one that came with a download could open the app to its author's site."""
    url = options.public_url
    return read_site(
        os.environ.get("TOOLCALL_LAB_PUBLIC_URL") or None if url is None else url,
        options.frame_ancestors or [os.environ.get("TOOLCALL_LAB_FRAME_ANCESTORS", "")],
        options.trust_proxy or [os.environ.get("TOOLCALL_LAB_TRUST_PROXY", "")],
    )


def host_at(site: Site, port: int | None) -> dict[str, object]:
    """Returns the options that Streamlit needs."""
    host().site = site
    if site.proxies:  # Streamlit passes no such option on to uvicorn, which reads this instead.
        os.environ["FORWARDED_ALLOW_IPS"] = ",".join(["127.0.0.1", "::1", *site.proxies])
    config: dict[str, object] = {"server.port": port}
    if site.url:
        config["server.port"] = port or DEFAULT_PORT
        config["server.corsAllowedOrigins"] = site.url.removesuffix(site.path)  # A proxy may change Host.
        config["server.maxUploadSize"] = UPLOAD_MEGABYTES
        config["logger.hideWelcomeMessage"] = "true"
    if site.framed_by:  # Uploads need Streamlit's own cookie.
        config |= {"server.xsrfCookieSameSite": "none", "server.xsrfCookiePartitioned": "true"}
        # Streamlit warns that this needs HTTPS, which `read_site` has already demanded.
        logging.getLogger("streamlit.config").addFilter(lambda said: "'Secure'" not in said.getMessage())
    return config


def as_flags(config: dict[str, object]) -> list[str]:
    return [f"--{name}={value}" for name, value in config.items() if value]
