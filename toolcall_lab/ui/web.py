"""The HTTP side of the app: static files, a cookie that tells browsers apart, and protective headers."""

import re
import secrets
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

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
}


def new_token() -> str:
    return secrets.token_urlsafe(32)


def valid_token(value: object) -> str | None:
    return value if isinstance(value, str) and re.fullmatch(r"[\w-]{43}", value, re.ASCII) else None


class PageHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                # A page that the browser has cached comes back as a 304, which names no type.
                if headers.get("content-type", "").startswith("text/html") or message["status"] == 304:
                    headers.update(HEADERS)
                    token = valid_token(HTTPConnection(scope).cookies.get(COOKIE)) or new_token()
                    cookie = f"{COOKIE}={token}; Path=/; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Lax"
                    headers.append("set-cookie", cookie + ("; Secure" if scope["scheme"] == "https" else ""))
            await send(message)

        await self.app(scope, receive, send_with_headers)


ROUTES = [Mount("/lab-static", StaticFiles(directory=STATIC))]
MIDDLEWARE = [Middleware(PageHeaders)]
