"""The HTTP side of the app: its path, static files, a cookie that tells browsers apart, and safe headers."""

import re
import secrets
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from urllib.parse import quote, unquote

import streamlit as st
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Match, Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from toolcall_lab.host import host
from toolcall_lab.streamlit_internals import index_page

STATIC = Path(__file__).parent / "static"
COOKIE = "toolcall_lab"
COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.
POLICY = "content-security-policy"
# Even if some text were taken for Markdown, it could not make the page contact another host.
SOURCES = (
    "img-src 'self' data: blob:; connect-src 'self' data: blob:; font-src 'self' data:; "
    "media-src 'self' blob:"
)
HEADERS = {"referrer-policy": "same-origin", "cache-control": "no-cache"}
# The page's addresses are relative, so its own must end in a slash. Only the browser knows if it does.
UNDER_A_PATH = """<script>
if (location.pathname === "{path}")
  history.replaceState(null, "", "{path}/" + location.search + location.hash);
window.__streamlit = {{ BACKEND_BASE_URL: new URL(".", location).href }};
</script>"""


def new_token() -> str:
    return secrets.token_urlsafe(32)


def sent_token(headers: Mapping[str, str]) -> str | None:
    """The first, which has the longest path. A lab at the root of the same host sets one too."""
    found = re.search(rf"(?:^|; *){COOKIE}=([\w-]{{43}})(?:;|$)", headers.get("cookie", ""), re.ASCII)
    return found and found[1]


def set_cookie(
    response: Response, request: HTTPConnection, name: str, value: str, *, in_a_frame: bool = False
) -> None:
    cookie = f"{name}={value}; HttpOnly; Max-Age={COOKIE_SECONDS}; Path={_public_path() or '/'}"
    if in_a_frame:  # Starlette writes Partitioned only from Python 3.14.
        cookie += "; SameSite=None; Secure; Partitioned"
    else:
        secure = request.url.scheme == "https" or host().site.url.startswith("https:")
        cookie += "; SameSite=lax" + "; Secure" * secure
    response.headers.append("set-cookie", cookie)


@cache
def styled_page() -> str:
    """Styles sent from the script would load late, and the page would jump when they came."""
    sheets = ["page.css", "panel.css", *(["class.css"] if host().teaching_class else [])]
    styles = "".join((STATIC / sheet).read_text(encoding="utf-8") for sheet in sheets)
    script = (STATIC / "page.js").read_text(encoding="utf-8")
    first = UNDER_A_PATH.format(path=path) if (path := _public_path()) else ""
    last = f'<style>{styles}</style><script type="module">{script}</script>'
    return index_page().replace("<head>", f"<head>{first}").replace("</body>", f"{last}</body>")


class UnderAPath:
    """A proxy may keep the path or strip it. Our routes are at the root, Streamlit's under its base."""

    def __init__(self, app: ASGIApp, own_routes: Sequence[BaseRoute]) -> None:
        self.app, self.own_routes = app, own_routes
        self.prefix, self.base = unquote(_public_path()), _streamlit_base()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app
        if path := scope.get("path"):
            if f"{path}/".startswith(f"{self.prefix}/"):
                path = path.removeprefix(self.prefix) or "/"
            scope = {**scope, "path": path}
            if scope["type"] == "http" and (page := re.fullmatch(r"/([^/]+)/", path)):
                query = scope["query_string"].decode("latin-1")  # Streamlit would redirect to the root.
                app = RedirectResponse(f"../{quote(page[1])}?{query}".removesuffix("?"))
            elif self.base and all(route.matches(scope)[0] == Match.NONE for route in self.own_routes):
                scope["path"] = self.base + path
        await app(scope, receive, send)


class OwnPage:
    """Wherever Streamlit would send its page, send it with our styles, headers and cookie."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        replaced = False

        async def replace_page(message: Message) -> None:
            nonlocal replaced
            if message["type"] == "http.response.start" and _is_streamlit_s_page(message):
                replaced = True
                await _page_for(HTTPConnection(scope))(scope, receive, send)
            elif not replaced:
                await send(message)

        await self.app(scope, receive, replace_page)


def middleware(own_routes: Sequence[BaseRoute]) -> list[Middleware]:
    return [Middleware(UnderAPath, own_routes), Middleware(OwnPage)]


def _is_streamlit_s_page(start: Message) -> bool:
    headers = Headers(raw=start["headers"])
    is_html = headers.get("content-type", "").startswith("text/html")
    return start["status"] == 200 and is_html and POLICY not in headers


def _page_for(request: HTTPConnection) -> HTMLResponse:
    framed_by = host().site.framed_by
    policy = " ".join([f"{SOURCES}; frame-ancestors 'self'", *framed_by])
    response = HTMLResponse(styled_page(), headers={**HEADERS, POLICY: policy})
    # A tab of its own gets the ordinary cookie, since some versions of Safari drop a partitioned one.
    in_a_frame = bool(framed_by) and request.headers.get("sec-fetch-dest") != "document"
    set_cookie(response, request, COOKIE, sent_token(request.headers) or new_token(), in_a_frame=in_a_frame)
    return response


def _streamlit_base() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def _public_path() -> str:
    return host().site.path or quote(_streamlit_base(), safe="/@+")


ROUTES = [Mount("/lab-static", StaticFiles(directory=STATIC))]
