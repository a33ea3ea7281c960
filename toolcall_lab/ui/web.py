"""The HTTP side of the app: static files, styles, a cookie that tells browsers apart, and safe headers."""

import re
import secrets
from functools import cache
from pathlib import Path

from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from toolcall_lab.host import host
from toolcall_lab.streamlit_internals import index_page

STATIC = Path(__file__).parent / "static"
COOKIE = "toolcall_lab"
COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.
HEADERS = {
    # Even if some text were taken for Markdown, it could not make the page contact another host.
    "content-security-policy": (
        "img-src 'self' data: blob:; connect-src 'self' data: blob:; font-src 'self' data:; "
        "media-src 'self' blob:; frame-ancestors 'self'"
    ),
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
}


def new_token() -> str:
    return secrets.token_urlsafe(32)


def valid_token(value: object) -> str | None:
    return value if isinstance(value, str) and re.fullmatch(r"[\w-]{43}", value, re.ASCII) else None


@cache
def styled_page() -> str:
    """Styles sent from the script would load late, and the page would jump when they came."""
    sheets = ["page.css", "panel.css", *(["class.css"] if host().teaching_class else [])]
    styles = "".join((STATIC / sheet).read_text(encoding="utf-8") for sheet in sheets)
    script = (STATIC / "page.js").read_text(encoding="utf-8")
    return index_page().replace(
        "</body>", f'<style>{styles}</style><script type="module">{script}</script></body>'
    )


class OwnPage:
    """Wherever Streamlit would send its page, send it with our styles, headers and cookie."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        replaced = False

        async def replace_page(message: Message) -> None:
            nonlocal replaced
            if message["type"] == "http.response.start" and _is_page(message):
                replaced = True
                await _page_for(HTTPConnection(scope))(scope, receive, send)
            elif not replaced:
                await send(message)

        await self.app(scope, receive, replace_page)


def _is_page(start: Message) -> bool:
    kind = Headers(raw=start["headers"]).get("content-type", "")
    return start["status"] == 200 and kind.startswith("text/html")


def _page_for(request: HTTPConnection) -> HTMLResponse:
    response = HTMLResponse(styled_page(), headers=HEADERS)
    token = valid_token(request.cookies.get(COOKIE)) or new_token()
    response.set_cookie(COOKIE, token, COOKIE_SECONDS, httponly=True, secure=request.url.scheme == "https")
    return response


ROUTES = [Mount("/lab-static", StaticFiles(directory=STATIC))]
MIDDLEWARE = [Middleware(OwnPage)]
